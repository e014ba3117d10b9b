"""One interface to IGTree and IB1."""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.knn.casebase import case_base
from domainsim.learners.knn.ib1 import DECIDING, Memory, classify, confidence, memorise
from domainsim.learners.knn.igtree import Tree, grow_tree, walk
from domainsim.learners.knn.settings import Knn
from domainsim.learners.patterns import used_features


class Classifier(NamedTuple):
    """A trained IGTree (`tree`) or IB1 (`memory`). Kernels are compiled for the one that is there."""

    tree: Tree | None
    memory: Memory | None
    labels: Ints

    def predict(self, values: Ints) -> Ints:
        """Return the label for each column of `values`."""
        return self.predict_with_votes(values, keep_votes=False)[0]

    def predict_with_votes(self, values: Ints, keep_votes: bool = True) -> tuple[Ints, Floats]:
        """Return the labels, and IB1's votes: a row per instance, with a column for each of `labels`."""
        answers = np.empty(values.shape[1], np.int32)
        votes = np.zeros((len(answers), len(self.labels) * keep_votes))
        _predict(
            self.tree, self.memory, self.labels, np.ascontiguousarray(values.T, np.int32), answers, votes
        )
        return answers, votes


def train_classifier(values: Ints, labels: Ints, settings: Knn) -> Classifier:
    """Train on a row of `values` per feature and a label per instance, all integers from 0."""
    places = np.array(used_features(len(values), settings))
    base = case_base(values[places] if settings.ignore else values, labels)
    if settings.algorithm == "ib1":
        return Classifier(None, memorise(base, settings, places), base.labels)
    return Classifier(grow_tree(base, base.weights(settings.weighting), places), None, base.labels)


@inline
def answer(tree: Tree | None, memory: Memory | None, labels: Ints, query: Ints) -> tuple[int, float]:
    """A classifier's label for one instance, and a confidence in it from 0 to 1.

    It takes the classifier's parts, because Numba leaves out the code for an argument that is None.
    """
    best, sureness = 0, 0.0
    if tree is not None:
        best, sureness = walk(tree, query)
    if memory is not None:
        best = classify(memory, query)
        sureness = confidence(memory, best)
    return labels[best], sureness


@kernel
def _predict(
    tree: Tree | None, memory: Memory | None, labels: Ints, queries: Ints, answers: Ints, votes: Floats
) -> None:
    for i in range(len(queries)):
        answers[i], _ = answer(tree, memory, labels, queries[i])
        if memory is not None:
            for label in range(votes.shape[1]):
                votes[i, label] = memory.votes[DECIDING, label]
