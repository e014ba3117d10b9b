"""What section A.5 needs and makes."""

from domainsim.replication.study.section import Section

SECTION = Section(
    number="A.5",
    title="Statistical tests",
    tables=("table-A.5", "table-A.6"),
)
