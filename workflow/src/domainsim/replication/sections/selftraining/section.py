"""What section 4.4 needs and makes."""

from domainsim.replication.sections.selftraining.settings import SelfTraining
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="4.4",
    title="Self-training, and the poster",
    needs=Needs(role="main", token_accuracy=True, sections=("cross-domain",)),
    tables=(
        "table-4.14",
        "table-4.15",
        "table-4.16",
        "poster-gain-prediction",
        "poster-r2",
        "triples",
        "selftraining-pairs",
        "indicator",
        "selftraining-outcomes",
        "selftraining-fits",
        "selftraining-picks",
        "fixed-training",
    ),
    figures={
        "figure-4.7": Figure("One training domain on all others", ".figures:fixed_training"),
        "figure-4.8": Figure("Adding a domain with gold or with own labels", ".figures:gold_and_own_labels"),
        "figure-4.9": Figure("d3 as a stand-in for d4", ".figures:both_distances"),
        "figure-4.12": Figure("Accuracy after self-training against the indicator", ".figures:indicator"),
        "figure-4.13": Figure("F1 of the advice against its threshold", ".figures:threshold"),
        "poster-f1": Figure("A measure's advice against its fit", ".figures:f1_against_r2"),
    },
    settings=SelfTraining,
)
