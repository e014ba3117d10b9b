"""From a constituent tree to heads, chunks and anchor–preposition pairs (3.5.1).

Heads are content words: a verb phrase's is its main verb and not its auxiliary, so that it ends its chunk.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domainsim.corpus.trees import Phrase

_NOMINAL = ("NP", "WHNP", "NML", "NX", "NAC")
_PREPOSITIONAL = ("PP", "WHPP")
_CLAUSES = ("S", "SINV", "SQ", "SBAR", "SBARQ")
_FROM_LEFT, _FROM_RIGHT = 1, -1
# Per label: the side to search from, and groups of labels or tag prefixes, the most wanted first.
_NOUN_RULE = [
    (_FROM_RIGHT, ("NN", "NML", "NX")),
    (_FROM_LEFT, ("NP", "WHNP")),
    (_FROM_RIGHT, ("PRP", "CD", "QP", "JJ", "ADJP", "DT", "W")),
]
_HEAD_RULES: dict[str, Sequence[tuple[int, tuple[str, ...]]]] = {
    **dict.fromkeys(_NOMINAL, _NOUN_RULE),
    **dict.fromkeys(_PREPOSITIONAL, ((_FROM_LEFT, ("IN", "TO")), (_FROM_LEFT, ("PP", "VB", "RP")))),
    **dict.fromkeys(
        _CLAUSES,
        (
            (_FROM_LEFT, ("VP",)),
            (_FROM_LEFT, ("VB", "MD")),
            (_FROM_LEFT, ("S",)),
            (_FROM_RIGHT, ("ADJP", "NP")),
        ),
    ),
    "VP": [(_FROM_LEFT, ("VP",)), (_FROM_LEFT, ("VB",)), (_FROM_LEFT, ("MD", "TO", "JJ", "NN"))],
    "ADJP": [(_FROM_RIGHT, ("JJ", "VB")), (_FROM_LEFT, ("ADJP",)), (_FROM_RIGHT, ("NN", "CD", "RB"))],
    "ADVP": [(_FROM_RIGHT, ("RB",)), (_FROM_LEFT, ("ADVP",))],
    "QP": [(_FROM_RIGHT, ("CD",))],
}


@dataclass
class Node:
    """A phrase, or a word under its tag."""

    label: str
    start: int
    end: int
    children: list[Node] = field(default_factory=list)
    head_child: Node | None = None
    head: int = 0


class Chunk(NamedTuple):
    """A noun group up to its head, or a main verb. The head is its last word."""

    kind: str  # NP or VP
    start: int
    head: int


class Unit(NamedTuple):
    """A preposition with its noun chunk, and the word that the tree attaches it to, or -1."""

    preposition: int
    head: int
    anchor: int


def analyse(phrases: Sequence[Phrase], tags: Sequence[str]) -> tuple[list[Chunk], list[Unit]]:
    """The chunks of a sentence and its prepositional phrases, both from left to right."""
    root = _tree(phrases, tags)
    chunks = sorted(_chunks(root), key=lambda chunk: chunk.head)
    return chunks, sorted(_units(root, -1))


def _tree(phrases: Sequence[Phrase], tags: Sequence[str]) -> Node:
    path: list[Node] = []
    for phrase in phrases:
        node = Node(phrase.label, phrase.start, phrase.end)
        del path[phrase.depth :]
        if path:
            path[-1].children.append(node)
        path.append(node)
    _add_words_and_heads(path[0], tags)
    return path[0]


def _add_words_and_heads(node: Node, tags: Sequence[str]) -> None:
    """Add the words between a node's phrases, and find its head."""
    covered = {token for child in node.children for token in range(child.start, child.end)}
    for child in node.children:
        _add_words_and_heads(child, tags)
    node.children += [
        Node(tags[i], i, i + 1, head=i) for i in range(node.start, node.end) if i not in covered
    ]
    node.children.sort(key=lambda child: child.start)
    node.head_child = _head_child(node)
    node.head = node.head_child.head


def _head_child(node: Node) -> Node:
    for direction, wanted in _HEAD_RULES.get(node.label, ()):
        for child in node.children[::direction]:
            if child.label.startswith(wanted) and child.label != "SYM":
                return child
    eligible = [
        child for child in node.children if child.label[0].isalpha() and child.label not in _PREPOSITIONAL
    ]
    return (eligible or node.children)[-1 if node.label in _NOMINAL else 0]


def _chunks(node: Node) -> Iterator[Chunk]:
    inner = [chunk for child in node.children for chunk in _chunks(child)]
    head = node.head_child
    if head and node.label in _NOMINAL and head.label not in ("NP", "WHNP", *_PREPOSITIONAL, *_CLAUSES):
        # It takes in what stands before its head, back to any clause or prepositional phrase.
        start = max([node.start, *(part.end for part in _barriers(node) if part.end <= node.head)])
        inner = [chunk for chunk in inner if not start <= chunk.head <= node.head]
        yield Chunk("NP", start, node.head)
    elif (
        head and not head.children and (node.label == "VP" or (node.label in _CLAUSES and "VB" in head.label))
    ):
        yield Chunk("VP", node.head, node.head)
    yield from inner


def _barriers(node: Node) -> Iterator[Node]:
    """The outermost clauses, verb phrases and prepositional phrases inside a node."""
    for child in node.children:
        if child.children:
            yield from [child] if child.label in ("VP", *_PREPOSITIONAL, *_CLAUSES) else _barriers(child)


def _units(node: Node, governor: int) -> Iterator[Unit]:
    """List the prepositional phrases below a node.

    `governor` is the head of the nearest phrase above that this node does not itself head.
    """
    if node.label in _PREPOSITIONAL:
        target = next((child for child in node.children if child.label in ("NP", "WHNP")), None)
        words = [
            child for child in node.children if target and not child.children and child.end <= target.start
        ]
        word = _last_word([child for child in words if child.label in ("IN", "TO")]) or _last_word(words)
        if target and word:
            yield Unit(word.head, target.head, governor)
    # Coordinated and parenthetical prepositional phrases attach where their wrapper does.
    is_wrapper = node.label in (*_PREPOSITIONAL, "PRN", "UCP")
    for child in node.children:
        passes_on = child is node.head_child or (is_wrapper and child.label in _PREPOSITIONAL)
        yield from _units(child, governor if passes_on else node.head)


def _last_word(words: list[Node]) -> Node | None:
    return next((word for word in reversed(words) if word.label[0].isalpha()), None)
