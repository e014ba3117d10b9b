"""Distance deviation on generated instances (4.3.3; Tables 4.7 to 4.10, Figures 4.5 and 4.6)."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.config.study import SyntheticFeatures
from domainsim.learners.knn.casebase import case_base
from domainsim.methods.deviation import ALPHAS, Kind, synthetic_feature
from domainsim.seeds import stream
from domainsim.stats.regression import pearson
from domainsim.study.deviation_runs import Instances, omission_runs

#: Each feature's kind, and its values per class.
Design = Sequence[tuple[Kind, int]]
_KINDS: tuple[Kind, ...] = ("random", "good", "bad")
_FIVE: Design = [("random", 1), ("random", 1), ("random", 1), ("good", 1), ("bad", 1)]
_TWELVE: Design = [(kind, 1) for kind in _KINDS for _ in range(4)]
DESIGNS: dict[str, tuple[Design, Floats]] = {
    "table-4.7": (_FIVE, ALPHAS),
    "table-4.8": (_TWELVE, ALPHAS),
    "table-4.9": ([(kind, per_class) for kind in _KINDS for per_class in (1, 50)], ALPHAS),
    # The control: with one α for all classes, the bad feature's values stay uniform.
    "constant-alpha": (_FIVE, np.full(len(ALPHAS), ALPHAS.mean())),
}
_INSTANCES = 2000
_SCORES = ["micro_f", "performance_difference", "distance_deviation_pct"]


def synthetic_features(settings: SyntheticFeatures, seed: int) -> dict[str, pd.DataFrame]:
    """Tables are means over the draws, with standard deviations. Figures show the first draw."""
    draws, tables = [], {}
    for name, (design, alphas) in DESIGNS.items():
        for draw in range(settings.draws):
            runs, train = _runs(design, alphas, settings, stream(seed, "features", name, draw))
            draws.append(_summary(runs, train, design).assign(design=name, draw=draw))
            if (name, draw) == ("table-4.7", 0):
                tables["figure-4.5"] = runs.merge(draws[-1][["excluded_feature", "feature_type"]])
    every = pd.concat(draws)
    for name, rows in every.groupby("design"):
        features = rows.groupby(["excluded_feature", "feature_type"], sort=False)
        means = features[[*_SCORES, "r2", "n_feature_values", "information_gain", "gain_ratio"]].mean()
        tables[name] = means.join(features[_SCORES].std().add_prefix("sd_")).reset_index()
    gains = tables["table-4.9"].rename(columns={"excluded_feature": "feature"}).dropna(subset="gain_ratio")

    fours = list(combinations(range(len(_TWELVE)), 4))
    runs, _ = _runs(_TWELVE, ALPHAS, settings, stream(seed, "features", "table-4.8", 0), fours)
    sets = runs.groupby("excluded_feature", sort=False)[_SCORES].mean().reset_index()
    sets["bad_features"] = [np.nan, *(sum(_TWELVE[f][0] == "bad" for f in four) for four in fours)]
    return tables | {
        "table-4.10": gains[["feature", "information_gain", "gain_ratio", "feature_type"]],
        "deviation-draws": every,
        "figure-4.6": sets,
    }


def _runs(
    design: Design,
    alphas: Floats,
    settings: SyntheticFeatures,
    random: np.random.Generator,
    omitted: Sequence[Sequence[int]] | None = None,
) -> tuple[pd.DataFrame, Instances]:
    """Nine runs, and one of their training sets."""

    def file(is_test: bool) -> Instances:
        classes = random.permutation(_INSTANCES) % len(alphas)
        values = [
            synthetic_feature(kind, classes, alphas, per_class, is_test, random) for kind, per_class in design
        ]
        return Instances(np.array(values), classes)

    if settings.runs == "thirds":
        tests = file(True).thirds(random)
        pairs = [(tests, train) for train in file(False).thirds(random)]
    else:
        pairs = [([file(True)], file(False)) for _ in range(9)]
    return pd.concat(omission_runs(tests, train, omitted) for tests, train in pairs), pairs[0][1]


def _summary(runs: pd.DataFrame, train: Instances, design: Design) -> pd.DataFrame:
    by_feature, base = runs.groupby("excluded_feature", sort=False), case_base(*train)
    table = (
        by_feature[_SCORES]
        .mean()
        .assign(
            r2=[
                pearson(rows["distance"].to_numpy(), rows["micro_f"].to_numpy()) ** 2
                for _, rows in by_feature
            ],
            feature_type=["", *(kind for kind, _ in design)],
            n_feature_values=[np.nan, *(len(ALPHAS) * per_class for _, per_class in design)],
            information_gain=[np.nan, *base.information_gain],
            gain_ratio=[np.nan, *base.gain_ratio],
        )
    )
    return pd.concat([table[1:], table[:1]]).reset_index()
