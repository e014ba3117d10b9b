"""The claim that random parts of one domain show no line. Its units are those parts."""

from functools import partial
from math import inf

import numpy as np

from domainsim.arrays import Floats
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.measures.compared import PUBLISHED_MEASURES
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import R2
from domainsim.replication.evidence.lines import LOW, signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme


def _fits(sample: Sample, *measures: str) -> Floats:
    """Return the signed r² of each measure in each shuffle."""
    values = sample.array(
        "homogeneity-pairs", ["accuracy_mbt", *measures], "draw", "test_domain", "train_domain"
    )
    return signed_r2(values[1:], values[0])


def _mean_fit(sample: Sample, measure: str) -> float:
    return float(_fits(sample, measure).mean())


_NO_LINE = Claim(
    "C15",
    "Random parts of one domain show no line",
    "Between random parts of a single domain there is no straight line.",
    [
        Effect(f"pooled r² of {measure}", partial(_mean_fit, measure=measure), margin=(-LOW, LOW), scale=R2)
        for measure in ("kl", DEFAULT_MEASURE)
    ],
    theme=Theme.PREDICTING,
    source="3.4.5",
)

CLAIMS = [
    _NO_LINE,
    _NO_LINE.control(
        "all-measures",
        "No measure at all shows a line between random parts",
        "The published r² is the best of all measures, and the claim looks at two.",
        Effect(
            "best pooled r² of the 39 measures",
            lambda sample: np.abs(_fits(sample, *PUBLISHED_MEASURES)).max(axis=0).mean(),
            margin=(-inf, LOW),
            published=0.384,
            scale=R2,
        ),
    ),
]
