"""What section 3.4.5 needs and makes."""

from domainsim.replication.sections.homogeneity.settings import Homogeneity
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="3.4.5",
    title="Random parts of one domain",
    needs=Needs(role="main", training=True, token_accuracy=True, sentences_per_fold=5),
    tables=("homogeneity", "homogeneity-pairs"),
    figures={
        "figure-3.7": Figure(
            "Accuracy against distance between random parts",
            "domainsim.plotting.scatter:accuracy_against_distance",
        ),
    },
    settings=Homogeneity,
)
