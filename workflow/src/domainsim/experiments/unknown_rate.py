"""How much of Rényi 0.99's fit is simply the share of test tokens that training lacks."""

import numpy as np
import pandas as pd

from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.folds import Folds, TrainOn
from domainsim.experiments.measure_ids import UNKNOWN_RATE
from domainsim.measures.registry import parse_measure
from domainsim.stats.multiple import fit_linear, r_squared
from domainsim.study.distance_runs import distance_runs
from domainsim.study.pairs import Pairs


def unknown_rate(folds: Folds, train_on: TrainOn, runs: pd.DataFrame) -> pd.DataFrame:
    """r² with accuracy, pooled and per test domain; and the r² of the unknown rate with Rényi itself."""
    measures = list(map(parse_measure, UNKNOWN_RATE))
    distances = [
        distance_runs(folds, fold, train_on, measures, MeasureOptions()) for fold in range(folds.count)
    ]
    pairs = Pairs.from_runs(runs, pd.concat(distances)).across_domains()
    x, y, tests = pairs.distance.to_numpy(), pairs.accuracy[pairs.tagger].to_numpy(), pairs.domains("test")
    fits = {
        "accuracy on renyi:0.99": (y, [0]),
        "accuracy on unknown-tokens": (y, [1]),
        "accuracy on both": (y, [0, 1]),
        "renyi:0.99 on unknown-tokens": (x[:, 0], [1]),
    }
    rows = []
    for name, (outcome, columns) in fits.items():
        parts = [np.ones(len(y), bool), *(tests == domain for domain in tests.unique())]
        r2 = [r_squared(outcome[p], fit_linear(x[p], outcome[p], columns).predict(x[p])) for p in parts]
        rows.append((name, r2[0], np.mean(r2[1:]) if parts[1].sum() > len(columns) + 1 else np.nan))
    return pd.DataFrame(rows, columns=["fit", "r2", "r2_with_test_fixed"])
