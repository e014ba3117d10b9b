"""The claims about self-training. Arrays are training × unlabelled × test domain."""

from dataclasses import replace
from functools import partial
from math import inf

import numpy as np

from domainsim.arrays import Flags, Floats
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.measures.compared import RENYI_ALPHAS_BELOW_1
from domainsim.methods.selftraining import expects_gain
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import MEAN_R2, PERCENT, R2, R
from domainsim.replication.evidence.lines import LINEAR, LOW, PER_TARGET, correlation, moments, signed_r2
from domainsim.replication.evidence.sample import MissingError, Sample
from domainsim.replication.sections.selftraining.triples import SIGNIFICANT, THRESHOLDS
from domainsim.replication.study.columns import TRIPLE
from domainsim.replication.study.themes import Theme

_RENYI = [f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1 if alpha >= 0.1]
_TRIPLES = (-3, -2, -1)


def _triples(sample: Sample, *columns: str) -> Floats:
    return sample.array("triples", columns, *TRIPLE)


def _gains(sample: Sample) -> Floats:
    """Return 1 for a gain and 0 for none, to score advice against."""
    if not np.nansum(_triples(sample.without(None, "domain"), "gain")):
        raise MissingError("Self-training gains in no triple, so advice on when it gains cannot be scored.")
    return _triples(sample, "gain")


def _line_per_pair(sample: Sample, distance: str, accuracy: str) -> float:
    """Return the signed r² of a line for each training and test domain, through the unlabelled ones.

    With five domains less one, such a line has two points and always fits. The mean r therefore weighs each
    line by the spread of its points.
    """
    xy, xx, yy = moments(_triples(sample, distance), _triples(sample, accuracy), axis=-2)
    r = xy.sum() / np.sqrt(xx * yy).sum()
    return float(-r * abs(r))


def _line_per_training_domain(sample: Sample) -> float:
    distance, accuracy = sample.pairs(["d1", "base_accuracy"], "triples")
    return float(signed_r2(distance, accuracy, axis=0).mean())


def _advice(sample: Sample, *measures: str, threshold: Floats | float = 1) -> Flags:
    """Return for each measure, or for each threshold, whether a gain is expected."""
    distances = sample.array("selftraining-pairs", measures, "train_domain", "test_domain")
    advice: Flags = expects_gain(distances[:, :, None, :], distances[:, None, :, :], threshold)
    return advice


def _f1(advice: Flags | bool, gains: Floats) -> Floats:
    """`gains` is 1 or 0, and NaN for a triple that does not count."""
    advised = advice & ~np.isnan(gains)
    f1: Floats = (
        200
        * np.sum(advised & (gains == 1), _TRIPLES)
        / np.maximum(advised.sum(_TRIPLES) + np.nansum(gains), 1)
    )
    return f1


def _scores(sample: Sample, *measures: str) -> Floats:
    return _f1(_advice(sample, *measures), _gains(sample))


def _over_always(sample: Sample, measure: str) -> float:
    """Return the F1 of a measure's advice less that of always expecting a gain."""
    return float((_scores(sample, measure) - _f1(True, _triples(sample, "gain")))[0])


def _lift(sample: Sample) -> float:
    """Return the rate of gains where one is expected over the rate in all triples; 1 if there are none."""
    gains = _gains(sample)
    advised = _advice(sample, DEFAULT_MEASURE) & ~np.isnan(gains)
    return float(gains[advised].sum() / advised.sum() / np.nanmean(gains)) if np.nansum(gains) else 1.0


def _advice_against_fit(sample: Sample) -> float:
    fits = signed_r2(sample.pairs(_RENYI), sample.pairs("accuracy_mbt"), PER_TARGET).mean(axis=-1)
    return float(correlation(fits, _scores(sample, *_RENYI), axis=-1))


def _advice_by_threshold(sample: Sample) -> Flags:
    return _advice(sample, DEFAULT_MEASURE, threshold=THRESHOLDS[:, None, None, None])


def _threshold_gain(sample: Sample, rivals: Flags) -> float:
    """Return the best F1 with a threshold over 1, less the best with one of the rival thresholds."""
    f1 = _f1(_advice_by_threshold(sample), _gains(sample))
    return float(f1[THRESHOLDS > 1].max() - f1[rivals].max())


def _held_out_threshold_gain(sample: Sample) -> float:
    """Choose each test domain's threshold, of 1 or more, on the triples in which it plays no part."""
    (gains,) = _gains(sample)
    advice = _advice_by_threshold(sample)[THRESHOLDS >= 1]
    held_out = np.empty(gains.shape, bool)
    for domain in range(len(gains)):
        others = np.where((np.indices(gains.shape) == domain).any(axis=0), np.nan, gains)
        held_out[..., domain] = advice[_f1(advice, others).argmax(), ..., domain]
    return float(_f1(held_out, gains) - _f1(advice[0], gains))


def _side(sample: Sample, sign: int, with_d1: bool = False) -> float:
    """Return the signed r² of accuracy with the indicator's size, or with 1/d1, on one side of 0."""
    indicator, d1, accuracy = _triples(sample, "indicator", "d1", "accuracy")
    size = np.where(sign * indicator > 0, 1 / d1 if with_d1 else np.abs(indicator), np.nan)
    return float(signed_r2(-size, accuracy, _TRIPLES))


def _over_d1(sample: Sample, sign: int) -> float:
    return _side(sample, sign) - abs(_side(sample, sign, with_d1=True))


def _significant_gains(sample: Sample) -> float:
    gains, p = _triples(sample, "gain", "p")
    return float(100 * np.nanmean(gains * (p < SIGNIFICANT)))


_GOLD = Claim(
    "C30",
    "The line survives added gold data, less so self-labelled",
    "With gold data added the line remains, and d3 can replace d4; with self-labelled data it is weaker.",
    [
        *(
            Effect(
                f"r² of {distance} with gold labels",
                partial(_line_per_pair, distance=distance, accuracy="gold_accuracy"),
                bound=LINEAR,
                published=published,
                scale=MEAN_R2,
            )
            for distance, published in {"d3": 0.960, "d4": 0.967}.items()
        ),
        Effect(
            "r² of d4 with gold labels less that with the tagger's own",
            lambda sample: (
                _line_per_pair(sample, "d4", "gold_accuracy") - _line_per_pair(sample, "d4", "accuracy")
            ),
            bound=0.165,
            published=0.967 - 0.637,
        ),
    ],
    theme=Theme.SELF_TRAINING,
    source="4.4.2",
)
_SELDOM = Claim(
    "C31",
    "Self-training usually brings no gain",
    "More often than not, self-training brings no gain.",
    [
        Effect(
            "share of triples without a gain (%)",
            lambda sample: 100 - 100 * np.nanmean(_triples(sample, "gain")),
            null=50,
            published=100 * (504 - 128) / 504,
            scale=PERCENT,
        )
    ],
    theme=Theme.SELF_TRAINING,
    source="4.4.3, poster",
)
_LIFT = Effect(
    "rate of gains where renyi:0.99 expects one, over the base rate",
    _lift,
    null=1,
    bound=1.36,
    published=43.65 / 25.40,
)
_ADVICE = Claim(
    "C32",
    "Nearer unlabelled text helps more often",
    "Self-training gains more often if the unlabelled corpus is nearer to the test corpus than "
    "the training corpus is.",
    [
        _LIFT,
        Effect(
            "F1 of renyi:0.99 less that of always expecting a gain",
            partial(_over_always, measure=DEFAULT_MEASURE),
            published=57.89 - 40.51,
        ),
    ],
    theme=Theme.SELF_TRAINING,
    source="4.4.3, poster",
)
_THRESHOLD = Claim(
    "C34",
    "The advice is best with a threshold over 1",
    "The indicator works best with a threshold K over 1.",
    [
        Effect(
            "F1 at the best K over 1 less that at K = 1",
            partial(_threshold_gain, rivals=THRESHOLDS == 1),
            bound=2.6,
            published=63.04 - 57.89,
        ),
        Effect(
            "F1 at the best K over 1 less that at the best K up to 1",
            partial(_threshold_gain, rivals=THRESHOLDS <= 1),
        ),
    ],
    theme=Theme.SELF_TRAINING,
    source="4.4.3",
)
_INDICATOR = Claim(
    "C35",
    "The indicator follows the accuracy reached",
    "The indicator's size follows the accuracy after self-training, most clearly where it is positive.",
    [
        Effect(
            "r² of the indicator where it is positive",
            partial(_side, sign=1),
            bound=LOW,
            published=0.689,
            scale=R2,
        ),
        Effect(
            "r² of the indicator where it is negative",
            partial(_side, sign=-1),
            bound=LOW,
            published=0.498,
            scale=R2,
        ),
        Effect(
            "r² on the positive side less that on the negative",
            lambda sample: _side(sample, 1) - abs(_side(sample, -1)),
            published=0.689 - 0.498,
        ),
    ],
    theme=Theme.SELF_TRAINING,
    source="4.4.3",
)

CLAIMS = [
    _GOLD,
    _GOLD.control(
        "figure-4.7",
        "One training domain's accuracy falls along a line",
        "The claim leaves out the section's starting point, the line of Figure 4.7.",
        Effect(
            "r² of renyi:0.99, with a line for each training domain",
            _line_per_training_domain,
            bound=LINEAR,
            published=0.890,
            scale=MEAN_R2,
        ),
    ),
    _SELDOM,
    _SELDOM.control(
        "mean-change",
        "On average, self-training loses accuracy",
        "A count of gains takes no account of their size.",
        Effect(
            "points of accuracy that self-training loses",
            lambda sample: np.nanmean(np.subtract(*_triples(sample, "base_accuracy", "accuracy"))),
        ),
    ),
    _SELDOM.control(
        "significant",
        "Some of its gains are more than chance",
        "Noise alone would give a gain in half of the triples.",
        Effect(
            "share of triples with a significant gain (%)",
            _significant_gains,
            null=100 * SIGNIFICANT / 2,
            scale=PERCENT,
        ),
    ),
    _ADVICE,
    _ADVICE.control(
        "lift",
        "Gains are more frequent where they are expected",
        "Where most triples gain, even a perfect adviser cannot reach the bound.",
        replace(_LIFT, bound=None),
    ),
    Claim(
        "C33",
        "Measures that fit better also advise better",
        "The better a measure predicts accuracy, the better it predicts a gain; overlap does neither.",
        [
            Effect(
                "correlation, over Rényi's α, of F1 with the r² per target",
                _advice_against_fit,
                bound=0.48,
                published=0.951,
                scale=R,
            ),
            Effect(
                "F1 of overlap less that of always expecting a gain",
                partial(_over_always, measure="overlap"),
                margin=(-inf, 0),
                published=30.53 - 40.51,
            ),
        ],
        theme=Theme.SELF_TRAINING,
        source="4.4.3, poster",
    ),
    _THRESHOLD,
    _THRESHOLD.control(
        "held-out",
        "A threshold chosen on other domains also helps",
        "The claim tunes K and judges it on the same triples.",
        Effect(
            "F1 with K chosen without the test domain, less that at K = 1",
            _held_out_threshold_gain,
            bound=2.6,
        ),
    ),
    _INDICATOR,
    _INDICATOR.control(
        "fairer",
        "The indicator says more than the training distance alone",
        "Self-training barely moves accuracy, so anything that shrinks with d1 follows it.",
        Effect("r² of the indicator less that of 1/d1, on the positive side", partial(_over_d1, sign=1)),
        Effect("r² of the indicator less that of 1/d1, on the negative side", partial(_over_d1, sign=-1)),
    ),
    Claim(
        "C36",
        "Skew advises better at low α",
        "Skew foresees a gain better when the test corpus weighs less in it.",
        [
            Effect(
                "F1 of skew:0.25 less that of skew:0.99",
                lambda sample: np.subtract(*_scores(sample, "skew:0.25", "skew:0.99")),
                bound=4.9,
                published=42.94 - 33.13,
            )
        ],
        theme=Theme.SELF_TRAINING,
        source="poster",
    ),
]
