"""Training instances, with the class order and feature weights that both algorithms use.

TiMBL's answers depend on the last bit of a weight, so every sum here runs in TiMBL's order: a plain
running total, with classes and values as they first occur.
"""

from math import log2
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels.compiled import kernel

#: TiMBL takes two numbers that are closer than this to be equal.
EPS = 2.0**-52


class CaseBase(NamedTuple):
    """Instances grouped by class, the groups in order of first occurrence.

    Classes are renumbered so that the lower number wins a tie: the more frequent, then the first seen.
    """

    values: Ints  # feature × instance
    classes: Ints
    labels: Ints  # the caller's number for each class
    information_gain: Floats
    gain_ratio: Floats
    distinct_values: Ints

    def weights(self, weighting: str) -> Floats:
        if weighting == "none":
            return np.ones(len(self.values))
        return self.gain_ratio if weighting == "gain-ratio" else self.information_gain


def case_base(values: Ints, labels: Ints) -> CaseBase:
    """Weigh the features. `values` has a row per feature; values and labels are integers from 0."""
    values = np.ascontiguousarray(values, np.int32)
    labels = np.ascontiguousarray(labels, np.int32)
    counts, seen = _tally(labels)
    sizes = counts[seen]
    by_preference = np.argsort(-sizes, kind="stable")
    classes = np.repeat(np.argsort(by_preference).astype(np.int32), sizes)
    grouped = values.take(_order_by_label(labels, seen, counts), axis=1)
    gain, ratio = np.empty((2, len(values)))
    distinct = np.empty(len(values), np.int64)
    for feature, column in enumerate(values):
        value_counts, values_seen = _tally(column)
        gain[feature], ratio[feature] = _gain_and_ratio(grouped[feature], sizes, value_counts, values_seen)
        distinct[feature] = len(values_seen)
    return CaseBase(grouped, classes, seen[by_preference], gain, ratio, distinct)


@kernel
def _tally(column: Ints) -> tuple[Ints, Ints]:
    """Return the count of each value, and the values in order of first occurrence."""
    counts = np.zeros(column.max() + 1, np.int64)
    seen = np.empty(len(counts), np.int32)
    n_seen = 0
    for value in column:
        if counts[value] == 0:
            seen[n_seen] = value
            n_seen += 1
        counts[value] += 1
    return counts, seen[:n_seen]


@kernel
def _order_by_label(labels: Ints, seen: Ints, counts: Ints) -> Ints:
    """The order that puts the instances of each label together."""
    next_place = np.zeros(len(counts), np.int64)
    total = 0
    for label in seen:
        next_place[label] = total
        total += counts[label]
    order = np.empty(len(labels), np.int64)
    for instance, label in enumerate(labels):
        order[next_place[label]] = instance
        next_place[label] += 1
    return order


@kernel
def _gain_and_ratio(column: Ints, class_sizes: Ints, counts: Ints, seen: Ints) -> tuple[float, float]:
    """Return the information gain and the gain ratio of a feature, whose `column` is grouped by class.

    The gain is the entropy of the classes, less what remains once the feature's value is known. The ratio
    divides that by the entropy of the values themselves, the split information.
    """
    n = len(column)
    within = np.zeros(len(counts))  # per value, the sum of q·log2(q) over its class shares q
    in_class = np.zeros(len(counts), np.int64)
    entropy = remaining = split = 0.0
    start = 0
    for size in class_sizes:
        entropy += size / n * log2(size / n)
        for instance in range(start, start + size):
            in_class[column[instance]] += 1
        for instance in range(start, start + size):
            value = column[instance]
            if in_class[value]:
                share = in_class[value] / counts[value]
                within[value] += share * log2(share)
                in_class[value] = 0
        start += size
    for value in seen:
        remaining += -within[value] * counts[value] / n
        split += counts[value] / n * log2(counts[value] / n)
    gain = max(0.0, abs(entropy) - abs(remaining))
    return gain, 0.0 if abs(split) < EPS else gain / -split
