"""Estimates for a series of batches: which differ from the earlier ones, and what their labels teach."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from domainsim.arrays import Ints
from domainsim.methods.estimation.assessment import Assessment, assess
from domainsim.methods.estimation.belief import Belief, angle_of, score_of
from domainsim.methods.estimation.calibration import Calibration
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.estimator import Estimator, Guess
from domainsim.methods.estimation.label_checks import favours_some
from domainsim.methods.estimation.reliability import MIN_EXAMPLES
from domainsim.progress import steps
from domainsim.scoring.predictions import Predictions
from domainsim.seeds import stream

#: The chance that a batch like the earlier ones is flagged.
FALSE_ALARMS = 0.01
#: The noise of an estimate is measured by leaving out each of this many parts of the batch.
_PARTS = 10
#: Of the variance of an estimate's bias, this share is presumed to be each batch's own, not the series'.
_OWN_SHARE = 0.25
_LEAST_VARIANCE = 1e-9
_NUMBER = re.compile(r"\d+")


class Batch(NamedTuple):
    name: str
    assessment: Assessment
    #: The label-free estimate minus that of the earlier unflagged batches, in points. None if there are none.
    change: float | None
    #: "drop" or "rise" if it differs from those batches by more than noise, and else None.
    flag: str | None


class _Reading(NamedTuple):
    """A batch's label-free estimate as an angle, and the variance that one example gives such an estimate."""

    angle: float
    size: int
    example_variance: float


class _Offset(NamedTuple):
    """How far a batch's labels put its score above the label-free estimate, as an angle."""

    angle: float
    variance: float


def in_order(names: Sequence[str]) -> dict[str, Ints]:
    """Return each batch's examples, given each example's batch.

    Names that differ only in one number, or in a date that starts with its year, are sorted by that.
    Any others stay in the order in which they first occur.
    """
    examples: dict[str, list[int]] = {}
    for example, name in enumerate(names):
        examples.setdefault(name, []).append(example)
    order = list(examples)
    numbers = {name: _NUMBER.findall(name) for name in order}
    is_one_pattern = len({_NUMBER.sub("0", name) for name in order}) == 1
    if is_one_pattern and all(len(own) == 1 or len(own[0]) == 4 for own in numbers.values() if own):
        order.sort(key=lambda name: list(map(float, numbers[name])))
    return {name: np.array(examples[name]) for name in order}


def assess_batches(
    calibration: Calibration, predictions: Predictions, batches: dict[str, Ints], seed: int
) -> list[Batch]:
    """Assess each batch in turn, from itself and the earlier ones alone."""
    series = _Series(calibration, seed)
    return [
        series.add(name, predictions.take(batches[name]))
        for name in steps(list(batches), "Estimating batches")
    ]


def assess_whole(
    calibration: Calibration,
    predictions: Predictions,
    parts: Sequence[Ints],
    batches: Sequence[Batch],
    seed: int,
) -> Assessment:
    """Assess all batches together.

    Labels that lie in only some batches are no random sample of the whole. They then move its estimate by as
    much as they moved the mean batch's, and leave its interval as wide as it was.
    """
    is_all_used = sum(one.assessment.is_labelled.sum() for one in batches) == predictions.is_labelled.sum()
    if is_all_used and not favours_some(parts, predictions.is_labelled):
        return assess(calibration, predictions, seed)
    moves = [one.assessment.evidence.interval().score - one.assessment.guess.score for one in batches]
    move = np.average(moves, weights=list(map(len, parts)))

    def correct(_: Guess, belief: Belief) -> Belief:
        return replace(belief, centre=float(np.clip(belief.centre + move, 0, 100)))

    is_labelled = predictions.is_labelled.copy()
    for part, batch in zip(parts, batches, strict=True):
        is_labelled[part] = batch.assessment.is_labelled
    whole = assess(calibration, predictions.with_labels_of(np.arange(0)), seed, correct)
    unused = [] if is_all_used else ["the labels of some batches are suspect, and were not used"]
    return whole._replace(is_labelled=is_labelled, causes=[*unused, *whole.causes])


class _Series:
    def __init__(self, calibration: Calibration, seed: int) -> None:
        self._calibration = calibration
        self._seed = seed
        #: The earlier batches that were not flagged. Those with labels, by the flag that their outputs got.
        self._usual: list[_Reading] = []
        self._offsets: dict[str | None, list[_Offset]] = {}

    def add(self, name: str, predictions: Predictions) -> Batch:
        calibration = self._calibration
        domain = Domain(name, predictions.in_order(calibration.classes), calibration.metric, self._seed)
        reading = _read(calibration.estimator, domain) if len(domain) >= MIN_EXAMPLES else None
        change, flag = _compare(reading, self._usual) if reading and self._usual else (None, None)
        assessment = assess(
            calibration, predictions, self._seed, lambda _, belief: self._corrected(belief, flag)
        )

        sample, belief = assessment.evidence.sample, assessment.belief
        if reading and sample.size:
            offset = _Offset(
                angle_of(sample.score) - reading.angle,
                sample.variance + max(belief.noise_variance, _LEAST_VARIANCE),
            )
            alike = self._offsets.setdefault(flag, [])
            # Labels can show a change that the outputs hide, as when the classes take on new meanings.
            usual = _mean(alike or [offset])
            if news := _flag(offset.angle - usual.angle, offset.variance + usual.variance, np.inf):
                flag = flag or news
                alike.clear()
            alike.append(offset)
        if reading and not flag:
            self._usual.append(reading)
        return Batch(name, assessment, change, flag)

    def _corrected(self, belief: Belief, flag: str | None) -> Belief:
        """Add the bias that the earlier labelled batches share, as in a model of random effects.

        Those with the same flag count fully. Any others may be of another kind of text, and count half.
        The interval does not narrow, since a change can go unflagged.
        """
        offsets = self._offsets.get(flag) or [one for some in self._offsets.values() for one in some]
        if not offsets:
            return belief
        prior = belief.bias_variance
        shared = _mean([_Offset(one.angle, one.variance + _OWN_SHARE * prior) for one in offsets])
        move = shared.angle * prior / (prior + shared.variance) / (1 if flag in self._offsets else 2)
        return Belief(
            score_of(angle_of(belief.centre) + move), prior + (move / 2) ** 2, belief.noise_variance
        )


def _mean(offsets: Sequence[_Offset]) -> _Offset:
    """Return the mean in which each offset counts by its precision."""
    angles, variances = np.array(offsets).T
    return _Offset(float(np.average(angles, weights=1 / variances)), float(1 / np.sum(1 / variances)))


def _read(estimator: Estimator, batch: Domain) -> _Reading:
    """Estimate a batch, and measure that estimate's noise with a jackknife."""
    parts = stream(batch.seed, "jackknife").permutation(len(batch)) % _PARTS
    angles = [angle_of(estimator.guess(batch.take(np.flatnonzero(parts != n))).score) for n in range(_PARTS)]
    variance = (_PARTS - 1) * float(np.var(angles))
    return _Reading(angle_of(estimator.guess(batch).score), len(batch), len(batch) * variance)


def _compare(reading: _Reading, usual: Sequence[_Reading]) -> tuple[float, str | None]:
    """Return the change in points and its flag, by a t test with the noise of all these batches pooled."""
    sizes = [one.size for one in usual]
    baseline = float(np.average([one.angle for one in usual], weights=sizes))
    example_variance = np.mean([one.example_variance for one in (*usual, reading)])
    variance = float(example_variance * (1 / reading.size + 1 / sum(sizes)))
    flag = _flag(reading.angle - baseline, variance, (_PARTS - 1) * (len(usual) + 1))
    return score_of(reading.angle) - score_of(baseline), flag


def _flag(difference: float, variance: float, degrees_of_freedom: float) -> str | None:
    if round(abs(difference), 9) <= stdtrit(degrees_of_freedom, 1 - FALSE_ALARMS / 2) * np.sqrt(variance):
        return None
    return "drop" if difference < 0 else "rise"
