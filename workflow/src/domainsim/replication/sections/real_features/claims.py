"""The claims about the tagger's own features."""

from functools import partial

import numpy as np
from scipy.stats import rankdata

from domainsim.arrays import Floats
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import R2, R
from domainsim.replication.evidence.lines import LINEAR, LOW, correlation, signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme

_DEVIATION, _VALUES = "distance_deviation_pct", "n_feature_values"


def _instance_fit(sample: Sample, classifier: str) -> float:
    distance, score = sample.array(
        "instance-points", ["distance", "micro_f"], "test_domain", classifier=classifier
    )
    return float(signed_r2(distance, score, axis=-1))


def _features(sample: Sample, columns: list[str], **wanted: str) -> Floats:
    """Return column × feature: the means over the held-out domains."""
    means: Floats = sample.array("feature-runs", columns, "description", "test_domain", **wanted).mean(
        axis=-1
    )
    return means


def _spearman(sample: Sample, classifier: str, column: str = _VALUES) -> float:
    deviation, other = rankdata(_features(sample, [_DEVIATION, column], part=classifier), axis=-1)
    return float(correlation(deviation, other, axis=-1))


def _values_over_harm(sample: Sample, classifier: str) -> float:
    return _spearman(sample, classifier) - _spearman(sample, classifier, "performance_difference")


def _injected_lead(sample: Sample) -> float:
    """Compare it with the real features that have half to twice as many values, or else the nearest."""
    (injected,), (n_values,) = _features(
        sample, [_DEVIATION, _VALUES], injected="bad, few values", description="injected"
    )
    deviation, values = _features(sample, [_DEVIATION, _VALUES], injected="bad, few values")
    ratio = np.where(deviation == injected, np.inf, np.maximum(values / n_values, n_values / values))
    return float(injected - deviation[ratio <= max(2, ratio.min())].max(initial=0))


CLAIMS = [
    Claim(
        "C28",
        "Distance between instances predicts a classifier's score",
        "The distance between instance sets predicts the score of both classifiers in the tagger.",
        [
            Effect(
                f"r² for {kind} words, with a point per held-out domain",
                partial(_instance_fit, classifier=kind),
                bound=bound,
                published=published,
                scale=R2,
            )
            for kind, bound, published in (("known", LINEAR, 0.910), ("unknown", LOW, 0.669))
        ],
        theme=Theme.FEATURES,
        source="4.3.2",
    ),
    Claim(
        "C29",
        "For real features it reflects values, not harm",
        "For real features, deviation reflects how many values they have and not their harm; an "
        "injected harmful one does stand out.",
        [
            *(
                Effect(
                    f"rank correlation of deviation with the number of values, for {kind} words",
                    partial(_spearman, classifier=kind),
                    bound=0.40,
                    published=published,
                    scale=R,
                )
                for kind, published in (("unknown", 0.81), ("known", 0.96))
            ),
            *(
                Effect(
                    f"deviation's rank correlation with values less that with harm, for {kind} words",
                    partial(_values_over_harm, classifier=kind),
                    published=published,
                )
                for kind, published in (("unknown", 0.81 - 0.33), ("known", 0.96 + 0.18))
            ),
            Effect(
                "deviation of the injected feature less that of any with about as many values (%)",
                _injected_lead,
                published=2.5 - 0.037,
            ),
        ],
        theme=Theme.FEATURES,
        source="4.3.4",
    ),
]
