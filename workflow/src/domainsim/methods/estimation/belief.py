"""How far a label-free estimate may be from the truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from domainsim.arrays import Floats
from domainsim.methods.estimation.domain import Domain

LEVEL = 0.95
#: Before any backtest, a method is presumed to have missed this many domains by this many points.
_PRIOR_DOMAINS = 3
_PRIOR_ERROR = 4.0


class Interval(NamedTuple):
    score: float
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def covers(self, score: float) -> bool:
        return self.low <= score <= self.high


@dataclass(frozen=True)
class Belief:
    """Student's t distribution around an estimate."""

    centre: float
    scale: float
    degrees_of_freedom: float

    def interval(self) -> Interval:
        margin = float(stdtrit(self.degrees_of_freedom, (1 + LEVEL) / 2)) * self.scale
        return Interval(self.centre, max(0.0, self.centre - margin), min(100.0, self.centre + margin))

    def density(self, scores: Floats) -> Floats:
        """Return the density at each score, up to a constant factor."""
        squares = ((scores - self.centre) / self.scale) ** 2
        return (1 + squares / self.degrees_of_freedom) ** (-(self.degrees_of_freedom + 1) / 2)


def belief_from(estimate: float, errors: Floats, reference: Sequence[Domain], target: Domain) -> Belief:
    """Spread an estimate by the `errors` that the same procedure made on domains that were left out."""
    n_errors = _PRIOR_DOMAINS + len(errors)
    variance = (_PRIOR_DOMAINS * _PRIOR_ERROR**2 + np.sum(errors**2)) / n_errors

    # The errors hold the sampling noise of the reference's domains. A smaller target has more of it.
    extra_noise = np.mean([one.sampling_variance * (len(one) / len(target) - 1) for one in reference])
    # An estimate outside the reference's scores is an extrapolation, and the more so the fewer those are.
    scores = [domain.score for domain in reference]
    beyond = max(0, min(scores) - estimate, estimate - max(scores)) / len(reference)
    return Belief(estimate, float(np.sqrt(variance + max(0.0, float(extra_noise)) + beyond**2)), n_errors)
