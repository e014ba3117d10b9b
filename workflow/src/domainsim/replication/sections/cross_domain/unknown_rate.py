"""How much of Rényi's fit is simply the share of test tokens that training lacks."""

from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.corpus.folds import Folds, TrainOn
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.cross_domain.settings import UNKNOWN_RATE_MEASURES
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.config.folds import Folds as FoldSettings
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.pairs import Pairs
from domainsim.stats.multiple import fit_linear, r_squared
from domainsim.tables import read_stacked, write_table


def unknown_rate(folds: Folds, train_on: TrainOn, runs: pd.DataFrame) -> pd.DataFrame:
    """r² with accuracy, pooled and per test domain; and the r² of the unknown rate with Rényi itself."""
    measures = list(map(parse_measure, UNKNOWN_RATE_MEASURES))
    distances = [
        distance_runs(folds, fold, train_on, measures, MeasureOptions())
        for fold in runs["train_fold"].unique()
    ]
    pairs = Pairs.from_runs(runs, pd.concat(distances)).across_domains()
    table = pairs.distance.assign(accuracy=pairs.accuracy[pairs.tagger])
    per_test_domain = [rows for _, rows in table.groupby("test_domain", sort=False)]

    renyi, unknown = UNKNOWN_RATE_MEASURES
    fits = {
        f"accuracy on {renyi}": ("accuracy", [renyi]),
        f"accuracy on {unknown}": ("accuracy", [unknown]),
        "accuracy on both": ("accuracy", [renyi, unknown]),
        f"{renyi} on {unknown}": (renyi, [unknown]),
    }
    rows = []
    for name, (outcome, regressors) in fits.items():
        with_test_fixed = np.nan
        if len(per_test_domain[0]) > len(regressors) + 1:  # fewer points always fit
            with_test_fixed = float(np.mean([_r2(part, outcome, regressors) for part in per_test_domain]))
        rows.append((name, _r2(table, outcome, regressors), with_test_fixed))
    return pd.DataFrame(rows, columns=["fit", "r2", "r2_with_test_fixed"])


def ranking_baselines(folds: Folds, settings: FoldSettings, options: MeasureOptions) -> pd.DataFrame:
    """Return for each pair of domains two plain rivals of a distance: unknown tokens, and training size."""
    unknown = parse_measure(UNKNOWN_RATE_MEASURES[1])
    runs = pd.concat(
        distance_runs(folds, fold, settings.train_on, [unknown], options) for fold in settings.trained
    )
    trained = zip(runs["train_domain"], runs["train_fold"], strict=True)
    sizes = {part: folds.training_set(part, settings.train_on).n_tokens for part in set(trained)}
    runs["train_tokens"] = [
        sizes[part] for part in zip(runs["train_domain"], runs["train_fold"], strict=True)
    ]
    return runs.groupby(PAIR)[[unknown.id, "train_tokens"]].mean().reset_index()


def _r2(table: pd.DataFrame, outcome: str, regressors: list[str]) -> float:
    x = table[regressors].to_numpy()
    y = table[outcome].to_numpy()
    return r_squared(y, fit_linear(x, y, range(len(regressors))).predict(x))


def write_unknown_rate(
    folds: Path, accuracies: list[Path], table: Path, train_on: TrainOn, label: str
) -> None:
    write_table(
        unknown_rate(Folds.load(folds), train_on, read_stacked(accuracies)).assign(corpus=label), table
    )
