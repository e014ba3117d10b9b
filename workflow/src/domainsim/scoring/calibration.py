"""Turn a model's confidence into the probability that its decision is right."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from domainsim.arrays import Flags, Floats
from domainsim.stats.logistic import fit_logistic

#: A function from levels of confidence to the probability of being right at each.
Curve = Callable[[Floats], Floats]


class Outcomes(NamedTuple):
    """Labelled decisions, counted at rising levels of confidence. The counts may be weighted."""

    levels: Floats
    total: Floats
    right: Floats

    @classmethod
    def of(cls, confidence: Floats, is_right: Flags) -> Self:
        """Count single decisions at each distinct confidence."""
        levels, places = np.unique(confidence, return_inverse=True)
        return cls(levels, np.bincount(places).astype(float), np.bincount(places, is_right).astype(float))


def platt(outcomes: Outcomes, ridge: float = 1.0) -> Curve:
    """Platt scaling: a logistic regression on the levels, which should be log odds."""
    x = np.column_stack([np.ones_like(outcomes.levels), outcomes.levels])
    (intercept, slope), _ = fit_logistic([x], [outcomes.right], [outcomes.total], ridge)
    return lambda levels: expit(intercept + slope * levels)


def threshold(outcomes: Outcomes) -> Curve:
    """Count decisions as right above the level that gives the true error rate (Garg et al. 2022).

    Many decisions may lie at that very level. They count for the share that is needed to get that rate.
    """
    levels, total, right = outcomes
    beyond_errors = total.cumsum() - total.sum() * (1 - right.sum() / (total.sum() or 1))
    place = min(int(beyond_errors.searchsorted(0)), len(levels) - 1)
    share = max(0, beyond_errors[place]) / total[place] if total[place] else 1
    return lambda asked: (asked > levels[place]) + share * (asked == levels[place])
