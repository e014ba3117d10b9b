"""The claim that this section's tables decide."""

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.evidence.claims import (
    Evidence,
    Finding,
    MissingError,
    claim,
    other_reading,
    over_draws,
    spread,
)
from domainsim.replication.study.published import in_text
from domainsim.replication.study.themes import Theme


@claim(
    "C15",
    name="Random parts of one domain show no line",
    theme=Theme.PREDICTING,
    source="3.4.5",
    statement="Between random parts of a single domain there is no straight line.",
    criterion="Over the 20 pairs of five random parts, neither kl nor renyi:0.99 has r² over 0.40.",
    published=lambda _: f"r² at most {in_text().world_best_r2}, for any measure",
)
def no_line_within_a_domain(tables: Evidence) -> Finding:
    best = tables.by_draw("homogeneity", "r2", "measure", ["kl", DEFAULT_MEASURE]).max(axis=1)
    return over_draws(best <= 0.40, f"higher r² of the two {spread(best)}")


@other_reading(
    "C15",
    reading="all-measures",
    name="No measure at all shows a line between random parts",
    reason="The published r² is the best of all measures, and the registered criterion looks at two.",
    criterion="Over the 20 pairs of five random parts, none of the study's measures has r² over 0.40.",
    published=lambda _: f"best r² {in_text().world_best_r2}",
)
def no_line_for_any_measure(tables: Evidence) -> Finding:
    fits = tables.rows("homogeneity")
    best = fits.groupby("draw")["r2"].max()  # a measure that is constant has no r², and shows no line
    if best.isna().any():
        raise MissingError("No measure has an r², as the random parts do not differ in accuracy or distance.")
    return over_draws(best <= 0.40, f"best r² of {fits['measure'].nunique()} measures {spread(best)}")
