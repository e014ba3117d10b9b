"""What section 3.2.3 needs and makes."""

from domainsim.replication.study.section import Needs, Section

SECTION = Section(
    number="3.2.3",
    title="The treebanks",
    needs=Needs(role="treebanks", trees=True),
    tables=("treebanks",),
)
