"""Measures on relative word frequencies (2.4).

`test` is P and `train` is Q: aligned arrays over the joint vocabulary, each summing to 1. Logarithms are
to base 2, and the equation numbers are the dissertation's. What one word adds to a sum is in `terms.py`.
"""

import numpy as np

from domainsim.arrays import Floats
from domainsim.measures.terms import absolute_gap, kl_term, mixture, squared_gap, squared_root_gap

#: The frequency that smoothing gives to a word that training lacks (eq. 2.8).
EPSILON = 2.0**-52
#: −log ε. It stands in for the −log 0 of corpora that share no word.
DISJOINT_BITS = 52


def kl(test: Floats, train: Floats, *, epsilon: float = EPSILON) -> float:
    """Kullback-Leibler, eq. 2.6 and 2.8: Σ p·log(p/q), with q = ε for a word that training lacks."""
    in_test = np.flatnonzero(test > 0)  # places, as they pick faster than a mask
    return _clip_rounding_error(np.sum(kl_term(test[in_test], train[in_test], epsilon)))


def renyi(
    test: Floats, train: Floats, alpha: float, *, renyi_smoothing: str = "none", epsilon: float = EPSILON
) -> float:
    """Rényi, eq. 2.9: log(Σ p^α·q^(1−α)) / (α − 1), over the words that both corpora have.

    Corpora that share no word get 52 / |α − 1| in place of infinity, which no other pair reaches for α < 1.
    """
    if renyi_smoothing == "all" or (renyi_smoothing == "above-1" and alpha > 1):
        train = np.where(train > 0, train, epsilon)
    in_test = test > 0
    shared = np.flatnonzero(in_test & (train > 0))
    if not len(shared):
        return DISJOINT_BITS / abs(alpha - 1)
    p, q = test[shared], train[shared]
    # Dividing by Σ p, which is 1 but for rounding, puts equal corpora at exactly 0.
    total = np.sum(p * (p / q) ** (alpha - 1)) / test.compress(in_test).sum()
    return _clip_rounding_error(np.log2(total) / (alpha - 1))


def bhattacharyya(test: Floats, train: Floats) -> float:
    """Eq. 2.10: √(1 − Σ √(p·q)), in the form that cannot take the root of a negative rounding error."""
    return min(1.0, float(np.sqrt(np.sum(squared_root_gap(test, train)))) / 2**0.5)


def jensen_shannon(test: Floats, train: Floats, weight: float = 0.5) -> float:
    """Eq. 2.11 and 2.18: λ·KL(P; M) + (1 − λ)·KL(Q; M), with M = λP + (1 − λ)Q."""
    mixed = mixture(test, train, weight)
    return min(1.0, weight * kl(test, mixed) + (1 - weight) * kl(train, mixed))


def skew(
    test: Floats, train: Floats, alpha: float, *, skew_direction: str = "printed", epsilon: float = EPSILON
) -> float:
    """Skew divergence, eq. 2.19: KL(Q; αP + (1 − α)Q)."""
    if skew_direction == "swapped":
        test, train = train, test
    return kl(train, mixture(test, train, alpha), epsilon=epsilon)


def euclidean(test: Floats, train: Floats) -> float:
    """The Euclidean distance, eq. 2.20: √Σ (p − q)²."""
    return float(np.sqrt(np.sum(squared_gap(test, train))))


def l1(test: Floats, train: Floats) -> float:
    """The variational distance, eq. 2.21: Σ |p − q|."""
    return min(2.0, float(np.sum(absolute_gap(test, train))))


def cosine(test: Floats, train: Floats) -> float:
    """Eq. 2.22: Σ p·q / (‖P‖·‖Q‖). A similarity: 1 for equal corpora, 0 for disjoint ones."""
    norms = np.sqrt(np.sum(test**2) * np.sum(train**2))
    return min(1.0, float(np.sum(test * train) / norms)) if norms else 0.0


def cosine_top(test: Floats, train: Floats, k: float) -> float:
    """The cosine over the K words with the highest p + q. A tie goes to the word that sorts first."""
    total = test + train
    n_left_out = max(len(total) - int(k), 0)
    candidates = np.flatnonzero(total >= np.partition(total, n_left_out)[n_left_out])  # the K, and any ties
    top = candidates[np.argsort(-total[candidates], kind="stable")[: int(k)]]
    return cosine(test[top], train[top])


def recurrence(test: Floats, train: Floats) -> float:
    """The recurrence measure, eq. 2.23: Σ |p − (p + q)/2|."""
    return l1(test, train) / 2


def recurrence_squared(test: Floats, train: Floats) -> float:
    """The squared recurrence measure, eq. 2.24: Σ (p − (p + q)/2)²."""
    return euclidean(test, train) ** 2 / 4


def _clip_rounding_error(value: float) -> float:
    """Return 0 for a value that only rounding made negative."""
    return 0.0 if -1e-11 < value <= 0 else float(value)
