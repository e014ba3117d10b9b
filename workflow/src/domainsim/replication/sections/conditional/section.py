"""What section 3.6 needs and makes."""

from domainsim.replication.sections.conditional.settings import Conditional
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="3.6",
    title="The tags that a word takes",
    needs=Needs(role="main", domains=4, training=True, token_accuracy=True),
    tables=("table-1.1", "table-3.11", "conditional", "conditional-pairs", "conditional-words"),
    figures={
        "figure-3.12": Figure("Accuracy on a word against the order of its tags", ".figures:word_accuracy"),
    },
    settings=Conditional,
)
