"""What section 5.2 needs and makes."""

from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="5.2",
    title="Distance and accuracy between all domains",
    needs=Needs(role="main", domains=2, training=True),
    tables=("table-5.1", "accuracy-matrix"),
    figures={
        "distance-heatmap": Figure("Distance between all domains", "domainsim.plotting.heatmaps:distances"),
        "accuracy-heatmap": Figure("Accuracy between all domains", "domainsim.plotting.heatmaps:accuracies"),
    },
)
