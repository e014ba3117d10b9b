"""What section 3.2.1 needs and makes."""

from domainsim.replication.study.section import Needs, Section

SECTION = Section(
    number="3.2.1",
    title="The main corpus",
    needs=Needs(role="main"),
    tables=("table-3.1",),
)
