"""What section 4.2 needs and makes."""

from domainsim.replication.sections.selection.settings import Selection
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="4.2",
    title="Selecting training data",
    needs=Needs(role="selection", domains=2, training=True, token_accuracy=True),
    tables=(
        "table-4.1",
        "table-4.2",
        "table-4.3",
        "table-4.4",
        "table-4.5",
        "table-4.6",
        "selection",
        "selection-rivals",
        "selection-curves",
        "selection-without-nearest",
        "selection-uncapped",
    ),
    figures={
        "figure-4.2": Figure("Learning curves of the selections", ".figures:against_size"),
        "figure-4.3": Figure("The same curves against distance", ".figures:against_distance"),
        "selection-tokens": Figure("Learning curves at equal tokens", ".figures:against_size"),
    },
    settings=Selection,
)
