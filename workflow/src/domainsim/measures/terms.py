"""What one word adds to the sum behind a measure.

`p` is the word's relative frequency in the test corpus and `q` in the training corpus. The measures and their
explanations call these functions on arrays. The incremental selector compiles them with Numba and calls them
on single numbers. So they use only arithmetic that works on both, and none calls another.
"""

from typing import TypeVar

import numpy as np

from domainsim.arrays import Floats

Frequency = TypeVar("Frequency", float, Floats)


def kl_term(p: Frequency, q: Frequency, epsilon: float) -> Frequency:
    """Eq. 2.6 and 2.8: p·log(p/q), with ε in place of q = 0. It needs p > 0; any other word adds nothing."""
    smoothed_q = q + epsilon * (q == 0)
    return p * np.log2(p / smoothed_q)


def mixture(p: Frequency, q: Frequency, weight: float) -> Frequency:
    """λp + (1 − λ)q of eq. 2.18 and 2.19, in the form that is exact where p = q."""
    return q + weight * (p - q)


def absolute_gap(p: Frequency, q: Frequency) -> Frequency:
    """Eq. 2.21: |p − q|."""
    return abs(p - q)


def squared_gap(p: Frequency, q: Frequency) -> Frequency:
    """Eq. 2.20: (p − q)²."""
    return (p - q) ** 2


def squared_root_gap(p: Frequency, q: Frequency) -> Frequency:
    """(√p − √q)². Half of its sum is the 1 − Σ √(p·q) of eq. 2.10."""
    return (np.sqrt(p) - np.sqrt(q)) ** 2


def word_weight(p: Frequency, by_tokens: bool) -> Frequency:
    """What a word counts for in eq. 2.32 and 2.33: its frequency, or by types 1 if it occurs and 0 if not."""
    return p if by_tokens else np.sign(p)


def unknown_term(weight: Frequency, q: Frequency) -> Frequency:
    """Eq. 2.32: the word's weight if training lacks it, and else 0."""
    return weight * (q == 0)
