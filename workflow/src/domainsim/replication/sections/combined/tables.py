"""Table 3.7, and the three models that go on to the second corpus."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.replication.sections.combined.settings import (
    AVERAGED_MEASURES,
    CARRIED_MEASURES,
    INTERCEPT,
    MAX_MEASURES,
    STEPWISE_FOLDS,
)
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.published import write_with_published
from domainsim.seeds import stream
from domainsim.stats import multiple
from domainsim.stats.multiple import adjusted, fit_linear, r_squared
from domainsim.stats.regression import varies
from domainsim.tables import ALL_DIGITS, Tables, write_table


def combined_tables(pairs: Pairs, seed: int) -> Tables:
    """`weights` holds those three models."""
    pairs = pairs.across_domains()
    measures = [measure for measure, values in pairs.distance.items() if varies(values.to_numpy())]
    x = pairs.distance[measures].to_numpy()
    y = pairs.accuracy[pairs.tagger].to_numpy()

    rows = []
    models = {}
    for columns in _best_subset_of_each_size(x, y):
        size = len(columns)
        name = "+".join(measures[column] for column in columns)
        model = fit_linear(x, y, columns)
        r2 = r_squared(y, model.predict(x))
        search = "exhaustive" if multiple.is_exhaustive(len(measures), size) else "forward"
        rows.append((size, name, r2, adjusted(r2, len(y), size), search))
        if size == CARRIED_MEASURES:
            models[name] = model
    best = pd.DataFrame(rows, columns=["n_parameters", "measures", "r2", "adj_r2", "search"])
    best.insert(best.columns.get_loc("search"), "gain_pct", 100 * best["adj_r2"].astype(float).pct_change())

    if rows:
        models["average-model"] = multiple.averaged_model(x, y, min(AVERAGED_MEASURES, len(rows)))
        models["cv-model"] = multiple.stepwise_model(x, y, STEPWISE_FOLDS, stream(seed, "stepwise"))
    return {
        "table-3.7": best.assign(tagger=pairs.tagger),
        "combined-models": _fits(models, x, y),
        "weights": _weights(models, measures),
    }


def _best_subset_of_each_size(x: Floats, y: Floats) -> Iterator[list[int]]:
    """Each with its columns by falling t-ratio."""
    if not varies(y):
        return
    # At least two points must be left over, or a model would fit whatever they were.
    largest = min(MAX_MEASURES, x.shape[1], len(y) - 3)
    for size in range(1, largest + 1):
        subsets, _ = multiple.best_subsets(x, y, size)
        if not len(subsets):  # no set of that many measures is independent
            return
        yield multiple.by_t_ratio(x, y, subsets[0].tolist())


def _fits(models: Mapping[str, multiple.Linear], x: Floats, y: Floats) -> pd.DataFrame:
    rows = []
    for name, model in models.items():
        regressors = int(np.count_nonzero(model.weights))
        r2 = r_squared(y, model.predict(x))
        rows.append((name, regressors, r2, adjusted(r2, len(y), regressors)))
    return pd.DataFrame(rows, columns=["model", "regressors", "r2", "adj_r2"])


def _weights(models: Mapping[str, multiple.Linear], measures: Sequence[str]) -> pd.DataFrame:
    rows = []
    for name, model in models.items():
        terms = [(INTERCEPT, model.intercept), *zip(measures, model.weights, strict=True)]
        rows += [(name, measure, weight) for measure, weight in terms if weight]
    return pd.DataFrame(rows, columns=["model", "measure", "weight"])


def write_results(
    accuracies: list[Path], distances: list[Path], weights: Path, results: list[Path], label: str, seed: int
) -> None:
    pairs = Pairs.read(accuracies, distances)
    tables = combined_tables(pairs, seed)
    write_with_published(pairs.with_scoring(tables), results, label)
    # Measures are nearly collinear, so their weights are large and every digit counts.
    write_table(tables["weights"], weights, ALL_DIGITS)
