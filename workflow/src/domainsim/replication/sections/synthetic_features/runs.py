"""Generate instances, and classify them without each feature."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.learners.knn.casebase import case_base
from domainsim.methods.deviation import ALPHAS, Kind, synthetic_feature
from domainsim.replication.sections.synthetic_features.settings import SCORES, SyntheticFeatures
from domainsim.replication.study.deviation_runs import Instances, omission_runs
from domainsim.seeds import stream
from domainsim.stats.regression import pearson
from domainsim.tables import ALL_DIGITS, write_table

#: Each feature's kind, and its values per class.
Design = Sequence[tuple[Kind, int]]

_KINDS: tuple[Kind, ...] = ("random", "good", "bad")
_FIVE: Design = [("random", 1), ("random", 1), ("random", 1), ("good", 1), ("bad", 1)]
_TWELVE: Design = [(kind, 1) for kind in _KINDS for _ in range(4)]
#: By the table that reports it: the features, and per class the chance that a good feature errs.
DESIGNS: dict[str, tuple[Design, Floats]] = {
    "table-4.7": (_FIVE, ALPHAS),
    "table-4.8": (_TWELVE, ALPHAS),
    "table-4.9": ([(kind, per_class) for kind in _KINDS for per_class in (1, 50)], ALPHAS),
    # The control: with one α for all classes, the bad feature's values stay uniform.
    "constant-alpha": (_FIVE, np.full(len(ALPHAS), ALPHAS.mean())),
}
_INSTANCES = 2000


def feature_draws(settings: SyntheticFeatures, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row per design, draw and feature; and the single runs of the first draw with five features."""
    draws = []
    for name, (design, alphas) in DESIGNS.items():
        for draw in range(settings.draws):
            runs, train = _nine_runs(design, alphas, settings, stream(seed, "features", name, draw))
            summary = _summary(runs, train, design)
            draws.append(summary.assign(design=name, draw=draw))
            if name == "table-4.7" and draw == 0:
                single_runs = runs.merge(summary[["excluded_feature", "feature_type"]])
    return pd.concat(draws), single_runs


def sets_of_four(settings: SyntheticFeatures, seed: int) -> pd.DataFrame:
    """The first draw with twelve features, whole and without each set of four."""
    fours = list(combinations(range(len(_TWELVE)), 4))
    runs, _ = _nine_runs(_TWELVE, ALPHAS, settings, stream(seed, "features", "table-4.8", 0), fours)
    table = runs.groupby("excluded_feature", sort=False)[SCORES].mean().reset_index()
    is_bad = [kind == "bad" for kind, _ in _TWELVE]
    return table.assign(bad_features=[np.nan, *(sum(is_bad[feature] for feature in four) for four in fours)])


def _nine_runs(
    design: Design,
    alphas: Floats,
    settings: SyntheticFeatures,
    random: np.random.Generator,
    omitted: Sequence[Sequence[int]] | None = None,
) -> tuple[pd.DataFrame, Instances]:
    """Generate instances, and return the results of nine runs with the first run's training set."""

    def instances(*, is_test: bool) -> Instances:
        classes = random.permutation(_INSTANCES) % len(alphas)
        values = [
            synthetic_feature(kind, classes, alphas, per_class, is_test, random) for kind, per_class in design
        ]
        return Instances(np.array(values), classes)

    if settings.runs == "thirds":
        tests = instances(is_test=True).thirds(random)
        pairs = [(tests, train) for train in instances(is_test=False).thirds(random)]
    else:
        pairs = [([instances(is_test=True)], instances(is_test=False)) for _ in range(9)]
    _, first_train = pairs[0]
    return pd.concat(omission_runs(tests, train, omitted) for tests, train in pairs), first_train


def _summary(runs: pd.DataFrame, train: Instances, design: Design) -> pd.DataFrame:
    """Means over the runs: a row per omitted feature, and a last one with all features."""
    by_feature = runs.groupby("excluded_feature", sort=False)
    weights = case_base(*train)
    table = by_feature[SCORES].mean()
    table["r2"] = [
        pearson(rows["distance"].to_numpy(), rows["micro_f"].to_numpy()) ** 2 for _, rows in by_feature
    ]
    # The first row is still that with all features, which has none of these.
    table["feature_type"] = ["", *(kind for kind, _ in design)]
    table["n_feature_values"] = [np.nan, *(len(ALPHAS) * per_class for _, per_class in design)]
    table["information_gain"] = [np.nan, *weights.information_gain]
    table["gain_ratio"] = [np.nan, *weights.gain_ratio]
    return pd.concat([table[1:], table[:1]]).reset_index()


def write_runs(
    draws: Path, one_omitted: Path, four_omitted: Path, settings: SyntheticFeatures, seed: int
) -> None:
    summaries, single_runs = feature_draws(settings, seed)
    write_table(summaries, draws, ALL_DIGITS)
    write_table(single_runs, one_omitted, ALL_DIGITS)
    write_table(sets_of_four(settings, seed), four_omitted, ALL_DIGITS)
