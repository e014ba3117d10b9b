"""What section 3.4.3 needs and makes."""

from domainsim.replication.study.section import Needs, Section

SECTION = Section(
    number="3.4.3",
    title="Combining measures",
    needs=Needs(role="main", sections=("cross-domain",)),
    tables=("table-3.7", "combined-models"),
)
