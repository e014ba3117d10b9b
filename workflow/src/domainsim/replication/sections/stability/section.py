"""What section 3.3 needs and makes."""

from domainsim.replication.sections.stability.settings import Stability
from domainsim.replication.study.section import Figure, Needs, Section

SECTION = Section(
    number="3.3",
    title="How much text a distance needs",
    needs=Needs(role="main", domains=2),
    tables=("stability", "stability-pairs"),
    figures={
        "figure-3.2": Figure("Distance against sample size", ".figures:distance_curves"),
        "figure-3.3": Figure(
            "Relative change in distance from one size to the next", ".figures:change_curves"
        ),
    },
    settings=Stability,
)
