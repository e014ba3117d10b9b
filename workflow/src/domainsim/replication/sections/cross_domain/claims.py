"""The claims about distance and accuracy over pairs of domains."""

from collections.abc import Callable
from functools import partial
from math import inf

import numpy as np

from domainsim.arrays import Floats
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.measures.compared import PUBLISHED_MEASURES
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import MEAN_R2, R2, RATIO
from domainsim.replication.evidence.lines import LINEAR, LOW, PER_TARGET, correlation, lead, signed_r2
from domainsim.replication.evidence.ranking import one_ranking, per_target_r2, points_lost
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.themes import Theme

#: The measures at the top of the published Table 3.3.
BEST_THREE = ("kl", "renyi:0.95", DEFAULT_MEASURE)
BEST_FOUR = (*BEST_THREE, "renyi:0.9")
_OTHERS = [measure for measure in PUBLISHED_MEASURES if measure not in BEST_FOUR]
_SYMMETRIC = ["js", "bhattacharyya", "l1", "euclidean", *(f"cosine-top:{k}" for k in (50, 500, 5000))]
#: The test domain's sentence length, asl1, is the same for all training domains.
_VARYING_PER_TARGET = [measure for measure in PUBLISHED_MEASURES if measure != "asl1"]


def _pooled(sample: Sample, *measures: str, tagger: str | None = None) -> Floats:
    return signed_r2(sample.pairs(measures), sample.pairs(f"accuracy_{tagger}" if tagger else sample.lead))


def _per_target(sample: Sample, distance: Floats) -> Floats:
    return per_target_r2(distance, sample.pairs(sample.lead))


def _points_lost(sample: Sample, distance: Floats) -> float:
    return points_lost(distance, sample.pairs(sample.lead))


def _best_line(sample: Sample, measures: tuple[str, ...], tagger: str | None = None) -> float:
    return float(_pooled(sample, *measures, tagger=tagger).max())


def _lead_of(ahead: str, behind: str, bound: float, published: float) -> Effect:
    return Effect(
        f"pooled r² of {ahead} less that of {behind}",
        lambda sample: lead(_pooled(sample, ahead), _pooled(sample, behind)),
        bound=bound,
        published=published,
    )


def _both_fits(sample: Sample) -> tuple[Floats, Floats, int]:
    """Return each measure's unsigned r² per target and pooled, and the points that a target has."""
    distance, accuracy = sample.pairs(_VARYING_PER_TARGET), sample.pairs(sample.lead)
    per_target = np.mean(correlation(distance, accuracy, PER_TARGET) ** 2, axis=-1)
    return per_target, correlation(distance, accuracy) ** 2, len(accuracy) - 1


def _gap_closed(sample: Sample) -> Floats:
    """Return for each measure the share of what its pooled r² lacks to 1 that a line per target gains.

    Both r² are adjusted for their numbers of points.
    """
    per_target, pooled, points = _both_fits(sample)
    n_pairs = points * (points + 1)
    left_per_target = (1 - per_target) * np.divide(points - 1, points - 2)
    closed: Floats = 1 - left_per_target / np.maximum(
        (1 - pooled) * np.divide(n_pairs - 1, n_pairs - 2), 1e-12
    )
    return closed


def _gain_over_permuted(sample: Sample) -> float:
    """The mean r² over all permutations of n accuracies is exactly 1 / (n − 1), so none need be drawn."""
    per_target, pooled, points = _both_fits(sample)
    return float(np.mean(per_target - pooled) - np.divide(1, points - 1) + 1 / (points * (points + 1) - 1))


def _mean_accuracy(sample: Sample, tagger: str) -> float:
    return float(np.nanmean(sample.pairs(f"accuracy_{tagger}")))


def _against(baseline: str, distance: Callable[[Sample], Floats]) -> list[Effect]:
    return [
        Effect(
            f"r² per target of kl less that of {baseline}",
            lambda sample: _per_target(sample, sample.pairs("kl")) - _per_target(sample, distance(sample)),
        ),
        Effect(
            f"points of accuracy saved by choosing the training domain by kl, and not by {baseline}",
            lambda sample: _points_lost(sample, distance(sample)) - _points_lost(sample, sample.pairs("kl")),
        ),
    ]


def _beyond_random_parts(claim: Claim, effect: Effect) -> Claim:
    """Return a control that subtracts the same effect between random parts of one domain."""

    def difference(sample: Sample) -> float:
        draws = sample.array("homogeneity-pairs", "draw", "draw", "test_domain")[:, 0]
        parts = [effect.compute(sample.replacing("pairs", "homogeneity-pairs", draw=draw)) for draw in draws]
        return float(effect.compute(sample) - np.mean(parts))

    return claim.control(
        "random-parts",
        "The effect is larger than between random parts of one domain",
        "Even a random part is harder if training lacks more of its words, so the effect needs no domains.",
        Effect(f"{effect.description}, less the same between random parts", difference),
    )


_PER_TARGET = Claim(
    "C07",
    "Nearly every measure fits better for a single target",
    "Almost every measure fits better when the test domain is held fixed.",
    [
        Effect(
            "share of the pooled r²'s gap to 1 that a line per target closes, for the 29th best of 38 "
            "measures",
            lambda sample: np.sort(_gap_closed(sample))[-29],
            published=0.475,
        ),
        Effect(
            "same share for the median measure",
            lambda sample: np.median(_gap_closed(sample)),
            bound=0.32,
            published=0.637,
        ),
        Effect(
            "r² per target of js",
            lambda sample: _per_target(sample, sample.pairs("js")),
            bound=LINEAR,
            published=0.840,
            scale=MEAN_R2,
        ),
    ],
    theme=Theme.PREDICTING,
    source="3.4.2",
)
_RANKING = Claim(
    "C38",
    "For one target, distance ranks the training domains",
    "For a fixed test domain, accuracy falls along a straight line with the training domain's distance.",
    [
        Effect(
            "r² per target of kl",
            lambda sample: _per_target(sample, sample.pairs("kl")),
            bound=LINEAR,
            published=0.988,
            scale=MEAN_R2,
        )
    ],
    theme=Theme.PREDICTING,
    source="3.4.2",
)

CLAIMS = [
    Claim(
        "C01",
        "Accuracy falls with distance along one line",
        "The further the test corpus lies from the training corpus, the lower the accuracy, along "
        "a straight line.",
        [
            Effect(
                "best pooled r² of kl, renyi:0.95 and renyi:0.99",
                partial(_best_line, measures=BEST_THREE),
                bound=LINEAR,
                published=0.872,
                scale=R2,
            )
        ],
        theme=Theme.PREDICTING,
        source="3.4.2",
    ),
    Claim(
        "C02",
        "KL or Rényi is the best measure",
        "No measure predicts better than KL, or Rényi with α just below 1.",
        [
            Effect(
                "best pooled r² of kl and Rényi at α = 0.9 to 0.99, less the best of the other 35 measures",
                lambda sample: lead(_pooled(sample, *BEST_FOUR).max(), _pooled(sample, *_OTHERS)),
                published=0.872 - 0.701,
            )
        ],
        theme=Theme.MEASURES,
        source="3.4.2",
    ),
    Claim(
        "C03",
        "Rényi improves as α nears 1",
        "Rényi's fit improves as α climbs to 1.",
        [_lead_of("renyi:0.95", "renyi:0.5", bound=0.22, published=0.872 - 0.427)],
        theme=Theme.MEASURES,
        source="3.4.2",
    ),
    Claim(
        "C04",
        "Rényi is poor once α is past 1",
        "Rényi is a poor predictor once α is well past 1.",
        [
            Effect(
                "pooled r² of renyi:0.95 less the best of α = 1.5, 2 and 3",
                lambda sample: lead(
                    _pooled(sample, "renyi:0.95"), _pooled(sample, "renyi:1.5", "renyi:2", "renyi:3")
                ),
                bound=0.31,
                published=0.872 - 0.258,
            )
        ],
        theme=Theme.MEASURES,
        source="3.4.2",
    ),
    Claim(
        "C05",
        "Asymmetric measures beat symmetric ones",
        "With both directions in one fit, symmetric measures fall behind the best asymmetric ones.",
        [
            Effect(
                "worst pooled r² of kl, renyi:0.95 and renyi:0.99, less the best symmetric measure's",
                lambda sample: lead(_pooled(sample, *BEST_THREE), _pooled(sample, *_SYMMETRIC)),
                bound=0.22,
                published=0.866 - 0.432,
            )
        ],
        theme=Theme.MEASURES,
        source="2.5, 3.4.2",
    ),
    Claim(
        "C06",
        "Skew fits better at low α",
        "Skew fits better when the test corpus weighs less in it.",
        [_lead_of("skew:0.25", "skew:0.99", bound=0.20, published=0.646 - 0.239)],
        theme=Theme.MEASURES,
        source="3.4.2, poster",
    ),
    _PER_TARGET,
    _PER_TARGET.control(
        "permuted",
        "The gain is more than on permuted data",
        "A line through fewer points has a higher r² by itself.",
        Effect(
            "mean gain in r² over 38 measures, less that with the accuracies permuted",
            _gain_over_permuted,
            published=0.235,
        ),
    ),
    Claim(
        "C08",
        "Unknown test words matter, unused training words do not",
        "What matters is test words that training lacks, not training words that the test lacks.",
        [
            _lead_of("suwr", "overlap", bound=0.30, published=0.677 - 0.070),
            Effect(
                "pooled r² of overlap",
                lambda sample: _pooled(sample, "overlap")[0],
                margin=(-LOW, LOW),
                published=0.070,
                scale=R2,
            ),
        ],
        theme=Theme.MEASURES,
        source="3.4.2, poster",
    ),
    Claim(
        "C09",
        "Sentence length and perplexity predict little",
        "On their own, sentence length and perplexity predict little.",
        [
            Effect(
                "best pooled r² of the four measures of sentence length",
                lambda sample: np.abs(_pooled(sample, "asl1", "asl2", "asl3", "asl4")).max(),
                margin=(-inf, LOW),
                published=0.175,
                scale=R2,
            ),
            _lead_of("kl", "perplexity", bound=0.22, published=0.869 - 0.434),
        ],
        theme=Theme.MEASURES,
        source="3.4.2, 3.4.3",
    ),
    Claim(
        "C10",
        "The line holds for every tagger",
        "The straight line appears whichever tagger is used.",
        [
            Effect(
                f"best pooled r² of kl and Rényi at α = 0.9 to 0.99, for the tagger {tagger}",
                partial(_best_line, measures=BEST_FOUR, tagger=tagger),
                bound=LINEAR,
                published=published,
                scale=R2,
            )
            for tagger, published in {"majority": 0.855, "mbt": 0.872, "svm": 0.943}.items()
        ],
        theme=Theme.PREDICTING,
        source="3.4.2",
    ),
    Claim(
        "C11",
        "The simplest tagger suffers most in a new domain",
        "The majority tagger scores lowest, and suffers most from a change of domain.",
        [
            Effect(
                "points of accuracy by which mbt beats the majority tagger",
                lambda sample: _mean_accuracy(sample, "mbt") - _mean_accuracy(sample, "majority"),
                published=91.38 - 83.95,
            ),
            Effect(
                "standard deviation of the majority tagger's accuracy over that of mbt's",
                lambda sample: (
                    np.nanstd(sample.pairs("accuracy_majority")) / np.nanstd(sample.pairs("accuracy_mbt"))
                ),
                null=1,
                bound=1.42,
                published=2.44 / 1.33,
                scale=RATIO,
            ),
        ],
        theme=Theme.PREDICTING,
        source="3.4.2",
    ),
    _RANKING,
    _RANKING.control(
        "unknown-rate",
        "KL ranks better than the share of unknown tokens",
        "With the default ε, KL is nearly the share of test tokens that training lacks.",
        *_against(
            "the unknown-token rate", lambda sample: sample.pairs("unknown-tokens", "ranking-baselines")
        ),
    ),
    _RANKING.control(
        "one-ranking",
        "KL ranks better than one ranking for all targets",
        "Some training domains are good for every target, which takes no distance to see.",
        *_against("accuracy on the other targets", lambda sample: one_ranking(sample.pairs(sample.lead))),
    ),
    _RANKING.control(
        "size",
        "KL ranks better than size alone",
        "With equal numbers of sentences, a domain of long sentences has more text.",
        *_against("the number of tokens", lambda sample: -sample.pairs("train_tokens", "ranking-baselines")),
    ),
]
#: These effects are above their nulls between random parts too.
_ALSO_IN_RANDOM_PARTS = ("C01", "C03", "C04", "C05", "C06", "C08a", "C09b", "C38")
CLAIMS += [
    _beyond_random_parts(claim, effect)
    for claim in CLAIMS
    for part, effect in claim.parts.items()
    if part in _ALSO_IN_RANDOM_PARTS
]
