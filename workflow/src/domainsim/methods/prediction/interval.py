"""The 95% interval around an estimated accuracy, which grows with the distance from the calibration text.

Errors are measured as angles, arcsin √accuracy. On that scale they are about as large at 98% as at 70%, and
an interval cannot leave the range from 0 to 100%. At an accuracy of 85%, an angle of 0.01 is 0.7 points.

The constants were chosen on the development corpora of `tests/benchmarks/bench_predict.py`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from domainsim.arrays import Floats, Ints
from domainsim.methods.prediction.clues import Observed

#: The standard deviation by which a new domain lowers accuracy unnoticed, even if it looks no different.
NEW_DOMAIN = 0.04
#: It is larger where most tokens have one tag, as with named entities, whose names and rules vary more.
NEW_DOMAIN_OF_ENTITIES = 0.07
#: No part of speech has this share of the tokens, but the tag for "no entity" has.
_DOMINANT = 0.55
#: What each unit of distance adds to the standard deviation.
PER_DISTANCE = 0.2
#: Text of another domain is seldom easier than the training corpus's own. Upwards, both count for this share.
_UPWARDS = 0.25
_QUANTILE = float(ndtri(0.975))


class Scored(NamedTuple):
    """A text, and for each of its tokens the estimated chance that it is tagged right."""

    observed: Observed
    chances: Floats


class Uncertainty:
    """How far off estimates are, learned from groups of calibration text and their true accuracies.

    Each group's chances must come from a model that was fitted without it.
    """

    def __init__(self, groups: Sequence[Scored], accuracies: Sequence[float], by_domain: bool) -> None:
        estimates = [group.chances.mean() for group in groups]
        squared_error = float(np.mean((_angle(np.array(estimates)) - _angle(np.array(accuracies))) ** 2))
        if by_domain:
            sampling_variance = float(np.mean([_sampling_variance(group) for group in groups]))
            between_domains = np.sqrt(max(squared_error - sampling_variance, 0.0))
            #: The margin that the labelled domains' own errors call for.
            self._seen_margin = float(stdtrit(len(groups), 0.975) * between_domains)
            self._model_variance = 0.0  # it is part of the variance between domains
            self._upwards = 1.0  # the target may well be easier than other domains
        else:
            self._seen_margin = 0.0
            self._model_variance = squared_error / len(groups)
            self._upwards = _UPWARDS

        self.most_unknown = max(float(group.observed.unknown.mean()) for group in groups)
        tag_counts = [_tag_counts(group.observed) for group in groups]
        self._tag_counts = np.sum(tag_counts, axis=0)
        self._most_tag_shift = max(_variation(counts, self._tag_counts - counts) for counts in tag_counts)

    def distance(self, target: Observed) -> float:
        """How far the target exceeds every group in its share of unknown tokens, plus in its mix of tags."""
        more_unknown = float(target.unknown.mean()) - self.most_unknown
        more_tag_shift = _variation(_tag_counts(target), self._tag_counts) - self._most_tag_shift
        return max(more_unknown, 0) + max(more_tag_shift, 0)

    def interval(self, target: Scored) -> tuple[float, float]:
        """Return the lowest and the highest plausible accuracy, from 0 to 1."""
        noise = _sampling_variance(target) + self._model_variance
        growth = PER_DISTANCE * self.distance(target.observed)
        has_entities = self._tag_counts.max() >= _DOMINANT * self._tag_counts.sum()
        new_domain = NEW_DOMAIN_OF_ENTITIES if has_entities else NEW_DOMAIN

        def margin(share: float) -> float:
            # A few domains that agree may share conventions that the target does not, so they only widen it.
            bias = max(self._seen_margin, _QUANTILE * share * new_domain) + _QUANTILE * share * growth
            return float(np.hypot(_QUANTILE * np.sqrt(noise), bias))

        centre = _angle(target.chances.mean())
        return _accuracy(centre - margin(1)), _accuracy(centre + margin(self._upwards))


def _angle(accuracy: Floats) -> Floats:
    return np.arcsin(np.sqrt(accuracy))


def _accuracy(angle: Floats) -> float:
    return float(np.sin(np.clip(angle, 0, np.pi / 2)) ** 2)


def _sampling_variance(text: Scored) -> float:
    """The variance of a text's accuracy, as an angle, if each chance were exact.

    All tokens of one unknown word tend to go wrong together, so their deviations add up before squaring.
    It is never under that of independent tokens, which keeps a tiny text's interval wide.
    """
    n_tokens = len(text.chances)
    variances = text.chances * (1 - text.chances)
    per_unknown_word = np.bincount(text.observed.predicted.words, np.sqrt(variances) * text.observed.unknown)
    of_accuracy = (variances.sum() + np.sum(per_unknown_word**2)) / n_tokens**2
    accuracy = np.clip(text.chances.mean(), 1e-6, 1 - 1e-6)
    return float(max(of_accuracy / (4 * accuracy * (1 - accuracy)), 1 / (4 * n_tokens)))


def _tag_counts(text: Observed) -> Ints:
    return np.bincount(text.predicted.require_tags("prediction"), minlength=len(text.predicted.tagset))


def _variation(counts: Ints, other_counts: Ints) -> float:
    """The total variation distance: the share of tokens that must change tag to make the mixes equal."""
    return float(np.abs(counts / counts.sum() - other_counts / other_counts.sum()).sum() / 2)
