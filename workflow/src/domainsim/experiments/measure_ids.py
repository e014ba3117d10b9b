"""The measures that sections use whatever the config lists. Their rules read these too, to watch the code."""

RENYI = "renyi:0.99"
RANDOM_PARTS = ("perplexity", RENYI, "kl")
#: Table 3.9 has these beside the measures of Table 3.3.
IN_DOMAIN = ("skew:0.01", "skew:0.05", "skew:0.1")
SELECTION = (RENYI, "js", "suwr", "overlap")
RANKING = (RENYI, "kl", "js")
#: The contest takes this one on predicted tags.
PREDICTED_TAGS = "uptr"
UNKNOWN_RATE = (RENYI, "unknown-tokens")
ARTIFICIAL_FIGURES = {
    "figure-A.5": ["renyi:0.1", "renyi:0.5", RENYI, "kl", "renyi:1.5", "renyi:3"],
    "figure-A.6": ["kl", "cosine", "euclidean"],
    "figure-A.8": ["kl", "kendall-tau-a", "kendall-tau"],
}
ARTIFICIAL = tuple(dict.fromkeys(measure for shown in ARTIFICIAL_FIGURES.values() for measure in shown))
