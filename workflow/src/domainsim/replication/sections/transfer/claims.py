"""The claim that this section's tables decide."""

import pandas as pd

from domainsim.replication.evidence.claims import Evidence, Finding, MissingError, claim, listed
from domainsim.replication.study.themes import Theme


@claim(
    "C13",
    name="Their advantage is lost on another corpus",
    theme=Theme.MEASURES,
    source="3.4.4",
    statement="On another corpus, a combined model does no better than a single measure.",
    criterion=(
        "With weights frozen on the main corpus, no model's r² on the second is more than 0.022 "
        "above the best single measure's."
    ),
)
def models_do_not_carry_over(tables: Evidence) -> Finding:
    def best(weights: str) -> pd.Series:
        fits = tables.rows("table-3.8", tagger="mbt", weights=weights).set_index("measure")["r2"].dropna()
        if fits.empty:
            raise MissingError(f"No {weights} model has an r² on the second corpus.")
        return fits.nlargest(1)

    single = best("single")
    frozen = best("frozen")
    return Finding(frozen.max() - single.max() <= 0.022, f"r² of {listed(single)}, {listed(frozen)}")
