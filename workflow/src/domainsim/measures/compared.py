"""The default of the key `measures`: the 39 that Table 3.3 compares."""

RENYI_ALPHAS_BELOW_1 = (0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
RENYI_ALPHAS_ABOVE_1 = (1.05, 1.1, 1.5, 2, 3)
SKEW_ALPHAS = (0.25, 0.5, 0.75, 0.8, 0.9, 0.95, 0.99)

PUBLISHED_MEASURES = [
    "kl",
    *(f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1 + RENYI_ALPHAS_ABOVE_1),
    *(f"skew:{alpha}" for alpha in SKEW_ALPHAS),
    *("js", "bhattacharyya", "l1", "euclidean", "cosine-top:50", "cosine-top:500", "cosine-top:5000"),
    *("asl1", "asl2", "asl3", "asl4", "suwr", "overlap", "perplexity"),
]
