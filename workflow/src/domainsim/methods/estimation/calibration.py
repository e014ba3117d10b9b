"""Calibrate on the reference domains, and give the counts that a domain is then expected to have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from domainsim.arrays import Floats
from domainsim.methods.estimation.domain import LOG_ODDS, Domain
from domainsim.scoring import calibration, metrics

#: Pulls the slope and the intercept towards 0, which matters only if no decision, or each, is wrong.
_RIDGE = 0.1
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
        """Multiply all odds by the one factor that comes nearest to giving the domain that score."""
        low, high = -_MAX_SHIFT, _MAX_SHIFT
        for _ in range(_BISECTIONS):
            shift = (low + high) / 2
            weighted = self.p_right * np.exp(shift)
            shifted = type(self)(weighted / (weighted + 1 - self.p_right), self.miss_ratio)
            low, high = (shift, high) if shifted.score(domain) < score else (low, shift)
        return shifted


def platt(reference: Sequence[Domain]) -> Calibration:
    return Calibration.on(reference, calibration.platt(_pooled_bins(reference), _RIDGE)(LOG_ODDS))


def threshold(reference: Sequence[Domain]) -> Calibration:
    return Calibration.on(reference, calibration.threshold(_pooled_bins(reference))(LOG_ODDS))


def _equalising_weights(reference: Sequence[Domain]) -> Floats:
    """Return the weights under which each domain counts for as much as one of average size."""
    sizes = np.array([max(1, domain.in_bin.sum()) for domain in reference])
    return sizes.mean() / sizes


def _pooled_bins(reference: Sequence[Domain]) -> calibration.Outcomes:
    weights = _equalising_weights(reference)
    total = weights @ [domain.in_bin for domain in reference]
    return calibration.Outcomes(LOG_ODDS, total, weights @ [domain.right_in_bin for domain in reference])
