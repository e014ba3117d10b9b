"""What section A.2 needs and makes."""

from domainsim.replication.sections.mahalanobis.settings import Mahalanobis
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="A.2",
    title="A learned distance",
    needs=Needs(role="main", sections=("cross-domain",)),
    tables=("table-A.1", "mahalanobis-draws", "mahalanobis-pairs"),
    figures={
        "figure-A.3": Figure(
            "Accuracy against distance on random words",
            "domainsim.plotting.scatter:accuracy_against_distance",
        ),
    },
    settings=Mahalanobis,
)
