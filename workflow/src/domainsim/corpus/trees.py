"""Constituent trees as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints, offsets_of, ranges
from domainsim.corpus.vocabulary import Vocabulary

ROOT = "ROOT"


class Phrase(NamedTuple):
    """It covers its sentence's tokens from `start` up to `end`. The root has depth 0."""

    label: str
    start: int
    end: int
    depth: int


@dataclass(frozen=True, eq=False)
class Trees:
    """The phrases of each sentence in preorder. Words and their tags are not nodes."""

    labels: Vocabulary
    #: A row per phrase: the id of its label, its start, its end and its depth.
    nodes: Ints
    offsets: Ints

    def of(self, sentence: int) -> list[Phrase]:
        rows = self.nodes[self.offsets[sentence] : self.offsets[sentence + 1]].tolist()
        return [Phrase(self.labels[label], start, end, depth) for label, start, end, depth in rows]

    def take(self, sentences: Ints) -> Trees:
        sizes = np.diff(self.offsets)[sentences]
        return Trees(self.labels, self.nodes[ranges(self.offsets[sentences], sizes)], offsets_of(sizes))


def join_trees(parts: Sequence[Trees]) -> Trees:
    labels = Vocabulary(label for part in parts for label in part.labels)
    nodes = np.concatenate([part.nodes for part in parts])
    nodes[:, 0] = np.concatenate([labels.encode(part.labels)[part.nodes[:, 0]] for part in parts])
    return Trees(labels, nodes, offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])))
