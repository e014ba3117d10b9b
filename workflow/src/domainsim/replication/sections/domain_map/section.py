"""What section A.1 needs and makes."""

from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="A.1",
    title="A map of the domains",
    needs=Needs(role="main", sections=("cross-domain",)),
    tables=("triangles",),
    figures={
        "figure-A.2": Figure("The domains in a plane", "domainsim.plotting.scatter:domain_map"),
    },
)
