"""Combine a label-free estimate with the gold labels of a few of the target's examples."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import xlog1py, xlogy

from domainsim.arrays import Flags, Floats, Ints
from domainsim.methods.estimation.belief import LEVEL, Belief, Interval
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.estimator import Estimator
from domainsim.scoring import metrics
from domainsim.scoring.metrics import GOLD, PREDICTED, RIGHT

_SCORES = np.arange(0.005, 100, 0.01)
#: The chance that the label-free estimate says nothing at all, if it is reliable and if it is not.
#: This is what lets labels overrule it.
_DOUBT = {True: 0.03, False: 0.1}
#: The reference's design effect counts for as much as this many of the target's labels at a score of 50.
_REFERENCE_WEIGHT = 25
_LEAST_DESIGN_EFFECT = 0.005
#: A small sample often lacks the rare rows that would show its true variance. This many labels count half.
_SMALL_SAMPLE = 20


@dataclass(frozen=True)
class Sample:
    """What the labels say by themselves."""

    score: float
    size: int
    population: int
    #: One example's variance, relative to a coin that falls right `score` percent of the time.
    design_effect: float

    @property
    def variance(self) -> float:
        """The variance of `score` as an angle."""
        caution = 1 + _SMALL_SAMPLE / self.size
        return caution * self.design_effect * (1 - self.size / self.population) / (4 * self.size)

    def log_likelihood(self) -> Floats:
        """Return the binomial log likelihood of each score, for as many coins as would be this precise."""
        n_coins = 1 / (4 * self.variance)
        share = self.score / 100
        return n_coins * (xlogy(share, _SCORES / 100) + xlog1py(1 - share, -_SCORES / 100))


class LabelEvidence:
    def __init__(
        self,
        target: Domain,
        expected: Floats,
        design_effect: float,
        prior: Belief,
        reliable: bool,
    ) -> None:
        """`expected` has each example's counts, as the label-free estimate `prior` expects them."""
        self._prior = prior
        self._is_labelled = target.predictions.is_labelled
        density = prior.density(_SCORES)
        self._prior_mass = (1 - _DOUBT[reliable]) * density / density.sum() + _DOUBT[reliable] / len(_SCORES)

        #: Per example, how far it is expected to move the score.
        self._influence = metrics.influence(target.metric, expected, expected.sum(axis=0))
        self.sample = _sample_of(target, expected, self._is_labelled, design_effect)

    def interval(self) -> Interval:
        if not self.sample.size:
            return self._prior.interval()
        return self._posterior(self.sample)

    def labels_alone(self) -> Interval:
        """Return the interval from the labels alone, with a flat prior."""
        return self._posterior(self.sample, flat=True)

    def labels_needed(self, margin: float) -> int:
        """How many more labels bring the interval's expected half width down to `margin`."""
        if self.interval().width <= 2 * margin:
            return 0
        sample = self.sample
        mass = self._posterior_mass(sample, flat=False) if sample.size else self._prior_mass
        plausible = _SCORES[np.searchsorted(mass.cumsum(), np.arange(0.05, 1, 0.1))]

        def is_enough(size: int) -> bool:
            samples = [Sample(score, size, sample.population, sample.design_effect) for score in plausible]
            return bool(np.mean([self._posterior(one).width for one in samples]) <= 2 * margin)

        return 1 + bisect_left(range(sample.size + 1, sample.population), True, key=is_enough)

    def draw(self, size: int, among: Flags, random: np.random.Generator) -> Ints:
        """Unlabelled examples, evenly spaced from the easiest to the hardest, from a random start.

        Each has the same chance, so the sample needs no weights. They are shuffled, so one may stop early.
        """
        unlabelled = random.permutation(np.flatnonzero(among))
        ordered = unlabelled[np.argsort(self._influence[unlabelled].round(12), kind="stable")]
        size = min(size, len(ordered))
        places = (np.arange(size) + random.random()) * len(ordered) / max(1, size)
        return random.permutation(ordered[places.astype(np.int64)])

    def _posterior_mass(self, sample: Sample, flat: bool) -> Floats:
        log_likelihood = sample.log_likelihood()
        mass = np.exp(log_likelihood - log_likelihood.max()) * (1 if flat else self._prior_mass)
        return mass / mass.sum()

    def _posterior(self, sample: Sample, flat: bool = False) -> Interval:
        if sample.size == sample.population:
            return Interval(sample.score, sample.score, sample.score)
        cumulative = self._posterior_mass(sample, flat).cumsum()
        quantiles = [0.5, (1 - LEVEL) / 2, (1 + LEVEL) / 2]
        return Interval(*_SCORES[np.searchsorted(cumulative, quantiles)].tolist())


def _sample_of(target: Domain, expected: Floats, is_labelled: Flags, usual: float) -> Sample:
    """The difference estimator: the expected counts, corrected by their errors where there are labels."""
    size = int(is_labelled.sum())
    total = expected.sum(axis=0)
    if size in (0, len(target)):
        score = target.score if size else metrics.score(target.metric, total)
        return Sample(score, size, len(target), usual)

    surprises = target.decisions.true_counts()[is_labelled] - expected[is_labelled]
    # Long sentences hold more surprises, so the correction is scaled up by length and not by number.
    lengths = expected[:, PREDICTED].sum(axis=1) + 1
    total += surprises.sum(axis=0) * lengths.sum() / lengths[is_labelled].sum()
    total[RIGHT] = total[RIGHT].clip(0, total[PREDICTED])
    total[GOLD] = total[GOLD].clip(total[RIGHT])
    score = metrics.score(target.metric, total)

    residuals = len(target) * metrics.influence(target.metric, surprises, total)
    residuals -= residuals.sum() * lengths[is_labelled] / lengths[is_labelled].sum()
    # Near 0 and 100 a sample has too few errors, or successes, to tell its own variance.
    coin = score * (100 - score) / 50**2
    squares = np.sum(residuals**2) / 50**2 + _REFERENCE_WEIGHT * usual
    design_effect = squares / ((size - 1) * coin + _REFERENCE_WEIGHT)
    return Sample(score, size, len(target), max(_LEAST_DESIGN_EFFECT, float(design_effect)))


def usual_design_effect(reference: Sequence[Domain], estimator: Estimator) -> float:
    """Measure `Sample.design_effect` on the reference, where every example has its label."""
    variance = coin = 0.0
    for domain in reference:
        expected = estimator.guess(domain).expectation.shifted_to(domain.score).counts_per_example
        surprises = domain.decisions.true_counts() - expected
        variance += np.var(len(domain) * metrics.influence(domain.metric, surprises, domain.true_counts))
        coin += domain.score * (100 - domain.score)
    return max(_LEAST_DESIGN_EFFECT, float(variance / coin)) if coin else 1.0
