"""The claim that this section's tables decide."""

from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.study.evidence import Evidence, Finding, claim, over_draws, spread
from domainsim.study.published import in_text


@claim(
    "C15",
    source="3.4.5",
    statement="Between random parts of a single domain there is no straight line.",
    criterion="Over the 20 pairs of five random parts, neither kl nor renyi:0.99 has r² over 0.40.",
    published=lambda _: f"r² at most {in_text().world_best_r2}, for any measure",
)
def no_line_within_a_domain(tables: Evidence) -> Finding:
    best = tables.by_draw("homogeneity", "r2", "measure", ["kl", DEFAULT_MEASURE]).max(axis=1)
    return over_draws(best <= 0.40, f"higher r² of the two {spread(best)}")
