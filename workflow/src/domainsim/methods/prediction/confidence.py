"""Two estimates from the tagger's confidence alone, calibrated on held-out source text."""

import numpy as np
from scipy.special import expit

from domainsim.arrays import Flags, Floats
from domainsim.stats.logistic import fit_logistic


def log_odds(confidences: Floats) -> Floats:
    """log(c / (1 − c)). It is clipped, because a confidence of 0 or 1 would give infinity."""
    clipped = confidences.clip(0.02, 0.9999)
    return np.log(clipped / (1 - clipped))


def thresholded_confidence(source: Floats, correct: Flags, target: Floats) -> float:
    """Garg et al. (2022): the share of the target above the threshold that gives the source's accuracy.

    Many tokens have the same confidence, so those at the threshold count for the share that the source needs.
    """
    threshold = np.quantile(source, 1 - correct.mean(), method="inverted_cdf")
    share_of_ties = (correct.mean() - np.mean(source > threshold)) / np.mean(source == threshold)
    return 100 * float(np.mean(target > threshold) + share_of_ties * np.mean(target == threshold))


def calibrated_confidence(source: Floats, correct: Flags, target: Floats) -> float:
    """The mean confidence after Platt scaling."""

    def with_intercept(confidences: Floats) -> Floats:
        return np.column_stack([np.ones(len(confidences)), log_odds(confidences)])

    weights, _ = fit_logistic([with_intercept(source)], [correct])
    return 100 * float(expit(with_intercept(target) @ weights).mean())
