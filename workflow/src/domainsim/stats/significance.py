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
    degrees_of_freedom = np.prod(np.subtract(observed.shape, 1))
    return ChiSquare(statistic, float(chdtrc(degrees_of_freedom, statistic)))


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
    return Randomisation(_p_value(np.abs(gaps) >= observed), exact=False, shuffles=shuffles)


def f1_against_always(
    gains: Flags, expected: Flags, random: np.random.Generator, shuffles: int = 10_000
) -> float:
    """The approximate randomisation test of a predictor's F1 against that of always predicting a gain."""
    true_positives = int(np.sum(gains & expected))
    n_predicted = int(expected.sum())
    n_gains = int(gains.sum())
    # The two systems differ only where the predictor says no, so only those cases can be swapped.
    false_negatives = n_gains - true_positives
    true_negatives = int(np.sum(~gains & ~expected))

    def f1_with(more_gains: Any, more_losses: Any) -> Floats:
        """The predictor's F1 if it also said yes to this many gains and this many losses."""
        n_yes = n_predicted + more_gains + more_losses
        return precision_recall_f(true_positives + more_gains, n_yes, n_gains).f

    def gap(swapped_gains: Any, swapped_losses: Any) -> Floats:
        predictor = f1_with(swapped_gains, swapped_losses)
        always = f1_with(false_negatives - swapped_gains, true_negatives - swapped_losses)
        return np.abs(predictor - always)

    gaps = gap(
        random.binomial(false_negatives, 0.5, shuffles), random.binomial(true_negatives, 0.5, shuffles)
    )
    return _p_value(gaps >= gap(0, 0) - 1e-9)


def _p_value(is_as_extreme: Flags) -> float:
    """Eq. A.19, from a flag per shuffle. The observed outcome counts as one more shuffle."""
    return (1 + int(is_as_extreme.sum())) / (1 + len(is_as_extreme))
