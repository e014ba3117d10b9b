"""The parts that the panel adds to a study. The config's `panel` decides on them, and not its `sections`."""

from domainsim.replication.sections.other_tasks.section import ENTITIES_PART
from domainsim.replication.study.section import Figure, Section

_EXPLAINED = "domainsim.replication.sections.panel_explained.figures"

PANEL_PARTS = {
    "blind-trial": Section(
        number="Panel",
        title="The blind trial",
        folder="blind_trial",
        tables=("blind-trial",),
        figures={
            "ratio-law-by-corpus": Figure(
                "The ratio law on each corpus", "domainsim.replication.sections.ratio_law.figures:law"
            )
        },
    ),
    "entities": ENTITIES_PART,
    "panel": Section(
        number="Panel",
        title="The corpora of the panel",
        folder="panel",
        tables=("panel", "panel-verdicts", "panel-claims", "panel-corpora"),
    ),
    "explained": Section(
        number="Panel",
        title="What a distance can and cannot tell",
        folder="panel_explained",
        tables=(
            "panel-fits",
            "panel-offsets",
            "panel-traits",
            "panel-predictors",
            "panel-labels",
            "panel-sizes",
            "panel-estimate",
        ),
        figures={
            "pooled-and-per-target": Figure(
                "The pooled fit and the fit for one target", f"{_EXPLAINED}:pooled_and_per_target"
            ),
            "offsets-by-corpus": Figure("The offset of each test domain", f"{_EXPLAINED}:offsets_by_corpus"),
            "offset-predictors": Figure(
                "What predicts a test domain's offset", f"{_EXPLAINED}:offset_predictors"
            ),
            "fit-by-labels": Figure("The same text under other labels", f"{_EXPLAINED}:fit_by_labels"),
            "fit-by-size": Figure("The fit over training size", f"{_EXPLAINED}:fit_by_size"),
            "fit-across-corpora": Figure("The fit across corpora", f"{_EXPLAINED}:fit_across_corpora"),
        },
    ),
}
