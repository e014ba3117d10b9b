"""What section 4.3.3 needs and makes."""

from domainsim.replication.sections.synthetic_features.settings import SyntheticFeatures
from domainsim.replication.study.section import Figure, Section

SECTION = Section(
    number="4.3.3",
    title="Harmful features, synthetic",
    tables=("table-4.7", "table-4.8", "table-4.9", "table-4.10", "constant-alpha", "deviation-draws"),
    figures={
        "figure-4.5": Figure("Omitting one synthetic feature", ".figures:one_omitted"),
        "figure-4.6": Figure("Omitting four synthetic features", ".figures:four_omitted"),
    },
    settings=SyntheticFeatures,
)
