"""The claim that measures fit better in combination."""

import numpy as np

from domainsim.arrays import Floats
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import RATIO
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.study.columns import SCORING
from domainsim.replication.study.themes import Theme
from domainsim.seeds import stream
from domainsim.stats.multiple import Linear, adjusted, best_subsets, fit_linear, r_squared
from domainsim.stats.regression import varies

#: Of the four families of 3.4.3, by how their measures' ids start. The fourth is based on probabilities.
_FAMILIES = {
    "length": ("asl",),
    "unknown words": ("suwr", "overlap", "unknown", "uptr"),
    "perplexity": ("perplexity", "reverse"),
}
#: The best model that draws on two families is sought among so many of the best.
_CANDIDATES = 1000
_PERMUTATIONS = 20


def _family(measure: str) -> str:
    return next((name for name, starts in _FAMILIES.items() if measure.startswith(starts)), "probabilities")


def _points(sample: Sample) -> tuple[Floats, Floats, list[str]]:
    """Return pairs × measures, each pair's accuracy, and each measure's family."""
    keys = ("train_domain", "test_domain", "corpus", *SCORING)
    measures = [
        name for name in sample.columns("pairs") if name not in keys and not name.startswith("accuracy_")
    ]
    accuracy = sample.pairs(sample.lead)
    is_pair = ~np.eye(len(accuracy), dtype=bool)
    x = sample.pairs(measures)[:, is_pair]
    usable = [column for column, values in enumerate(x) if varies(values)]
    return x[usable].T, accuracy[is_pair], [_family(measures[column]) for column in usable]


def _best_models(x: Floats, y: Floats, families: list[str]) -> tuple[Linear, Linear]:
    """Return the best model of one measure, and the best of three from two families or more.

    Where the points allow no such models, both predict NaN.
    """
    if len(y) >= 6 and len(families) >= 3 and varies(y):
        for three in best_subsets(x, y, 3, _CANDIDATES)[0].tolist():
            if len({families[column] for column in three}) > 1:
                return fit_linear(x, y, best_subsets(x, y, 1)[0][0].tolist()), fit_linear(x, y, three)
    undefined = Linear(np.nan, np.zeros(x.shape[1]))
    return undefined, undefined


def _gap_closed(x: Floats, y: Floats, families: list[str]) -> float:
    one, three = (r_squared(y, model.predict(x)) for model in _best_models(x, y, families))
    return 1 - (1 - adjusted(three, len(y), 3)) / max(1 - adjusted(one, len(y), 1), 1e-12)


def _gap_closed_by_chance(sample: Sample) -> float:
    """Keep the best single measure's line, and give each domain the residuals of another."""
    x, y, families = _points(sample)
    fitted = _best_models(x, y, families)[0].predict(x)
    residuals = sample.pairs(sample.lead)
    is_pair = ~np.eye(len(residuals), dtype=bool)
    residuals[is_pair] -= fitted
    random = stream(0, "residuals")
    orders = (random.permutation(len(residuals)) for _ in range(_PERMUTATIONS))
    return float(
        np.mean([_gap_closed(x, fitted + residuals[np.ix_(o, o)][is_pair], families) for o in orders])
    )


def _held_out_advantage(sample: Sample) -> float:
    """Choose and fit both models without a domain, and compare their errors on it as the target."""
    x, y, families = _points(sample)
    test, train = np.nonzero(~np.eye(len(sample.pairs(sample.lead)), dtype=bool))
    errors = np.zeros(2)
    for domain in np.unique(test):
        seen, target = (test != domain) & (train != domain), test == domain
        models = _best_models(x[seen], y[seen], families)
        errors += [np.abs(model.predict(x[target]) - y[target]).sum() for model in models]
    return float(errors[0] / errors[1])


_COMBINED = Claim(
    "C12",
    "Several measures fit better than one",
    "Measures of different families, combined, fit the same data better than one.",
    [
        Effect(
            "share of the best measure's gap to an adjusted r² of 1 that the best three close",
            lambda sample: _gap_closed(*_points(sample)),
            null=_gap_closed_by_chance,
            bound=0.17,
            published=(0.914 - 0.870) / (1 - 0.870),
        )
    ],
    theme=Theme.MEASURES,
    source="3.4.3",
)

CLAIMS = [
    _COMBINED,
    _COMBINED.control(
        "held-out",
        "They also predict an unseen domain better",
        "More predictors fit the same data better by themselves.",
        Effect(
            "one measure's mean absolute error on a held-out domain over that of three",
            _held_out_advantage,
            null=1,
            scale=RATIO,
        ),
    ),
]
