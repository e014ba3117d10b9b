"""What the ratio law needs and makes."""

from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="Beyond",
    title="The ratio law",
    needs=Needs(role="main", domains=3, training=True, token_accuracy=True, documents=2),
    tables=("document-pairs",),
    figures={"error-ratios": Figure("The ratio of errors against the ratio of distances", ".figures:law")},
)
