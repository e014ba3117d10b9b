"""The part that the report adds to a study with a panel."""

from domainsim.replication.study.section import Figure, Section

OVERVIEW = Section(
    number="Panel",
    title="Overview",
    figures={
        "claims-by-corpus": Figure(
            "Every claim on every corpus", "domainsim.replication.report.figures:overview"
        )
    },
)
