"""The label-free methods, fitted on labelled domains, and the fixed rule that weighs them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from pydantic import PositiveFloat

from domainsim.arrays import Floats
from domainsim.methods.estimation.class_shift import ClassShift
from domainsim.methods.estimation.domain import LOG_ODDS, Domain
from domainsim.methods.estimation.expectation import Expectation
from domainsim.methods.estimation.stored import Stored
from domainsim.scoring.calibration import Outcomes, Platt, Threshold, platt, threshold
from domainsim.scoring.decisions import other_classes

CALIBRATED = "calibrated-confidence"
THRESHOLDED = "thresholded-confidence"
CLASS_SHIFT = "class-shift"
DESCRIPTIONS = {
    CALIBRATED: "calibrated confidence",
    THRESHOLDED: "thresholded confidence",
    CLASS_SHIFT: "confidence corrected for the classes' shares",
}
#: Pulls the slope and the intercept towards 0, which matters only if no decision, or each, is wrong.
_RIDGE = 0.1
#: Between these values of `ClassShift.distance`, the correction goes from none of the weight to all of it.
#: A new domain alone often makes the shares seem to move by the first.
_SHIFTS = (0.1, 0.3)


class Guess(NamedTuple):
    """A label-free estimate."""

    #: Each method's score, and its share in the estimate. One without a share still shows disagreement.
    scores: dict[str, float]
    weights: dict[str, float]
    #: The best chances for single decisions. Their score is near the estimate, but need not equal it.
    expectation: Expectation
    #: From 0 to 1: how clearly the classes' shares differ from the reference's.
    shift: float = 0

    @property
    def score(self) -> float:
        return min(100.0, sum(self.weights[method] * score for method, score in self.scores.items()))

    @property
    def method(self) -> str:
        return max(self.weights, key=self.weights.__getitem__)


class Estimator(Stored):
    calibrated: Platt
    thresholded: Threshold
    #: `Expectation.miss_ratio` under each of the two.
    miss_ratios: tuple[PositiveFloat, PositiveFloat]
    #: Only a classifier of whole texts has this.
    class_shift: ClassShift | None

    @classmethod
    def fit(cls, reference: Sequence[Domain]) -> Self:
        """Fit so that each domain counts for as much as one of average size."""
        sizes = np.array([max(1, domain.in_bin.sum()) for domain in reference])
        weights = sizes.mean() / sizes
        total, right = np.tensordot(weights, [(one.in_bin, one.right_in_bin) for one in reference], 1)
        outcomes = Outcomes(LOG_ODDS, total, right)
        calibrated, thresholded = platt(outcomes, _RIDGE), threshold(outcomes)
        has_spans = reference[0].metric == "span-f1"

        def miss_ratio(curve: Platt | Threshold) -> float:
            if not has_spans:
                return 1
            missed = weights @ [domain.n_missed for domain in reference]
            expected = weights @ [_expectation(curve, domain).misses.sum() for domain in reference]
            return float((missed + 1) / (expected + 1))

        return cls(
            calibrated=calibrated,
            thresholded=thresholded,
            miss_ratios=(miss_ratio(calibrated), miss_ratio(thresholded)),
            class_shift=None if reference[0].predictions.is_per_token else ClassShift.fit(reference),
        )

    def guess(self, target: Domain) -> Guess:
        expectation = _expectation(self.calibrated, target, self.miss_ratios[0])
        scores = {
            CALIBRATED: expectation.score,
            THRESHOLDED: _expectation(self.thresholded, target, self.miss_ratios[1]).score,
        }
        if not self.class_shift:
            # On spans, calibrated confidence sees too little of a fall to earn any weight.
            weight = 1.0 if target.metric == "span-f1" else 0.5
            return Guess(scores, {CALIBRATED: 1 - weight, THRESHOLDED: weight}, expectation)

        probs = self.class_shift.corrected(target.predictions.probs)
        scores[CLASS_SHIFT] = _from_probabilities(probs, target).score
        shift = float(np.interp(self.class_shift.distance(probs.mean(axis=0)), _SHIFTS, (0, 1)))
        # Macro F1 needs each class's own rate of errors, which confidence alone does not give.
        weight = 1.0 if target.metric == "macro-f1" else shift
        weights = {CALIBRATED: 1 - weight, THRESHOLDED: 0.0, CLASS_SHIFT: weight}
        mixed = weight * probs + (1 - weight) * _probabilities(expectation)
        return Guess(scores, weights, _from_probabilities(mixed, target), shift)


def _expectation(curve: Platt | Threshold, domain: Domain, miss_ratio: float = 1) -> Expectation:
    return Expectation(domain, curve(LOG_ODDS)[domain.bins], domain.decisions.instead, miss_ratio)


def _from_probabilities(probs: Floats, domain: Domain) -> Expectation:
    """Take each class's probability for its chance of being the gold label."""
    chosen = domain.decisions.chosen
    return Expectation(domain, probs[np.arange(len(probs)), chosen].clip(0, 1), other_classes(probs, chosen))


def _probabilities(expectation: Expectation) -> Floats:
    """Return each class's chance of being the gold label."""
    probs = (1 - expectation.p_right)[:, None] * expectation.instead
    probs[np.arange(len(probs)), expectation.domain.decisions.chosen] = expectation.p_right
    return probs
