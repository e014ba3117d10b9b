"""The part that the report adds to every study: its main figure."""

from domainsim.replication.study.section import Figure, Section

OVERVIEW = Section(
    number="Verdicts",
    title="Overview",
    figures={
        "claims-by-corpus": Figure(
            "Every claim with its effect and interval", "domainsim.replication.report.figures:overview"
        )
    },
)
