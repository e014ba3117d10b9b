"""What section 3.4.2 needs and makes."""

from domainsim.replication.sections.cross_domain.settings import CrossDomain
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="3.4.2",
    title="Distance predicts accuracy",
    needs=Needs(role="main", domains=3, training=True),
    tables=(
        "table-3.3",
        "table-3.4",
        "table-3.5",
        "table-3.6",
        "correlations",
        "pairs",
        "normalisation",
        "ranking-baselines",
    ),
    figures={
        "figure-3.4": Figure(
            "Accuracy against distance", "domainsim.plotting.scatter:accuracy_against_distance"
        ),
    },
    settings=CrossDomain,
)
