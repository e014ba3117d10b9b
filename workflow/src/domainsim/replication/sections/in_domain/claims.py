"""The claims about training and testing within one domain."""

from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from domainsim.arrays import Floats
from domainsim.measures.compared import RENYI_ALPHAS_BELOW_1
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import R2, RATIO
from domainsim.replication.evidence.lines import LINEAR, signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme

_SHARED_DOCUMENTS = "Folds by sentence share their documents' words, which flatters the runs within a domain."


def _within(sample: Sample, *columns: str) -> Floats:
    """Return the columns for the runs within each domain, whether or not the table has other pairs too."""
    values = sample.array("in-domain-pairs", columns, "test_domain", "train_domain")
    return np.diagonal(values, axis1=-2, axis2=-1)


def _fits(sample: Sample, *measures: str) -> Floats:
    return signed_r2(_within(sample, *measures), _within(sample, sample.lead), axis=-1)


def _spread_ratio(sample: Sample) -> float:
    return float(np.nanstd(sample.pairs(sample.lead), ddof=1) / np.std(_within(sample, sample.lead), ddof=1))


def _by_document(effect: Effect) -> Effect:
    """Return the same effect on the ratio law's runs, whose folds keep each document whole."""

    def compute(sample: Sample) -> Any:
        tables = sample.replacing("pairs", "document-pairs").replacing("in-domain-pairs", "document-pairs")
        return effect.compute(tables)

    return replace(effect, compute=compute)


_DISTANCE = Claim(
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
)
_ACCURACY = Claim(
    "C17",
    "Tagging is better and steadier within a domain",
    "Tagging within a domain is better, and steadier, than tagging across domains.",
    [
        Effect(
            "points of accuracy within a domain less those across domains",
            lambda sample: _within(sample, sample.lead).mean() - np.nanmean(sample.pairs(sample.lead)),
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
)

CLAIMS = [
    _DISTANCE,
    _DISTANCE.control(
        "by-document",
        "Its distance to itself predicts its accuracy on other documents",
        _SHARED_DOCUMENTS,
        _by_document(_DISTANCE.effects[0]),
    ),
    _ACCURACY,
    _ACCURACY.control(
        "by-document",
        "Tagging is better and steadier on other documents of the domain",
        _SHARED_DOCUMENTS,
        *map(_by_document, _ACCURACY.effects),
    ),
]
