"""The methods among which the backtest chooses."""

from collections.abc import Callable, Sequence
from functools import partial
from math import nan

import numpy as np

from domainsim.methods.estimation.calibration import platt, threshold
from domainsim.methods.estimation.distances import MEASURES, Distances
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.transport import Transport
from domainsim.stats.regression import prediction_interval

#: From labelled domains to a function that gives a target's score, or NaN if the method does not apply.
Method = Callable[[Sequence[Domain]], Callable[[Domain], float]]

MEAN = "mean"
_CALIBRATED = "calibrated-confidence"
_THRESHOLDED = "thresholded-confidence"
#: These share the weight if there are too few domains to choose. Neither presumes the target's class mix.
WITHOUT_BACKTEST = (_CALIBRATED, _THRESHOLDED)
DESCRIPTIONS = {
    MEAN: "the mean of the reference",
    _CALIBRATED: "calibrated confidence",
    _THRESHOLDED: "thresholded confidence",
    "optimal-transport": "optimal transport",
    "confidence-line": "a line on confidence",
    "kl-line": "a line on the KL divergence",
    "js-line": "a line on the Jensen-Shannon divergence",
}
#: Methods that ignore the outputs on the target need more evidence. For all others the weight is 1.
PRIOR_WEIGHTS = dict.fromkeys([MEAN, "kl-line", "js-line"], 0.1)


def candidates(distances: Distances) -> dict[str, Method]:
    transport = Transport()
    return {
        MEAN: _mean,
        _CALIBRATED: lambda reference: platt(reference).score,
        _THRESHOLDED: lambda reference: threshold(reference).score,
        "optimal-transport": lambda reference: partial(transport.score, reference),
        "confidence-line": lambda reference: _line(reference, lambda domain: domain.own_score),
        **{f"{measure}-line": partial(_distance_line, distances, measure) for measure in MEASURES},
    }


def _mean(reference: Sequence[Domain]) -> Callable[[Domain], float]:
    mean = float(np.mean([domain.score for domain in reference]))
    return lambda _: mean


def _line(reference: Sequence[Domain], clue: Callable[[Domain], float]) -> Callable[[Domain], float]:
    """Fit a line from one number per domain to its score. With too few domains, it gives NaN."""
    x, y = np.array([clue(domain) for domain in reference]), np.array([domain.score for domain in reference])
    return lambda target: float(prediction_interval(x, y, np.array([clue(target)])).predicted[0].clip(0, 100))


def _distance_line(
    distances: Distances, measure: str, reference: Sequence[Domain]
) -> Callable[[Domain], float]:
    """The model's training text is not at hand, so the domain on which it does best stands in for that."""
    with_text = sorted((domain for domain in reference if domain.words), key=lambda domain: -domain.score)

    def distance(domain: Domain) -> float:
        return distances.between(domain, with_text[0], measure) if domain.words and with_text else nan

    return _line(with_text[1:], distance)
