"""What section 3.4.4 needs and makes."""

from domainsim.replication.study.section import Needs, Section

SECTION = Section(
    number="3.4.4",
    title="A second corpus",
    needs=Needs(role="second", domains=3, training=True, sections=("combined",)),
    tables=("table-3.8", "transfer-pairs"),
)
