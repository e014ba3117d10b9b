"""What section 3.2.2 needs and makes."""

from domainsim.replication.study.section import Needs, Section

SECTION = Section(
    number="3.2.2",
    title="The second corpus",
    needs=Needs(role="second"),
    tables=("table-3.2",),
)
