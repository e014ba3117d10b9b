"""The claim that this section's tables decide."""

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.evidence.claims import Evidence, Finding, claim, listed, other_reading
from domainsim.replication.study.themes import Theme


@claim(
    "C18",
    name="Distance says less about attaching prepositions",
    theme=Theme.BEYOND_WORDS,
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


@other_reading(
    "C18",
    reading="fairer",
    name="Attachment loses less with distance than tagging",
    reason="The dissertation's point is that the attacher is insensitive, which is a slope and not an r².",
    criterion=(
        "Against renyi:0.99, tagging falls with r² over 0.40, and attachment's slope is at most half "
        "as steep."
    ),
    published=lambda _: "no slopes printed (Figure 3.11)",
)
def attachment_is_less_sensitive(tables: Evidence) -> Finding:
    wanted = {"pairs": "all", "measure": DEFAULT_MEASURE}
    tagging, attachment = slopes = tables.values(
        "attachment-fits", "slope", "task", ["tagging", "attachment"], **wanted
    )
    r2 = tables.value("attachment-fits", "r2", task="tagging", **wanted)
    holds = tagging < 0 and r2 > 0.40 and abs(attachment) <= abs(tagging) / 2
    return Finding(holds, f"slope for {listed(slopes)}; r² for tagging = {r2:.3f}")
