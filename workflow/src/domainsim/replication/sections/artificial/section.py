"""What section A.4 needs and makes."""

from domainsim.replication.study.section import Figure, Section

SECTION = Section(
    number="A.4",
    title="Artificial distributions",
    tables=("table-A.2", "table-A.3", "tau-examples"),
    figures={
        "figure-A.4": Figure("The distributions of Table A.2", ".figures:distributions"),
        "figure-A.5": Figure(
            "Kullback-Leibler and Rényi on those distributions", ".figures:relative_distances"
        ),
        "figure-A.6": Figure("Kullback-Leibler, cosine and Euclidean", ".figures:relative_distances"),
        "figure-A.7": Figure("Two measures as a distribution drifts", ".figures:drift"),
        "figure-A.8": Figure("Kullback-Leibler and Kendall's τ", ".figures:relative_distances"),
    },
)
