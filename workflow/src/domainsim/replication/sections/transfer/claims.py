"""The claims about the second corpus."""

from math import inf

from domainsim.arrays import Floats
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import R2
from domainsim.replication.evidence.lines import LINEAR, correlation, signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme


def _fits(sample: Sample, weights: str) -> Floats:
    """Return the r² of each single measure, or of each model whose weights are frozen."""
    predicted, accuracy = sample.array(
        "transfer-pairs",
        ["predictor", sample.lead],
        "measure",
        "test_domain",
        "train_domain",
        weights=weights,
    )
    return correlation(predicted, accuracy) ** 2


CLAIMS = [
    Claim(
        "C13",
        "Their advantage is lost on another corpus",
        "On another corpus, a combined model does no better than a single measure.",
        [
            Effect(
                "r² of the best model with frozen weights less that of the best single measure",
                lambda sample: _fits(sample, "frozen").max() - _fits(sample, "single").max(),
                margin=(-inf, 0.022),
                published=0.807 - 0.800,
            )
        ],
        theme=Theme.MEASURES,
        source="3.4.4",
    ),
    Claim(
        "C39",
        "The line appears on a second corpus",
        "On a second corpus, too, accuracy falls with distance along one line.",
        [
            Effect(
                "pooled r² of kl",
                lambda sample: signed_r2(
                    *sample.pairs(["predictor", sample.lead], "transfer-pairs", measure="kl")
                ),
                bound=LINEAR,
                published=0.800,
                scale=R2,
            )
        ],
        theme=Theme.PREDICTING,
        source="3.4.4",
    ),
]
