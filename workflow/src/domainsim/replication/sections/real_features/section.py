"""What section 4.3.4 needs and makes."""

from domainsim.replication.sections.real_features.settings import RealFeatures
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="4.3.4",
    title="Harmful features, in the tagger",
    needs=Needs(role="main", domains=2, training=True, token_accuracy=True, sentences_per_fold=2),
    tables=(
        "table-4.11",
        "table-4.12",
        "table-4.13",
        "injected-features",
        "instance-fits",
        "feature-runs",
        "instance-points",
    ),
    figures={
        "figure-4.4": Figure("Each classifier against the instance distance", ".figures:held_out_domains"),
    },
    settings=RealFeatures,
)
