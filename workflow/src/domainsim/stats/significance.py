"""The χ² test of independence, and randomisation tests by sentence (A.5.3)."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtrc

from domainsim.arrays import Flags, Floats, Ints
from domainsim.stats.scores import precision_recall_f

#: With at most this many differing sentences, every shuffle is counted.
MAX_EXACT = 20


class ChiSquare(NamedTuple):
    statistic: float
    p: float


class Randomisation(NamedTuple):
    p: float
    exact: bool
    shuffles: int


def chi_square(table: ArrayLike) -> ChiSquare:
    """Eq. A.17 and A.18, without Yates' correction. Both are NaN if a row or a column is empty."""
    observed = np.asarray(table, float)
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / max(observed.sum(), 1)
    if not expected.all():
        return ChiSquare(np.nan, np.nan)
    statistic = float(np.sum((observed - expected) ** 2 / expected))
    return ChiSquare(statistic, float(chdtrc(np.prod(np.subtract(observed.shape, 1)), statistic)))


def randomisation(
    first: Ints, second: Ints, random: np.random.Generator, shuffles: int = 10_000
) -> Randomisation:
    """How often swapping two systems' sentences gives a gap in accuracy as large as theirs, either way.

    The arguments are each system's correct tokens per sentence. A swap only flips the sign of a sentence's
    difference, so the sentences that differ by the same amount are shuffled with one binomial draw.
    """
    differences = (first - second)[first != second]
    observed = abs(int(differences.sum()))
    if len(differences) <= MAX_EXACT:
        gaps = np.zeros(1, np.int64)
        for difference in differences:
            gaps = np.concatenate([gaps + difference, gaps - difference])
        return Randomisation(float(np.mean(np.abs(gaps) >= observed)), True, len(gaps))
    gaps = np.zeros(shuffles, np.int64)
    for size, count in zip(*np.unique(np.abs(differences), return_counts=True), strict=True):
        gaps += size * (2 * random.binomial(count, 0.5, shuffles) - count)
    return Randomisation(
        (1 + int(np.sum(np.abs(gaps) >= observed))) / (1 + shuffles), False, shuffles
    )  # A.19


def f1_against_always(
    gains: Flags, expected: Flags, random: np.random.Generator, shuffles: int = 10_000
) -> float:
    """The approximate randomisation test of a predictor's F1 against that of always predicting a gain."""
    # A swap matters only where the predictor says no. `moved` of those cases get the other's yes.
    hits, calls, actual = (int(cases.sum()) for cases in (gains & expected, expected, gains))
    missed, spared = actual - hits, int(np.sum(~gains & ~expected))

    def gap(moved_gains: Any, moved_losses: Any) -> Floats:
        shares = (moved_gains, moved_losses), (missed - moved_gains, spared - moved_losses)
        first, second = (precision_recall_f(hits + g, calls + g + n, actual).f for g, n in shares)
        return np.abs(first - second)

    gaps = gap(random.binomial(missed, 0.5, shuffles), random.binomial(spared, 0.5, shuffles))
    return (1 + int(np.sum(gaps >= gap(0, 0) - 1e-9))) / (1 + shuffles)
