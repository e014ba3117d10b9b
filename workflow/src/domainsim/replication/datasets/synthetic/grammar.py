"""A small English-like grammar that gives synthetic sentences their shape."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from domainsim.corpus.trees import ROOT, Phrase


class Node(NamedTuple):
    label: str
    #: Each is a phrase, or the name of a word class.
    children: list[Node | str]


# Each symbol's expansions with their weights. The first expansion is the shortest way out.
# What follows a dot marks a subclass: prepositions that follow nouns differ from those that follow verbs.
_RULES: dict[str, dict[str, float]] = {
    "ROOT": {"S .": 8, "PP.v , S .": 1, "S , CC S .": 1, "NP .": 0.3},
    "S": {"NP.base VP": 3, "NP.pronoun VP": 2, "NP VP": 2},
    "NP": {"NP.base": 3, "NP.base PP.n": 1.4, "NP.base CC NP.base": 0.3, "NP.pronoun": 0.3},
    "NP.base": {"DT NN": 4, "DT JJ NN": 2, "NNS": 1.5, "JJ NNS": 1, "NNP": 1, "NNP NNP": 0.5, "CD NNS": 0.4,
                "DT NN NN": 0.7, "DT VBN NN": 0.3, "NN": 0.7},
    "NP.pronoun": {"PRP": 1},
    "VP": {"VBD NP": 3, "VBZ NP": 2, "VBD NP PP.v": 2, "VBZ NP PP.v": 1, "VBD PP.v": 1, "MD VP.bare": 1,
           "VBZ.be VP.passive": 1, "VBZ.be VBG NP": 0.5, "VBZ.be JJ": 0.5, "VBD TO VP.bare": 0.6,
           "VBD SBAR": 0.5, "VBD RB": 0.6},
    "VP.bare": {"VB NP": 2, "VB NP PP.v": 1, "RB VB": 0.5},
    "VP.passive": {"VBN": 1, "VBN PP.v": 2},
    "SBAR": {"IN.s S": 1},
    "PP.n": {"IN.n NP": 1},
    "PP.v": {"IN.v NP": 1},
}  # fmt: skip
#: From this depth on a symbol takes its first expansion, so that every sentence ends.
_MAX_DEPTH = 9


def draw_trees(count: int, variation: float, random: np.random.Generator) -> list[Node]:
    """Sentences from one style: the grammar with each weight moved by about `variation` on a log scale."""
    choices = {symbol: [text.split() for text in expansions] for symbol, expansions in _RULES.items()}
    # Per symbol, the points that cut the interval from 0 to 1 into a stretch for each expansion.
    cut_points = {}
    for symbol, expansions in _RULES.items():
        weights = np.array(list(expansions.values())) * np.exp(random.normal(0, variation, len(expansions)))
        cut_points[symbol] = np.cumsum(weights / weights.sum())[:-1]

    def expand(symbol: str, depth: int) -> Node:
        choice = int(cut_points[symbol].searchsorted(random.random())) if depth < _MAX_DEPTH else 0
        children = [
            expand(child, depth + 1) if child in _RULES else child for child in choices[symbol][choice]
        ]
        if len(children) == 1 and isinstance(children[0], Node):  # no phrase just wraps another
            return children[0]
        return Node(category(symbol), children)

    return [Node(ROOT, [_main_clause(expand("ROOT", 0).children)]) for _ in range(count)]


def _main_clause(children: list[Node | str]) -> Node:
    """As in the Penn Treebank, the final mark belongs to the main clause itself."""
    *opening, main, final_mark = children
    if "CC" not in children and isinstance(main, Node) and main.label == "S":
        return Node("S", [*opening, *main.children, final_mark])
    return Node("S", children)


def category(symbol: str) -> str:
    """The label or tag without its subclass."""
    return symbol.partition(".")[0] or symbol


def flatten(tree: Node) -> tuple[list[str], list[Phrase]]:
    """The word classes in order, and the phrases in preorder."""
    classes: list[str] = []
    phrases: list[Phrase] = []

    def visit(node: Node, depth: int) -> None:
        place = len(phrases)
        phrases.append(Phrase(node.label, len(classes), 0, depth))
        for child in node.children:
            if isinstance(child, str):
                classes.append(child)
            else:
                visit(child, depth + 1)
        phrases[place] = phrases[place]._replace(end=len(classes))

    visit(tree, 0)
    return classes, phrases
