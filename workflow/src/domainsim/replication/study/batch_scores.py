"""Score many classifiers' answers to the same instances in one pass."""

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels.compiled import kernel
from domainsim.stats.scores import precision_recall_f


def micro_f_and_accuracy(gold: Ints, predicted: Ints, training: Ints) -> tuple[Floats, Floats]:
    """Return the micro-averaged F and the percentage of right answers of each row of `predicted`."""
    n_classes = int(max(gold.max(), predicted.max(), training.max())) + 1
    n_predicted, n_correct = np.zeros((2, len(predicted), n_classes), np.int64)
    _count(gold.astype(np.int32), np.ascontiguousarray(predicted.T, np.int32), n_predicted, n_correct)
    f = precision_recall_f(n_correct, n_predicted, np.bincount(gold, minlength=n_classes)).f
    priors = np.bincount(training, minlength=n_classes) / len(training)
    return np.sum(f * priors, axis=1), 100 * (n_correct.sum(axis=1) / len(gold))


@kernel
def _count(gold: Ints, answers: Ints, n_predicted: Ints, n_correct: Ints) -> None:
    for instance in range(len(gold)):
        for system in range(answers.shape[1]):
            answer = answers[instance, system]
            n_predicted[system, answer] += 1
            n_correct[system, answer] += answer == gold[instance]
