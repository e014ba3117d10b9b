"""The claim that distances level off, which any sample passes."""

import numpy as np

from domainsim.arrays import Floats
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import RATIO
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.sections.stability.tables import relative_change
from domainsim.replication.study.themes import Theme


def _curves(sample: Sample) -> Floats:
    """Return the mean distance at each size, for Rényi and for the Euclidean distance."""
    axes = "tokens", "test_domain", "train_domain"
    curves = [
        sample.array("stability-pairs", "distance", *axes, measure=name)
        for name in (DEFAULT_MEASURE, "euclidean")
    ]
    means: Floats = np.nansum(curves, axis=(2, 3)) / np.isfinite(curves).sum(axis=(2, 3))
    return means


def _changes(sample: Sample) -> Floats:
    """Return eq. 3.1's mean over the first and the second half of the steps, for both measures."""
    halves = [np.array_split(relative_change(curve)[1:], 2) for curve in _curves(sample)]
    return np.array([[half.sum() / len(half) for half in curve] for curve in halves]).T


CLAIMS = [
    Claim(
        "C14",
        "Distances level off as samples grow",
        "Distances fall as samples grow, then flatten; Euclidean flattens before Rényi.",
        [
            Effect(
                "first distance over the last, for the measure that falls less",
                lambda sample: np.min(_curves(sample)[:, 0] / _curves(sample)[:, -1]),
                null=1,
                scale=RATIO,
            ),
            Effect(
                "early change over late change, for the measure that flattens less",
                lambda sample: np.min(np.divide(*_changes(sample))),
                null=1,
                scale=RATIO,
            ),
            Effect(
                "late change of renyi:0.99 over that of euclidean",
                lambda sample: np.divide(*_changes(sample)[1]),
                null=1,
                scale=RATIO,
            ),
        ],
        theme=Theme.MEASURES,
        source="3.3",
        in_tally=False,
    ),
]
