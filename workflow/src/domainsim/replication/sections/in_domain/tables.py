"""Table 3.9, and the points of Figure 3.8."""

from pathlib import Path

import pandas as pd

from domainsim.corpus.folds import Folds
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.in_domain.settings import IN_DOMAIN_MEASURES
from domainsim.replication.study.columns import FOLD_COLUMNS, PAIR
from domainsim.replication.study.config.folds import Folds as FoldSettings
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.published import write_with_published
from domainsim.tables import Tables


def in_domain_tables(pairs: Pairs, folds: Folds, settings: FoldSettings, options: MeasureOptions) -> Tables:
    """A point per domain, from the runs between its own folds."""
    within = pairs.where(pairs.domains("train") == pairs.domains("test"))
    distance = within.distance
    if missing := [parse_measure(measure) for measure in IN_DOMAIN_MEASURES if measure not in distance]:
        runs = pd.concat(
            distance_runs(folds, fold, settings.train_on, missing, options, within=True)
            for fold in settings.trained
        )
        distance = distance.join(runs.groupby(PAIR).mean().drop(columns=FOLD_COLUMNS))
    # Both directions are averaged, so asl4 is 0 but for rounding errors, which must not be fitted.
    within = Pairs(within.accuracy, distance.round(9))

    designs = {"in-domain": within.accuracy, "out-of-domain": pairs.across_domains().accuracy}
    rows = [
        (design, tagger, values.mean(), values.std())
        for design, accuracy in designs.items()
        for tagger, values in accuracy.items()
    ]
    return {
        "table-3.9": within.linearity(pairs.tagger),
        "in-domain": pd.DataFrame(rows, columns=["design", "tagger", "mean_accuracy", "sd_accuracy"]),
        "in-domain-pairs": within.accuracy.add_prefix("accuracy_").join(within.distance).reset_index(),
        "figure-3.8": within.points(pairs.tagger, within.available(["renyi:1.5", "kl"], 2)),
    }


def write_results(
    accuracies: list[Path],
    distances: list[Path],
    folds: Path,
    results: list[Path],
    label: str,
    lead: str | None,
    settings: FoldSettings,
    options: MeasureOptions,
) -> None:
    pairs = Pairs.read(accuracies, distances, lead)
    tables = in_domain_tables(pairs, Folds.load(folds), settings, options)
    write_with_published(pairs.with_scoring(tables), results, label)
