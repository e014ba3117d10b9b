"""The claim about a learned distance."""

from functools import partial

import numpy as np

from domainsim.arrays import Floats
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.lines import correlation, lead
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme


def _r(sample: Sample, words: str, measure: str) -> Floats:
    """Return r in each draw of the words. It is positive if accuracy falls with distance."""
    axes = "draw", "test_domain", "train_domain"
    return -correlation(*sample.array("mahalanobis-pairs", [measure, sample.lead], *axes, words=words))


def _learned_lead(sample: Sample, words: str) -> float:
    return float(np.mean(_r(sample, words, "mahalanobis") - np.abs(_r(sample, words, "euclidean"))))


def _kl_lead(sample: Sample) -> float:
    measures = ("euclidean", "mahalanobis", "kl")
    on_500 = [np.abs(_r(sample, words, name)).mean() for words in ("random", "frequent") for name in measures]
    return lead(_r(sample, "all", "kl"), np.array(on_500))


CLAIMS = [
    Claim(
        "C37",
        "A learned distance lies between Euclidean and KL",
        "On 500 words a learned Mahalanobis distance is better than the Euclidean; KL on all words "
        "is better than either.",
        [
            Effect(
                "r of Mahalanobis less that of Euclidean, on random words",
                partial(_learned_lead, words="random"),
                published=0.483 - 0.296,
            ),
            Effect(
                "r of Mahalanobis less that of Euclidean, on the most frequent words",
                partial(_learned_lead, words="frequent"),
                published=0.514 - 0.475,
            ),
            Effect("r of kl on all words less the best on 500", _kl_lead, published=0.804 - 0.514),
        ],
        theme=Theme.MEASURES,
        source="A.2",
    ),
]
