"""The claim that this section's tables decide."""

import pandas as pd

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.evidence.claims import Evidence, Finding, MissingError, claim
from domainsim.replication.study.themes import Theme


@claim(
    "C14",
    name="Distances level off as samples grow",
    theme=Theme.MEASURES,
    source="3.3",
    statement="Distances fall as samples grow, then flatten; Euclidean flattens before Rényi.",
    criterion=(
        "For renyi:0.99 and euclidean, the mean distance ends below its start, and eq. 3.1 is "
        "lower on average in the second half of the steps than in the first. In the second half "
        "it is lower for euclidean."
    ),
    published=lambda _: "curves only (Figures 3.2, 3.3)",
)
def distances_level_off(tables: Evidence) -> Finding:
    holds = True
    late_change = {}
    shown = []
    for measure in (DEFAULT_MEASURE, "euclidean"):
        curve = tables.rows("stability", measure=measure).sort_values("tokens")
        first, last = curve["distance"].iloc[[0, -1]]
        half = len(curve) // 2
        early = curve["change"].iloc[:half].mean()
        late = late_change[measure] = curve["change"].iloc[half:].mean()
        if pd.isna([first, last, early, late]).any():
            raise MissingError(f"The curve of {measure} has too few steps to compare its halves.")
        holds &= last < first and late < early
        shown.append(f"{measure} from {first:.3g} to {last:.3g}, its change from {early:.4f} to {late:.4f}")
    return Finding(holds and late_change["euclidean"] < late_change[DEFAULT_MEASURE], "; ".join(shown))
