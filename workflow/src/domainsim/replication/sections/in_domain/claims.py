"""The claims about training and testing within one domain."""

from math import inf

import numpy as np

from domainsim.arrays import Floats
from domainsim.measures.compared import RENYI_ALPHAS_BELOW_1
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import R2, RATIO
from domainsim.replication.evidence.lines import LINEAR, signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme


def _within(sample: Sample, *columns: str) -> Floats:
    return sample.array("in-domain-pairs", columns, "test_domain")


def _fits(sample: Sample, *measures: str) -> Floats:
    return signed_r2(_within(sample, *measures), _within(sample, "accuracy_mbt"), axis=-1)


def _spread_ratio(sample: Sample) -> float:
    return float(
        np.nanstd(sample.pairs("accuracy_mbt"), ddof=1) / np.std(_within(sample, "accuracy_mbt"), ddof=1)
    )


CLAIMS = [
    Claim(
        "C16",
        "A domain's distance to itself predicts its accuracy",
        "A domain's distance to itself predicts its own accuracy, for any α below 1.",
        [
            Effect(
                "r² of kl, with a point per domain",
                lambda sample: _fits(sample, "kl")[0],
                bound=LINEAR,
                published=0.889,
                scale=R2,
            ),
            Effect(
                "range of Rényi's r² over the α below 1",
                lambda sample: np.ptp(_fits(sample, *(f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1))),
                margin=(-inf, 0.44),
                published=0.879 - 0.872,
            ),
        ],
        theme=Theme.PREDICTING,
        source="3.4.5",
    ),
    Claim(
        "C17",
        "Tagging is better and steadier within a domain",
        "Tagging within a domain is better, and steadier, than tagging across domains.",
        [
            Effect(
                "points of accuracy within a domain less those across domains",
                lambda sample: (
                    _within(sample, "accuracy_mbt").mean() - np.nanmean(sample.pairs("accuracy_mbt"))
                ),
                bound=1.15,
                published=93.67 - 91.38,
            ),
            Effect(
                "standard deviation of accuracy across domains over that within them",
                _spread_ratio,
                null=1,
                published=1.33 / 0.63,
                scale=RATIO,
            ),
        ],
        theme=Theme.PREDICTING,
        source="3.4.5",
    ),
]
