"""A linear SVM with hinge loss and no intercept, on features that are 0 or 1.

The method is LIBLINEAR's dual coordinate descent with shrinking (Hsieh and others, 2008). It stops well short
of the optimum, so the weights depend on the order of the examples. The order here is that of scikit-learn's
`LinearSVC(random_state=0)`, which makes the two comparable weight by weight.
"""

import random
from typing import Any, NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.kernels.compiled import inline, kernel

#: Training ends when the projected gradients of all examples lie within a range this wide.
TOLERANCE = 0.1
_MAX_PASSES = 1000
#: For how many cases at a time the features are loaded into the cache.
_BATCH = 16
_SEED = np.random.RandomState(0).randint(2**31 - 1)


class Examples(NamedTuple):
    """Example i has the features from `features[offsets[i]]` up to `features[offsets[i + 1]]`."""

    features: Ints
    offsets: Ints
    n_features: int

    @classmethod
    def from_rows(cls, rows: Ints, n_features: int) -> "Examples":
        """Pack a row of distinct feature numbers per example, in which 0 stands for none."""
        present = rows != 0
        return cls(rows[present].astype(np.uint32, copy=False), offsets_of(present.sum(axis=1)), n_features)


#: An example that takes part in one problem. `alpha` is its dual variable, from 0 to the cost.
_CASE = np.dtype([("start", np.uint64), ("size", np.uint32), ("sign", np.int32), ("alpha", np.float64)])
Case = Any  # a record of that type
Cases = Any  # an array of them


def separate(examples: Examples, positive: Ints, negative: Ints, cost: float) -> Floats:
    """The weight of each feature in an SVM that tells the examples with these numbers apart."""
    chosen = np.concatenate([negative, positive])
    cases = np.zeros(len(chosen), _CASE)
    starts = examples.offsets[chosen]
    sizes = examples.offsets[chosen + 1] - starts
    cases["start"], cases["size"] = starts, sizes
    cases["sign"] = np.repeat([-1, 1], [len(negative), len(positive)])
    # A copy of just these examples, with just their features, takes up less of the processor's cache.
    features = np.empty(sizes.sum(), np.uint32)
    new_numbers = np.zeros(examples.n_features, np.uint32)
    n_used = _copy_and_renumber(examples.features, cases, new_numbers, features)
    weights = np.zeros(n_used + 1)
    _descend(features, cases, cost, weights)
    weights[0] = 0  # stands for the features that no example has
    return weights.take(new_numbers)


@kernel
def _copy_and_renumber(source: Ints, cases: Cases, new_numbers: Ints, target: Ints) -> int:
    """Copy the cases' features, numbered from 1, and point the cases at the copy. Returns the last number."""
    filled, n_used = 0, 0
    for case in cases:
        own, copy = source[case.start :], target[filled:]
        for entry in range(case.size):
            if new_numbers[own[entry]] == 0:
                n_used += 1
                new_numbers[own[entry]] = n_used
            copy[entry] = new_numbers[own[entry]]
        case.start = filled
        filled += case.size
    return n_used


@kernel
def _descend(features: Ints, cases: Cases, cost: float, weights: Floats) -> None:
    """Improve one dual variable at a time, in passes over the first `n_active` cases.

    Shrinking moves a case behind those if its variable is at a bound, and its gradient pushes it there harder
    than any gradient of the last pass. All cases are checked again before training ends.
    """
    random.seed(_SEED)  # Numba's generator, not Python's
    n_active = len(cases)
    shrink_above, shrink_below = np.inf, -np.inf
    for _ in range(_MAX_PASSES):
        for place in range(n_active):
            _swap(cases, place, place + _random_below(n_active - place))
        highest, lowest = -np.inf, np.inf
        place, n_visited = 0, 0
        while place < n_active:
            if n_visited % _BATCH == 0:  # the next cases come from the front, or by a swap from the back
                weights[0] += _preload(features, cases[place : place + _BATCH])
                weights[0] += _preload(features, cases[max(n_active - _BATCH, 0) : n_active])
            n_visited += 1
            case = cases[place]
            gradient = case.sign * _score(features, case, weights) - 1
            at_zero, at_cost = case.alpha == 0, case.alpha == cost
            if (at_zero and gradient > shrink_above) or (at_cost and gradient < shrink_below):
                n_active -= 1
                _swap(cases, place, n_active)
                continue
            if (at_zero and gradient > 0) or (at_cost and gradient < 0):
                gradient = 0.0
            highest, lowest = max(highest, gradient), min(lowest, gradient)
            if abs(gradient) > 1e-12:
                alpha = min(max(case.alpha - gradient / case.size, 0.0), cost)
                change = (alpha - case.alpha) * case.sign
                case.alpha = alpha
                for entry in range(case.start, case.start + case.size):
                    weights[features[entry]] += change
            place += 1

        if highest - lowest > TOLERANCE:
            shrink_above = highest if highest > 0 else np.inf
            shrink_below = lowest if lowest < 0 else -np.inf
        elif n_active < len(cases):
            n_active = len(cases)
            shrink_above, shrink_below = np.inf, -np.inf
        else:
            return


@inline
def _preload(features: Ints, cases: Cases) -> int:
    """Read a feature from each cache line of these cases, so that the waits for memory overlap.

    The sum means nothing. The caller stores it in a spare weight, or the compiler would drop the reads.
    """
    total = 0
    for case in cases:
        total += features[case.start] + features[case.start + (case.size >> np.uint64(1))]
        total += features[case.start + case.size - np.uint64(1)]
    return total


@inline
def _score(features: Ints, case: Case, weights: Floats) -> float:
    """Sum the weights of a case's features, in two halves so that the additions can overlap."""
    own = features[case.start :]
    half = np.int64(case.size) // 2
    first, second = 0.0, 0.0
    for entry in range(half):
        first += weights[own[2 * entry]]
        second += weights[own[2 * entry + 1]]
    return first + second + weights[own[case.size - 1]] * (case.size % 2)


@inline
def _swap(cases: Cases, first: int, second: int) -> None:
    one, other = cases[first], cases[second]
    one.start, other.start = other.start, one.start
    one.size, other.size = other.size, one.size
    one.sign, other.sign = other.sign, one.sign
    one.alpha, other.alpha = other.alpha, one.alpha


@inline
def _random_below(bound: int) -> int:
    """Lemire's method: scale 32 random bits, and reject the few draws that would make it uneven."""
    while True:
        scaled = np.int64(random.getrandbits(32)) * bound
        fraction = scaled & 0xFFFFFFFF
        if fraction >= bound or fraction >= 2**32 % bound:
            return int(scaled >> 32)
