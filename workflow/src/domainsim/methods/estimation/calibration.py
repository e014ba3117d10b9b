"""From the model's confidence to the probability that a decision is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from domainsim.arrays import Floats
from domainsim.methods.estimation import metrics
from domainsim.methods.estimation.domain import LOG_ODDS, Domain

#: Pulls the slope and the intercept towards 0, which matters only if no decision, or each, is wrong.
_RIDGE = 0.1
_NEWTON_STEPS = 50
_MAX_SHIFT = 30.0
_BISECTIONS = 30


@dataclass(frozen=True, eq=False)
class Calibration:
    #: Per bin of confidence.
    p_right: Floats
    #: How many gold spans were missed in the reference for each that `p_right` expects. A wrong span does
    #: not always stand for one missed span, as a wrong class does for one missed label.
    miss_ratio: float

    @classmethod
    def on(cls, reference: Sequence[Domain], p_right: Floats) -> Self:
        if reference[0].metric != "span-f1":
            return cls(p_right, 1)
        weights = _equalising_weights(reference)
        missed = weights @ [domain.n_missed for domain in reference]
        expected = weights @ [domain.expected_misses(p_right).sum() for domain in reference]
        return cls(p_right, (missed + 1) / (expected + 1))

    def counts(self, domain: Domain) -> Floats:
        return domain.expected_counts(self.p_right, self.miss_ratio)

    def counts_per_example(self, domain: Domain) -> Floats:
        return domain.decisions.expected_counts(self.p_right[domain.bins], self.miss_ratio)

    def score(self, domain: Domain) -> float:
        return metrics.score(domain.metric, self.counts(domain))

    def shifted_to(self, score: float, domain: Domain) -> Self:
        """With all odds multiplied by the one factor that comes nearest to giving the domain that score."""
        low, high = -_MAX_SHIFT, _MAX_SHIFT
        for _ in range(_BISECTIONS):
            shift = (low + high) / 2
            weighted = self.p_right * np.exp(shift)
            shifted = type(self)(weighted / (weighted + 1 - self.p_right), self.miss_ratio)
            low, high = (shift, high) if shifted.score(domain) < score else (low, shift)
        return shifted


def platt(reference: Sequence[Domain]) -> Calibration:
    """Platt scaling: a logistic regression on the confidence's log odds, fitted by Newton's method."""
    total, right = _pooled_bins(reference)
    x = np.column_stack([np.ones_like(LOG_ODDS), LOG_ODDS])
    weights = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        p = expit(x @ weights)
        gradient = x.T @ (right - total * p) - _RIDGE * weights
        step = np.linalg.solve((x.T * total * p * (1 - p)) @ x + _RIDGE * np.eye(2), gradient)
        weights += step
        if np.abs(step).max() < 1e-6:
            break
    return Calibration.on(reference, expit(x @ weights))


def threshold(reference: Sequence[Domain]) -> Calibration:
    """Garg et al. (2022): right above a threshold, which gives the reference its true error rate."""
    total, right = _pooled_bins(reference)
    above_threshold = total.cumsum() - (total.sum() - right.sum())
    share = np.divide(above_threshold, total, out=(above_threshold >= 0) * 1.0, where=total > 0)
    return Calibration.on(reference, share.clip(0, 1))


def _equalising_weights(reference: Sequence[Domain]) -> Floats:
    """With these, each domain counts for as much as one of average size."""
    sizes = np.array([max(1, domain.in_bin.sum()) for domain in reference])
    return sizes.mean() / sizes


def _pooled_bins(reference: Sequence[Domain]) -> tuple[Floats, Floats]:
    weights = _equalising_weights(reference)
    total = weights @ [domain.in_bin for domain in reference]
    return total, weights @ [domain.right_in_bin for domain in reference]
