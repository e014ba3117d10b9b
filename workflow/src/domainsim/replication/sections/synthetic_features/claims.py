"""The claims about generated features. Their units are the independent draws."""

from functools import partial
from math import inf

import numpy as np

from domainsim.arrays import Floats
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme


def _features(sample: Sample, design: str, kind: str, column: str = "distance_deviation_pct") -> Floats:
    """Return feature × draw for the features of one kind. In Table 4.9 the five-valued one comes first."""
    return sample.array(
        "deviation-draws", column, "excluded_feature", "draw", design=design, feature_type=kind
    )


def _weakest_bad(sample: Sample, design: str) -> float:
    return float(_features(sample, design, "bad").min(axis=0).mean())


def _random_feature(sample: Sample, design: str) -> float:
    return float(_features(sample, design, "random").mean())


def _largest_other(sample: Sample) -> float:
    others = [
        _features(sample, design, kind)
        for design in ("table-4.7", "table-4.8")
        for kind in ("good", "random")
    ]
    return float(np.vstack(others).max(axis=0).mean())


def _many_valued_lead(sample: Sample) -> float:
    random, good, bad = (_features(sample, "table-4.9", kind) for kind in ("random", "good", "bad"))
    return float(np.mean(np.min([random[1], good[1], bad[1]], axis=0) - bad[0]))


def _gain_ratio_lead(sample: Sample, group: int) -> float:
    random, good, bad = (
        _features(sample, "table-4.9", kind, "gain_ratio")[group] for kind in ("random", "good", "bad")
    )
    return float(np.mean(np.minimum(good, bad) - random))


CLAIMS = [
    Claim(
        "C26",
        "Distance singles out harmful synthetic features",
        "In synthetic data, distance deviation singles out harmful features, and sees no "
        "difference between good and random ones.",
        [
            Effect(
                "deviation of a lone bad feature (%)",
                partial(_weakest_bad, design="table-4.7"),
                null=partial(_random_feature, design="table-4.7"),
                bound=40,
                published=79.7,
            ),
            Effect(
                "least deviation of four bad features (%)",
                partial(_weakest_bad, design="table-4.8"),
                null=partial(_random_feature, design="table-4.8"),
                bound=5.9,
                published=11.8,
            ),
            Effect(
                "largest deviation of any other feature (%)",
                _largest_other,
                margin=(-inf, 5.9),
                published=0.7,
            ),
        ],
        theme=Theme.FEATURES,
        source="4.3.3",
        unit="draw",
    ),
    Claim(
        "C27",
        "Features with many values drown the others",
        "Features with many values dominate the deviation, while gain ratio still finds the random ones.",
        [
            Effect(
                "least deviation of a many-valued feature less that of the five-valued bad one (%)",
                _many_valued_lead,
                published=17.2,
            ),
            Effect(
                "gain ratio by which the other five-valued features beat the random one",
                partial(_gain_ratio_lead, group=0),
                published=0.40 - 0.01,
            ),
            Effect(
                "gain ratio by which the other many-valued features beat the random one",
                partial(_gain_ratio_lead, group=1),
                published=0.21 - 0.12,
            ),
        ],
        theme=Theme.FEATURES,
        source="4.3.3",
        unit="draw",
    ),
]
