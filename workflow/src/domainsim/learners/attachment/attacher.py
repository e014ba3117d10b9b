"""The memory-based attacher: classify every candidate, then choose one anchor per prepositional phrase."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.special import entr

from domainsim.arrays import Flags, Floats, Ints
from domainsim.learners.attachment.instances import ANCHOR, PREPOSITION, VERB, Attachments
from domainsim.learners.knn.classifier import train_classifier
from domainsim.learners.knn.settings import Knn
from domainsim.stats.scores import precision_recall_f

#: MBSP's settings, but for inverse distance in place of inverse linear votes, which TiMBL cannot repeat.
LEARNER = Knn(metric="mvdm", mvdm_min_count=2, weighting="none", k=11, vote="inverse-distance")


class Attacher:
    def fit(self, train: Attachments) -> Self:
        self._classifier = train_classifier(train.values, train.classes, LEARNER)
        assert self._classifier.memory
        self._search_order = self._classifier.memory.places
        anchors = train.is_anchor
        verb_or_noun = np.where(train.classes[anchors] & VERB, 1, -1)
        verb_surplus = np.bincount(train.values[PREPOSITION, anchors], verb_or_noun)
        self._takes_verbs = np.flatnonzero(verb_surplus > 0)  # the prepositions that mostly attach to verbs
        return self

    def predict(self, test: Attachments) -> Ints:
        """Return the chosen candidate of each prepositional phrase.

        Of several positives, the one whose votes have the lowest entropy. With none, the nearest earlier
        candidate of the kind that the preposition usually takes, or else as `nearest_candidates`.
        """
        return self.predict_each([test])[0]

    def predict_each(self, tests: Sequence[Attachments]) -> list[Ints]:
        """Predict for several test sets at once, which is faster than one at a time."""
        values = np.hstack([test.values for test in tests])
        # Like queries open the same blocks, so they go one after another, while those are in the cache.
        order = np.lexsort(values[self._search_order[::-1]].astype(np.uint16))
        back = np.argsort(order)
        classes, votes = self._classifier.predict_with_votes(values[:, order])
        ends = np.cumsum([len(test.classes) for test in tests])[:-1]
        return list(map(self._choose, tests, np.split(classes[back], ends), np.split(votes[back], ends)))

    def _choose(self, test: Attachments, classes: Ints, votes: Floats) -> Ints:
        entropy = entr(votes / votes.sum(axis=1, keepdims=True)).sum(axis=1)
        is_verb = (test.classes & VERB) > 0
        usual = np.isin(test.values[PREPOSITION], self._takes_verbs) == is_verb
        later = test.distances > 0
        return _first_by(test, np.where(classes >= ANCHOR, entropy, np.inf), later, later | ~usual)


def nearest_candidates(test: Attachments) -> Ints:
    """The baseline: the nearest earlier candidate, or else the nearest."""
    return _first_by(test, test.distances > 0)


def attachment_f1(test: Attachments, chosen: Ints) -> float:
    """F1 over anchor–preposition pairs. A phrase whose anchor is no candidate counts as missed."""
    return float(precision_recall_f(test.is_anchor[chosen].sum(), len(chosen), len(test.sentences)).f)


def coverage(test: Attachments) -> float:
    """The percentage of gold anchors that are candidates: the most that recall can be."""
    return 100 * int(test.is_anchor.sum()) / max(1, len(test.sentences))


def _first_by(test: Attachments, *keys: Floats | Flags) -> Ints:
    """Choose for each phrase the candidate that is lowest in these keys, and among those the nearest."""
    sizes = np.diff(test.offsets)
    phrases = np.repeat(np.arange(len(sizes)), sizes)
    order = np.lexsort((np.abs(test.distances), *keys[::-1], phrases))  # the last key sorts first
    return order[test.offsets[:-1][sizes > 0]]
