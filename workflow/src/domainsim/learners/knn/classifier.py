"""One interface to IGTree and IB1."""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.config.mbt import Knn
from domainsim.learners.knn.casebase import case_base
from domainsim.learners.knn.ib1 import DECIDING, Memory, classify, confidence, memorise
from domainsim.learners.knn.igtree import NO_TREE, Tree, grow_tree, walk
from domainsim.learners.patterns import used_features
from domainsim.runtime.compiled import kernel, step


class Classifier(NamedTuple):
    """Holds both models, one of them a placeholder, so that a kernel is compiled once for either."""

    use_tree: bool
    tree: Tree
    memory: Memory
    labels: Ints

    def predict(self, values: Ints) -> Ints:
        """The label for each column of `values`."""
        return _predict(self, np.ascontiguousarray(values.T, np.int32))

    def predict_with_votes(self, values: Ints) -> tuple[Ints, Floats]:
        """For IB1: also a row of votes per instance, with a column for each of `labels`."""
        return _vote(self, np.ascontiguousarray(values.T, np.int32))


def train_classifier(values: Ints, labels: Ints, settings: Knn) -> Classifier:
    """From non-negative integers: a row of `values` per feature, and a label per instance."""
    places = np.array(used_features(len(values), settings))
    base = case_base(values[places] if settings.ignore else values, labels)
    if settings.algorithm == "ib1":
        return Classifier(False, NO_TREE, memorise(base, settings, places), base.labels)
    tree = grow_tree(base, base.weights(settings.weighting), places)
    placeholder = memorise(case_base(values[:1, :1], labels[:1]), Knn(), places[:1])
    return Classifier(True, tree, placeholder, base.labels)


@step
def answer(model: Classifier, query: Ints) -> tuple[int, float]:
    """The label for one instance, and a confidence in it from 0 to 1."""
    if model.use_tree:
        best, tree_confidence = walk(model.tree, query)
        return model.labels[best], tree_confidence
    best = classify(model.memory, query)
    return model.labels[best], confidence(model.memory, best)


@kernel
def _predict(model: Classifier, queries: Ints) -> Ints:
    answers = np.empty(len(queries), np.int32)
    for i in range(len(queries)):
        answers[i], _ = answer(model, queries[i])
    return answers


@kernel
def _vote(model: Classifier, queries: Ints) -> tuple[Ints, Floats]:
    answers = np.empty(len(queries), np.int32)
    votes = np.empty((len(queries), len(model.labels)))
    for i in range(len(queries)):
        answers[i], _ = answer(model, queries[i])
        for label in range(len(model.labels)):
            votes[i, label] = model.memory.votes[DECIDING, label]
    return answers, votes
