"""How far a label-free estimate may be from the truth.

Errors are measured as angles, arcsin √score. On that scale they are about as large at 95 as at 60, and an
interval cannot leave the range from 0 to 100. At a score of 85, an angle of 0.01 is 0.7 points.

The constants were chosen with `tests/benchmarks/bench_estimate.py`. docs/estimate.md says on which models.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from pydantic import NonNegativeFloat, NonNegativeInt
from scipy.special import stdtrit

from domainsim.arrays import Floats
from domainsim.methods.estimation.estimator import Guess
from domainsim.methods.estimation.stored import Stored

LEVEL = 0.95
#: Now and then a domain is far off, so errors follow Student's t with these degrees of freedom.
_DEGREES_OF_FREEDOM = 8
#: Before any backtest, a new domain is presumed to mislead the estimate by half the model's error rate,
#: within these limits.
_PRESUMED = (0.07, 0.14)
_PRESUMED_FOR_SPANS = (0.09, 0.12)
#: For macro F1 it is multiplied by how much more than a coin's the score's variance is, up to this factor.
#: Where the classes have shifted, its lower limit gets all of that factor.
_MOST_SWAY = 2.5
#: That counts for as much as this many domains of the backtest. Domains that agree may be of one family, so
#: however many there are, this share of the least presumed error remains.
_PRESUMED_DOMAINS = 3
_LEAST_SHARE = 0.8
#: This share of two more signs is added: the methods' disagreement, and how far the estimate lies outside
#: the reference's scores.
_PER_SIGN = 0.4


class Interval(NamedTuple):
    score: float
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def covers(self, score: float) -> bool:
        return self.low <= score <= self.high


def angle_of(score: float) -> float:
    return float(np.arcsin(np.sqrt(np.clip(score / 100, 0, 1))))


def score_of(angle: float) -> float:
    return float(100 * np.sin(np.clip(angle, 0, np.pi / 2)) ** 2)


def variance_as_angle(variance: float, score: float) -> float:
    """Convert a variance in squared points near that score."""
    return variance / max(4 * score * (100 - score), 1)


@dataclass(frozen=True)
class Belief:
    """Student's t distribution around an estimate."""

    centre: float
    #: The two parts of the squared scale, as angles: what the method misses in a new domain whatever its
    #: size, and the chance in the target's own examples.
    bias_variance: float
    noise_variance: float

    @property
    def scale(self) -> float:
        return float(np.sqrt(self.bias_variance + self.noise_variance))

    def interval(self) -> Interval:
        margin = float(stdtrit(_DEGREES_OF_FREEDOM, (1 + LEVEL) / 2)) * self.scale
        angle = angle_of(self.centre)
        return Interval(self.centre, score_of(angle - margin), score_of(angle + margin))

    def density(self, scores: Floats) -> Floats:
        """Return the density at scores between 0 and 100, up to a constant."""
        squares = ((np.arcsin(np.sqrt(scores / 100)) - angle_of(self.centre)) / self.scale) ** 2
        of_angles = (1 + squares / _DEGREES_OF_FREEDOM) ** (-(_DEGREES_OF_FREEDOM + 1) / 2)
        return of_angles / np.sqrt(scores * (100 - scores))


def noise_variance(guess: Guess) -> float:
    """Return the variance, as an angle, that chance gives the true score of the target's examples."""
    return variance_as_angle(guess.expectation.variance, guess.expectation.score)


class TrackRecord(Stored):
    """What the reference shows of the errors to expect."""

    #: The number of domains in the backtest, and the mean squared error beyond chance that it found on
    #: those domains as they are, and with shifted classes.
    n_domains: NonNegativeInt
    squared_error: NonNegativeFloat
    shifted_squared_error: NonNegativeFloat
    #: The range of the domains' scores, and the share of wrong decisions in the mean domain.
    lowest: float
    highest: float
    error_rate: float

    def belief(self, guess: Guess, score: float) -> Belief:
        """Return the belief around `score`, which is that of the guess or of one of its methods."""
        noise = noise_variance(guess)
        target = guess.expectation.domain
        least, most = _PRESUMED_FOR_SPANS if target.metric == "span-f1" else _PRESUMED
        chances = guess.expectation.p_right
        error_rate = max(self.error_rate, 1 - chances.mean() if len(chances) else 1)
        presumed = float(np.clip(error_rate / 2, least, most))
        if target.metric == "macro-f1":  # a rare class makes it sway, by chance and by bias alike
            sway = float(np.clip(4 * len(target) * noise, 1, _MOST_SWAY))
            presumed = max(sway * presumed, least * (1 + (_MOST_SWAY - 1) * guess.shift))
            least *= sway
        seen = np.interp(guess.shift, (0, 1), (self.squared_error, self.shifted_squared_error))
        pooled = np.average([presumed**2, seen], weights=[_PRESUMED_DOMAINS, self.n_domains])
        disagreement = angle_of(max(guess.scores.values())) - angle_of(min(guess.scores.values()))
        outside = angle_of(score) - angle_of(min(max(score, self.lowest), self.highest))
        signs = _PER_SIGN**2 * (disagreement**2 + outside**2)
        return Belief(score, float(max(pooled, (_LEAST_SHARE * least) ** 2) + signs), noise)
