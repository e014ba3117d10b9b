"""What section 3.5.2 needs and makes."""

from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="3.5.2",
    title="Prepositional phrase attachment",
    needs=Needs(role="treebanks", domains=3, training=True, token_accuracy=True, trees=True),
    tables=("attachment", "attachment-fits"),
    figures={
        "figure-3.10": Figure("Attachment against distance", ".figures:attachment"),
        "figure-3.11": Figure("Attachment and tagging against distance", ".figures:attachment_and_tagging"),
    },
)
