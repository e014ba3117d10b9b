"""The estimate for one target: without labels, with those that it has, and whether it can be relied on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags
from domainsim.methods.estimation.belief import Belief
from domainsim.methods.estimation.calibration import Calibration
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.estimator import Guess
from domainsim.methods.estimation.label_checks import fault_in_labels
from domainsim.methods.estimation.labels import LabelEvidence
from domainsim.methods.estimation.reliability import causes_of_doubt
from domainsim.scoring.metrics import GOLD
from domainsim.scoring.predictions import Predictions

#: An interval of more points holds, but no decision should rest on its centre.
_WIDEST = 75


class Assessment(NamedTuple):
    #: It lacks any labels that could not be used.
    target: Domain
    guess: Guess
    #: What is believed before the target's own labels are looked at.
    belief: Belief
    #: Why it is not reliable.
    causes: list[str]
    evidence: LabelEvidence
    #: Per example, whether it has labels that played a part.
    is_labelled: Flags

    def class_shares(self) -> dict[str, float]:
        """Return each class's estimated share of the gold labels or spans. With every label, it is exact."""
        counts = self.target.true_counts if self.is_labelled.all() else self.guess.expectation.counts
        shares = counts[GOLD] / (counts[GOLD].sum() or 1)
        return dict(sorted(zip(self.target.decisions.classes, shares.tolist(), strict=True)))

    def reaches(self, score: float) -> bool:
        """Whether the estimate is at least that. If it is not reliable, the labels alone must show it."""
        if not self.causes:
            return self.evidence.interval().score >= score
        sample = self.evidence.sample
        return 0 < sample.size < sample.population and self.evidence.labels_alone().low >= score


def assess(
    calibration: Calibration,
    predictions: Predictions,
    seed: int,
    correct: Callable[[Guess, Belief], Belief] = lambda _, belief: belief,
) -> Assessment:
    """Assess a target. `correct` may move the label-free belief by what is known from elsewhere."""
    target = Domain("target", predictions.in_order(calibration.classes), calibration.metric, seed)
    guess = calibration.estimator.guess(target)
    belief = correct(guess, calibration.record.belief(guess, guess.score))
    expected = guess.expectation.shifted_to(belief.centre).counts_per_example
    if bad_labels := fault_in_labels(target, expected, bool(calibration.copied_labels)):
        target = Domain("target", target.predictions.with_labels_of(np.arange(0)), target.metric, seed)

    causes = [calibration.wrong_order]
    if (
        not target.predictions.is_labelled.all()
    ):  # else the score is measured, and only misread outputs spoil it
        causes = [bad_labels, calibration.copied_labels, *causes, *causes_of_doubt(target, calibration)]
    found = [cause for cause in causes if cause]
    evidence = LabelEvidence(target, expected, calibration.design_effect, belief, reliable=not found)
    if evidence.interval().width > _WIDEST and not found:
        found.append("the interval is so wide that it says almost nothing")
    return Assessment(target, guess, belief, found, evidence, target.predictions.is_labelled)
