"""What section 3.4.5 needs and makes."""

from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="3.4.5",
    title="Each domain on itself",
    needs=Needs(role="main", sections=("cross-domain",)),
    tables=("table-3.9", "in-domain", "in-domain-pairs"),
    figures={
        "figure-3.8": Figure(
            "In-domain accuracy against in-domain distance",
            "domainsim.plotting.scatter:accuracy_against_distance",
        ),
    },
)
