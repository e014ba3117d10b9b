"""Accuracy, macro F1 and span F1, all from the same three counts. Scores are in percent."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from domainsim.arrays import Floats
from domainsim.stats.scores import f_score

Metric = Literal["accuracy", "macro-f1", "span-f1"]
METRICS: tuple[Metric, ...] = get_args(Metric)
TITLES = {"accuracy": "accuracy", "macro-f1": "macro F1", "span-f1": "span F1"}

#: *Counts* are an array of 3 × class, or of example × 3 × class, with these rows. They may be expectations.
RIGHT, PREDICTED, GOLD = range(3)
#: A class counts in macro F1 if it is predicted or gold at least once. For expectations, that is rounded.
_OCCURS = 0.5


def stack_counts(right: ArrayLike, predicted: ArrayLike, gold: ArrayLike) -> Floats:
    return np.stack([right, predicted, gold], axis=-2, dtype=np.float64)


def class_f1(counts: Floats) -> Floats:
    return f_score(counts[RIGHT], counts[PREDICTED], counts[GOLD])


def score(metric: Metric, counts: Floats) -> float:
    """Accuracy is the F1 of all classes together, since each unit is predicted once and gold once."""
    if metric != "macro-f1":
        return float(class_f1(counts.sum(axis=1, keepdims=True))[0])
    occurs = counts[PREDICTED] + counts[GOLD] >= _OCCURS
    return float(class_f1(counts)[occurs].mean())


def influence(metric: Metric, changes: Floats, total: Floats) -> Floats:
    """Per example, how far its counts in `changes` move the score of the counts `total`, to first order."""
    if metric != "macro-f1":
        changes, total = changes.sum(axis=2, keepdims=True), total.sum(axis=1, keepdims=True)
    size = total[PREDICTED] + total[GOLD]
    occurs = size >= _OCCURS
    weights = occurs / np.where(occurs, size, 1) / max(1, occurs.sum())
    return (200 * changes[:, RIGHT] - class_f1(total) * (changes[:, PREDICTED] + changes[:, GOLD])) @ weights
