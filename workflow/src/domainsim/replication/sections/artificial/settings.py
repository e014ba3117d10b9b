"""What this section uses whatever the config says."""

from domainsim.defaults import DEFAULT_MEASURE

MEASURES_BY_FIGURE = {
    "figure-A.5": ["renyi:0.1", "renyi:0.5", DEFAULT_MEASURE, "kl", "renyi:1.5", "renyi:3"],
    "figure-A.6": ["kl", "cosine", "euclidean"],
    "figure-A.8": ["kl", "kendall-tau-a", "kendall-tau"],
}
#: All of those. Its rule reads this too, to watch the measures' code.
ARTIFICIAL_MEASURES = tuple(dict.fromkeys(m for shown in MEASURES_BY_FIGURE.values() for m in shown))
