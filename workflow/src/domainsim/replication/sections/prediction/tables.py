"""The contest: predict accuracy on a domain that the fit has seen in neither role."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Flags, Floats
from domainsim.labels import told_apart
from domainsim.learners.registry import headline_tagger
from domainsim.replication.sections.combined.settings import (
    AVERAGED_MEASURES,
    CARRIED_MEASURES,
    STEPWISE_FOLDS,
)
from domainsim.replication.sections.prediction.settings import ON_PREDICTED_TAGS, OUR_METHODS
from domainsim.replication.study.columns import FOLD_COLUMNS, PAIR
from domainsim.scoring.holdout import (
    by_best_line,
    by_mean,
    by_raw_estimate,
    summary,
)
from domainsim.seeds import stream
from domainsim.stats import multiple
from domainsim.stats.regression import Interval, Predictor, by_line, leave_domain_out, varies
from domainsim.tables import (
    Tables,
    read_table,
    read_tables,
    write_tables,
)

#: From regressors and accuracies to a model with at most so many regressors.
Search = Callable[[Floats, Floats, int], multiple.Linear]


def contest(runs: pd.DataFrame, distances: pd.DataFrame, test_folds: int, seed: int) -> pd.DataFrame:
    """A row per tagger, method and pair, with the true and the predicted accuracy."""
    tested = distances[distances["test_fold"] < test_folds]
    measures = tested.groupby(PAIR).mean().drop(columns=[*FOLD_COLUMNS, ON_PREDICTED_TAGS], errors="ignore")
    tables = []
    for tagger, rows in runs.groupby("tagger"):
        table = rows.join(measures, on=PAIR)
        train, test = (table[role].to_numpy() for role in PAIR)
        methods = _methods(table, list(measures), seed)
        predictions = {name: leave_domain_out(train, test, method) for name, method in methods.items()}
        for name in OUR_METHODS:  # the runs have already left the test domain out of these
            predictions[name] = Interval(*table[[name, f"{name}:low", f"{name}:high"]].to_numpy().T)
        for name, interval in predictions.items():
            tables.append(table[[*PAIR, "accuracy"]].assign(tagger=tagger, method=name, **interval._asdict()))
    return pd.concat(tables)


def _methods(table: pd.DataFrame, measures: list[str], seed: int) -> dict[str, Predictor]:
    y = table["accuracy"].to_numpy()
    x = table[measures].to_numpy()
    methods = {"mean": by_mean(y), "best-measure": by_best_line(x, y) if measures else by_mean(y)}
    methods |= {name: by_line(table[name].to_numpy(), y) for name in [*measures, ON_PREDICTED_TAGS]}
    methods["source-accuracy"] = by_raw_estimate(table["source-accuracy"].to_numpy(), y)
    for name in table[["atc", "confidence", "agreement"]].dropna(axis=1):
        values = table[name].to_numpy()
        methods |= {name: by_raw_estimate(values, y), f"{name}+line": by_line(values, y)}

    def best_three(x: Floats, y: Floats, most: int) -> multiple.Linear:
        subsets, _ = multiple.best_subsets(x, y, min(CARRIED_MEASURES, most))
        return multiple.fit_linear(x, y, subsets[0].tolist())

    searches: dict[str, Search] = {
        "best-three": best_three,
        "average-model": lambda x, y, most: multiple.averaged_model(x, y, min(AVERAGED_MEASURES, most)),
        "cv-model": lambda x, y, _: multiple.stepwise_model(x, y, STEPWISE_FOLDS, stream(seed, "stepwise")),
    }
    return methods | {name: _by_model(search, x, y) for name, search in searches.items()}


def _by_model(search: Search, x: Floats, y: Floats) -> Predictor:
    """The measures are chosen, and weighted, on the known rows alone."""

    def predict(known: Flags, asked: Flags) -> Interval:
        usable = x[:, [varies(column) for column in x[known].T]]
        if not usable.shape[1] or not varies(y[known]):
            return by_mean(y)(known, asked)
        independent = int(np.linalg.matrix_rank(np.corrcoef(usable[known].T), 1e-6))
        leaving_two_points_over = max(1, int(known.sum()) - 3)
        model = search(usable[known], y[known], min(independent, leaving_two_points_over))
        return by_line(model.predict(usable), y)(known, asked)

    return predict


def prediction_tables(
    contests: Mapping[str, pd.DataFrame], rankings: Mapping[str, pd.DataFrame], labels: Mapping[str, str]
) -> Tables:
    """From each role's contest and ranking, and the label of its corpus."""
    labels = told_apart({role: labels[role] for role in contests})
    predictions = pd.concat(table.assign(corpus=labels[role]) for role, table in contests.items())
    rows = []
    for (corpus, tagger, method), pairs in predictions.groupby(["corpus", "tagger", "method"]):
        intervals = Interval(*pairs[list(Interval._fields)].to_numpy().T)
        errors = summary(intervals, pairs["accuracy"].to_numpy())
        rows.append({"corpus": corpus, "tagger": tagger, "method": method, **errors})

    is_headline = predictions["tagger"] == headline_tagger(predictions["tagger"])
    return {
        "prediction": pd.DataFrame(rows).sort_values(["corpus", "tagger", "mae", "method"]),
        "predictions": predictions[is_headline & predictions["method"].isin(["best-measure", *OUR_METHODS])],
        "ranking": pd.concat(table.assign(corpus=labels[role]) for role, table in rankings.items()),
    }


def write_results(
    runs: list[Path],
    rankings: list[Path],
    distances: list[Path],
    results: list[Path],
    labels: dict[str, str],
    test_folds: int,
    seed: int,
) -> None:
    """Each list of inputs has a file per role. Those of the runs and rankings are named after it."""
    contests = {
        role_runs.stem: contest(read_table(role_runs), read_table(role_distances), test_folds, seed)
        for role_runs, role_distances in zip(runs, distances, strict=True)
    }
    write_tables(prediction_tables(contests, read_tables(rankings), labels), results)
