"""Turn a model's confidence into the probability that its decision is right."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from domainsim.arrays import Flags, Floats
from domainsim.stats.logistic import fit_logistic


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


class Platt(NamedTuple):
    """A logistic curve."""

    intercept: float
    slope: float

    def __call__(self, levels: Floats) -> Floats:
        return expit(self.intercept + self.slope * levels)


class Threshold(NamedTuple):
    """A step from 0 to 1 at `level`, where it has the value `share`."""

    level: float
    share: float

    def __call__(self, levels: Floats) -> Floats:
        return (levels > self.level) + self.share * (levels == self.level)


def platt(outcomes: Outcomes, ridge: float = 1.0) -> Platt:
    """Platt scaling: a logistic regression on the levels, which should be log odds."""
    x = np.column_stack([np.ones_like(outcomes.levels), outcomes.levels])
    (intercept, slope), _ = fit_logistic([x], [outcomes.right], [outcomes.total], ridge)
    return Platt(float(intercept), float(slope))


def threshold(outcomes: Outcomes) -> Threshold:
    """Count decisions as right above the level that gives the true error rate (Garg et al. 2022).

    Many decisions may lie at that very level. They count for the share that is needed to get that rate.
    """
    levels, total, right = outcomes
    beyond_errors = total.cumsum() - total.sum() * (1 - right.sum() / (total.sum() or 1))
    place = min(int(beyond_errors.searchsorted(0)), len(levels) - 1)
    share = max(0, beyond_errors[place]) / total[place] if total[place] else 1
    return Threshold(float(levels[place]), float(share))
