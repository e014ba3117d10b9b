"""What section 2.4 needs and makes."""

from domainsim.replication.study.section import Section

SECTION = Section(
    number="2.4",
    title="The measures",
    tables=("table-2.1",),
)
