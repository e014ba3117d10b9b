"""The sections of the replication: what each writes, and what data it needs.

A section has a rule that writes its tables and its figures' points, and a page in `report/templates/`.
"""

from typing import NamedTuple


class Section(NamedTuple):
    number: str
    title: str
    tables: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()
    #: The role whose corpus it uses, and what it needs of that corpus.
    role: str | None = None
    min_domains: int = 1
    #: Whether it trains on folds of an equal-sized sample, which takes tags and enough sentences.
    trains: bool = False
    trees: bool = False
    #: The fewest sentences that a fold may have.
    fold_sentences: int = 0
    #: The sections whose results it builds on.
    after: tuple[str, ...] = ()


SECTIONS = {
    "measures": Section("2.4", "The measures", ("table-2.1",)),
    "main-corpus": Section("3.2.1", "The main corpus", ("table-3.1",), role="main"),
    "second-corpus": Section("3.2.2", "The second corpus", ("table-3.2",), role="second"),
    "treebanks": Section("3.2.3", "The treebanks", ("treebanks",), role="treebanks", trees=True),
    "stability": Section(
        "3.3", "How much text a distance needs", ("stability",), ("figure-3.2", "figure-3.3"), "main", 2
    ),
    "cross-domain": Section(
        "3.4.2",
        "Distance predicts accuracy",
        ("table-3.3", "table-3.4", "table-3.5", "table-3.6", "correlations", "pairs", "normalisation"),
        ("figure-3.4",),
        "main",
        min_domains=3,
        trains=True,
    ),
    "combined": Section(
        "3.4.3", "Combining measures", ("table-3.7", "combined-models"), role="main", after=("cross-domain",)
    ),
    "transfer": Section(
        "3.4.4",
        "A second corpus",
        ("table-3.8",),
        role="second",
        min_domains=3,
        trains=True,
        after=("combined",),
    ),
    "homogeneity": Section(
        "3.4.5",
        "Random parts of one domain",
        ("homogeneity",),
        ("figure-3.7",),
        "main",
        trains=True,
        fold_sentences=5,
    ),
    "in-domain": Section(
        "3.4.5",
        "Each domain on itself",
        ("table-3.9", "in-domain"),
        ("figure-3.8",),
        "main",
        after=("cross-domain",),
    ),
    "attachment": Section(
        "3.5.2",
        "Prepositional phrase attachment",
        ("attachment", "attachment-fits"),
        ("figure-3.10", "figure-3.11"),
        "treebanks",
        min_domains=3,
        trains=True,
        trees=True,
    ),
    "ablation": Section(
        "3.5.3",
        "Lexical robustness",
        ("table-3.10", "ablation-baselines", "ablation-triples"),
        role="treebanks",
        after=("attachment",),
    ),
    "conditional": Section(
        "3.6",
        "The tags that a word takes",
        ("table-1.1", "table-3.11", "conditional"),
        ("figure-3.12",),
        "main",
        min_domains=4,
        trains=True,
    ),
    "selection": Section(
        "4.2",
        "Selecting training data",
        (*(f"table-4.{number}" for number in range(1, 7)), "selection", "selection-rivals"),
        ("figure-4.2", "figure-4.3", "selection-tokens"),
        "selection",
        min_domains=2,
        trains=True,
    ),
    "synthetic-features": Section(
        "4.3.3",
        "Harmful features, synthetic",
        (*(f"table-4.{number}" for number in range(7, 11)), "constant-alpha", "deviation-draws"),
        ("figure-4.5", "figure-4.6"),
    ),
    "real-features": Section(
        "4.3.4",
        "Harmful features, in the tagger",
        ("table-4.11", "table-4.12", "table-4.13", "injected-features", "instance-fits"),
        ("figure-4.4",),
        "main",
        min_domains=2,
        trains=True,
        fold_sentences=2,
    ),
    "selftraining": Section(
        "4.4",
        "Self-training, and the poster",
        (
            *(
                "table-4.14",
                "table-4.15",
                "table-4.16",
                "poster-gain-prediction",
                "poster-r2",
                "triples",
                "indicator",
            ),
            *("selftraining-outcomes", "selftraining-fits", "selftraining-picks"),
        ),
        (*(f"figure-4.{number}" for number in (7, 8, 9, 12, 13)), "poster-f1"),
        "main",
        after=("cross-domain",),
    ),
    "prediction": Section(
        "Beyond",
        "Predicting accuracy on an unseen domain",
        ("prediction", "ranking"),
        ("predictions",),
        "main",
        min_domains=4,
        trains=True,
        fold_sentences=5,
    ),
    "matrices": Section(
        "5.2",
        "Distance and accuracy between all domains",
        ("table-5.1", "accuracy-matrix"),
        ("distance-heatmap", "accuracy-heatmap"),
        "main",
        min_domains=2,
        trains=True,
    ),
    "domain-map": Section(
        "A.1", "A map of the domains", ("triangles",), ("figure-A.2",), "main", after=("cross-domain",)
    ),
    "mahalanobis": Section(
        "A.2",
        "A learned distance",
        ("table-A.1", "mahalanobis-draws"),
        ("figure-A.3",),
        "main",
        after=("cross-domain",),
    ),
    "artificial": Section(
        "A.4",
        "Artificial distributions",
        ("table-A.2", "table-A.3", "tau-examples"),
        tuple(f"figure-A.{number}" for number in range(4, 9)),
    ),
    "significance": Section("A.5", "Statistical tests", ("table-A.5", "table-A.6")),
}
