"""The claims about the order of a word's tags."""

import numpy as np

from domainsim.arrays import Floats
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import MEAN_R2, R2
from domainsim.replication.evidence.lines import LINEAR, PER_TARGET, signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.sections.conditional.settings import ONE_TAG_IS_ONE
from domainsim.replication.study.themes import Theme


def _per_target(sample: Sample, predictor: str) -> Floats:
    """Return each test domain's r², with a minus sign if accuracy falls as the predictor rises."""
    values, accuracy = sample.pairs([predictor, "accuracy"], "conditional-pairs", judged=1)
    return signed_r2(-values, accuracy, PER_TARGET)


def _effects(tau: str) -> list[Effect]:
    return [
        Effect(
            "r² per target of summed τb",
            lambda sample: _per_target(sample, tau).mean(),
            bound=LINEAR,
            published=0.972,
            scale=MEAN_R2,
        ),
        Effect(
            "r² per target of summed τb less that of conditional kl",
            lambda sample: np.mean(_per_target(sample, tau) - np.abs(_per_target(sample, "conditional kl"))),
            bound=0.28,
            published=0.972 - 0.406,
        ),
    ]


def _fit_over_words(sample: Sample) -> float:
    """Return the signed r² of Figure 3.12, from each source's sums over its words."""
    sums = sample.array("conditional-words", ["words", "x", "y", "xx", "yy", "xy"], "train_domain").sum(
        axis=1
    )
    x, y, xx, yy, xy = sums[1:] / sums[0]
    r = (xy - x * y) / np.sqrt((xx - x * x) * (yy - y * y))
    return float(r * abs(r))


_TAG_ORDER = Claim(
    "C20",
    "The order of a word's tags predicts accuracy",
    "Accuracy follows whether a word's tags keep their order, more than how their probabilities diverge.",
    _effects("summed tau_b"),
    theme=Theme.BEYOND_WORDS,
    source="3.6",
)

CLAIMS = [
    _TAG_ORDER,
    _TAG_ORDER.control(
        "fairer",
        "The same, if a word with one tag counts as agreeing",
        "τb is undefined for most shared words, and the default counts their perfect agreement as 0.",
        *_effects(ONE_TAG_IS_ONE),
    ),
    Claim(
        "C40",
        "A word whose tags keep their order is tagged better",
        "Word by word, accuracy rises with how well the order of the word's tags agrees with training.",
        [
            Effect(
                "r² of τb over the words of one test domain",
                _fit_over_words,
                bound=0.34,
                published=0.684,
                scale=R2,
            )
        ],
        theme=Theme.BEYOND_WORDS,
        source="3.6",
    ),
]
