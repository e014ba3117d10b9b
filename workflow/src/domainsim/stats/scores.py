"""Precision, recall and F (A.5.1), in percent. A score with nothing to divide by is 0."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from domainsim.arrays import Floats, Ints


class Scores(NamedTuple):
    precision: Floats
    recall: Floats
    f: Floats


def precision_recall_f(
    correct: ArrayLike, predicted: ArrayLike, actual: ArrayLike, beta: float = 1
) -> Scores:
    """Eq. A.8 to A.10, from the counts of true positives, of predicted and of actual positives."""
    correct, predicted, actual = np.broadcast_arrays(correct, predicted, actual)
    f = f_score(correct, predicted, actual, beta)
    return Scores(_percent(correct, predicted), _percent(correct, actual), f)


def f_score(
    correct: Floats | Ints, predicted: Floats | Ints, actual: Floats | Ints, beta: float = 1
) -> Floats:
    """Eq. A.10: the weighted harmonic mean of precision and recall. It is the only formula for F."""
    return _percent((1 + beta**2) * correct, beta**2 * actual + predicted)


def macro_f(gold: Ints, predicted: Ints, training: Ints) -> float:
    """Eq. A.12: the mean F of the training corpus's classes."""
    f, priors = _class_f(gold, predicted, training)
    return float(f[priors > 0].mean())


def micro_f(gold: Ints, predicted: Ints, training: Ints) -> float:
    """Eq. A.13: each class's F, weighted by its share in training. It is not the usual micro F.

    This is the plain twin of `replication/study/batch_scores.py`, which scores many systems at once.
    """
    f, priors = _class_f(gold, predicted, training)
    return float(np.sum(f * priors))


def _class_f(gold: Ints, predicted: Ints, training: Ints) -> tuple[Floats, Floats]:
    """Per class: its F, and its share of the training labels."""
    n = int(max(gold.max(), predicted.max(), training.max())) + 1
    n_correct, n_predicted, n_gold, n_training = (
        np.bincount(labels, minlength=n) for labels in (gold[gold == predicted], predicted, gold, training)
    )
    return f_score(n_correct, n_predicted, n_gold), n_training / len(training)


def _percent(part: ArrayLike, whole: ArrayLike) -> Floats:
    return 100 * np.divide(part, np.where(np.equal(whole, 0), 1, whole))
