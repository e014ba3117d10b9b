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
    "matrices": Section(
        "5.2",
        "Distance and accuracy between all domains",
        ("table-5.1", "accuracy-matrix"),
        ("distance-heatmap", "accuracy-heatmap"),
        "main",
        min_domains=2,
        trains=True,
    ),
}
