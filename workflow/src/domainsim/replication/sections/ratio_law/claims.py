"""The effects behind the five predictions. `blind_trial` has the rule by which each is met."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from domainsim.arrays import Floats
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import R2
from domainsim.replication.evidence.lines import signed_r2
from domainsim.replication.evidence.ranking import one_ranking, per_target_r2, points_lost
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.sections.ratio_law import law
from domainsim.replication.sections.ratio_law.settings import MEASURES, TAGGERS
from domainsim.replication.study.themes import Theme

GOOD_FIT = 0.75
NEAR_ONE = (0.75, 1.25)
NO_DIFFERENCE = 0.03


def _accuracy(sample: Sample, tagger: str) -> Floats:
    return sample.pairs(f"accuracy_{tagger}", law.TABLE)


def _lead_over_pooled_line(sample: Sample, tagger: str) -> float:
    """The pooled line gets its r² whichever way it runs."""
    pooled = signed_r2(sample.pairs("kl", law.TABLE), _accuracy(sample, tagger))
    return law.fit(sample, tagger) - abs(float(pooled))


def _lead_over_permuted(sample: Sample, tagger: str) -> float:
    return law.fit(sample, tagger) - law.permuted_fit(sample, tagger)


def _points_saved(sample: Sample, tagger: str) -> float:
    accuracy = _accuracy(sample, tagger)
    return points_lost(one_ranking(accuracy), accuracy) - points_lost(sample.pairs("kl", law.TABLE), accuracy)


def _lead_over_unknown_rate(sample: Sample, tagger: str) -> float:
    kl, unknown = per_target_r2(sample.pairs(MEASURES, law.TABLE), _accuracy(sample, tagger))
    return float(kl - unknown)


def _for_each_tagger(description: str, compute: Callable[..., float], **judging: Any) -> list[Effect]:
    return [
        Effect(f"{description}, for {name}", partial(compute, tagger=name), **judging) for name in TAGGERS
    ]


def _over_taggers(description: str, compute: Callable[[Sample, str], float], **judging: Any) -> list[Effect]:
    def mean(sample: Sample) -> float:
        return float(np.mean([compute(sample, tagger) for tagger in TAGGERS]))

    return [Effect(f"{description}, as the mean of {' and '.join(TAGGERS)}", mean, **judging)]


_prediction = partial(Claim, theme=Theme.RATIO_LAW, source="Beyond", in_tally=False)
_FITS = _prediction(
    "H1",
    "The ratio law fits",
    "A target's errors grow, from its own training data to another domain's, as its KL distance does.",
    [
        Effect(
            f"r² of the ratio law, for {tagger}",
            partial(law.fit, tagger=tagger),
            null=partial(law.permuted_fit, tagger=tagger),
            bound=GOOD_FIT,
            scale=R2,
        )
        for tagger in TAGGERS
    ],
)

CLAIMS = [
    _FITS,
    _FITS.control(
        "permuted",
        "The law fits better than with the training domains permuted",
        "Both sides are divided by the target's own values, which could correlate them by itself.",
        *_for_each_tagger("r² of the ratio law less that when permuted", _lead_over_permuted),
    ),
    _prediction(
        "H2",
        "The ratio law fits better than the pooled line",
        "The ratio law fits better than one straight line of accuracy on KL for all targets.",
        _for_each_tagger("r² of the ratio law less that of the pooled line", _lead_over_pooled_line),
    ),
    _prediction(
        "H3",
        "The ratio law's slope is near 1",
        "The line through the logarithms of the two ratios has a slope near 1.",
        _for_each_tagger("slope of the ratio law", law.slope, margin=NEAR_ONE),
    ),
    _prediction(
        "H4",
        "KL chooses better than one ranking for all targets",
        "The nearest domain by KL is a better choice than the one that does best on the other targets.",
        _over_taggers("points of accuracy saved by choosing by kl", _points_saved),
    ),
    _prediction(
        "H5",
        "KL adds nothing to the unknown-token rate",
        "For one target, the share of unknown tokens fits accuracy as well as KL does.",
        _over_taggers(
            "r² per target of kl less that of the unknown-token rate",
            _lead_over_unknown_rate,
            margin=(-NO_DIFFERENCE, NO_DIFFERENCE),
        ),
    ),
]
