"""The claim that this section's tables decide."""

from domainsim.replication.evidence.claims import Evidence, Finding, claim
from domainsim.replication.study.themes import Theme

#: Of the four families of 3.4.3, by how their measures' ids start. The fourth is based on probabilities.
_FAMILIES = {
    "length": ("asl",),
    "unknown words": ("suwr", "overlap", "unknown", "uptr"),
    "perplexity": ("perplexity", "reverse"),
}


def _family(measure: str) -> str:
    return next((name for name, starts in _FAMILIES.items() if measure.startswith(starts)), "probabilities")


@claim(
    "C12",
    name="Several measures fit better than one",
    theme=Theme.MEASURES,
    source="3.4.3",
    statement="Measures of different families, combined, fit the same data better than one.",
    criterion=(
        "The best model of three measures closes at least 17% of what the best single measure's "
        "adjusted r² lacks to 1, and draws on two families or more."
    ),
)
def families_combine(tables: Evidence) -> Finding:
    one, three = tables.values("table-3.7", "adj_r2", "n_parameters", [1, 3], tagger="mbt")
    measures = tables.rows("table-3.7", n_parameters=3)["measures"].iloc[0].split("+")
    families = set(map(_family, measures))
    gap_closed = (three - one) / max(1 - one, 1e-12)
    shown = f"adjusted r² {one:.3f} to {three:.3f}, {gap_closed:.0%} of the gap; families: {len(families)}"
    return Finding(gap_closed >= 0.17 and len(families) >= 2, shown)
