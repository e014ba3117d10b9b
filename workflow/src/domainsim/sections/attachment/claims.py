"""The claim that this section's tables decide."""

from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.study.evidence import Evidence, Finding, claim, listed


@claim(
    "C18",
    source="3.5.2",
    statement="Word frequencies say far less about PP attachment than about tagging.",
    criterion=(
        "On the same samples, renyi:0.99 has an r² at least 0.28 higher for tagging than for attachment."
    ),
)
def attachment_is_less_predictable(tables: Evidence) -> Finding:
    fits = tables.values(
        "attachment-fits", "r2", "task", ["tagging", "attachment"], pairs="all", measure=DEFAULT_MEASURE
    )
    return Finding(fits["tagging"] - fits["attachment"] >= 0.28, f"r² for {listed(fits)}")
