"""The contest: predict accuracy on a domain that the fit has seen in neither role."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from domainsim.arrays import Flags, Floats
from domainsim.experiments.combined import AVERAGED_MEASURES, CARRIED_MEASURES, STEPWISE_FOLDS
from domainsim.labels import told_apart
from domainsim.learners.registry import headline_tagger
from domainsim.methods.prediction.unseen import (
    Predictor,
    by_best_line,
    by_line,
    by_mean,
    by_raw_estimate,
    leave_domain_out,
    summary,
)
from domainsim.seeds import stream
from domainsim.stats import multiple
from domainsim.stats.regression import Interval, varies
from domainsim.study.columns import PAIR, RUN

OURS = ("default", "default-one-domain")


def contest(runs: pd.DataFrame, distances: pd.DataFrame, test_folds: int, seed: int) -> pd.DataFrame:
    """A row per tagger, method and pair, with the true and the predicted accuracy."""
    tested = distances[distances["test_fold"] < test_folds]
    # UPTR needs the test tags, so here it is taken on predicted ones.
    measures = tested.groupby(PAIR).mean().drop(columns=[*RUN[1::2], "uptr"], errors="ignore")
    tables = []
    for tagger, rows in runs.groupby("tagger"):
        table = rows.join(measures, on=PAIR)
        train, test = (table[role].to_numpy() for role in PAIR)
        methods = _methods(table, list(measures), seed)
        predictions = {name: leave_domain_out(train, test, method) for name, method in methods.items()}
        predictions |= {
            n: Interval(*(table[n + end].to_numpy() for end in ("", ":low", ":high"))) for n in OURS
        }
        for name, interval in predictions.items():
            tables.append(table[[*PAIR, "accuracy"]].assign(tagger=tagger, method=name, **interval._asdict()))
    return pd.concat(tables)


def _methods(table: pd.DataFrame, measures: list[str], seed: int) -> dict[str, Predictor]:
    y, x = table["accuracy"].to_numpy(), table[measures].to_numpy()
    methods = {"mean": by_mean(y), "best-measure": by_best_line(x, y) if measures else by_mean(y)}
    methods |= {name: by_line(table[name].to_numpy(), y) for name in [*measures, "uptr"]}
    methods["source-accuracy"] = by_raw_estimate(table["source-accuracy"].to_numpy(), y)
    for name in table[["atc", "confidence", "agreement"]].dropna(axis=1):
        values = table[name].to_numpy()
        methods |= {name: by_raw_estimate(values, y), f"{name}+line": by_line(values, y)}

    def best_three(x: Floats, y: Floats, most: int) -> multiple.Linear:
        return multiple.fit_linear(
            x, y, multiple.best_subsets(x, y, min(CARRIED_MEASURES, most))[0][0].tolist()
        )

    searches: dict[str, Callable[[Floats, Floats, int], multiple.Linear]] = {
        "best-three": best_three,
        "average-model": lambda x, y, most: multiple.averaged_model(x, y, min(AVERAGED_MEASURES, most)),
        "cv-model": lambda x, y, _: multiple.stepwise_model(x, y, STEPWISE_FOLDS, stream(seed, "stepwise")),
    }
    return methods | {name: _by_model(search, x, y) for name, search in searches.items()}


def _by_model(search: Callable[[Floats, Floats, int], multiple.Linear], x: Floats, y: Floats) -> Predictor:
    """The measures are chosen, and weighted, on the known rows alone."""

    def predict(known: Flags, asked: Flags) -> Interval:
        usable = x[:, [varies(column) for column in x[known].T]]
        if not usable.shape[1] or not varies(y[known]):
            return by_mean(y)(known, asked)
        most = min(
            int(np.linalg.matrix_rank(np.corrcoef(usable[known].T), 1e-6)), max(1, int(known.sum()) - 3)
        )
        return by_line(search(usable[known], y[known], most).predict(usable), y)(known, asked)

    return predict


def prediction_tables(
    contests: Mapping[str, pd.DataFrame], rankings: Mapping[str, pd.DataFrame], labels: Mapping[str, str]
) -> dict[str, pd.DataFrame]:
    """From each role's contest and ranking, and the label of its corpus."""
    labels = told_apart({role: labels[role] for role in contests})
    every, ranking = (
        pd.concat(table.assign(corpus=labels[role]) for role, table in tables.items())
        for tables in (contests, rankings)
    )
    rows = [
        {"corpus": corpus, "tagger": tagger, "method": method}
        | summary(Interval(*pairs[list(Interval._fields)].to_numpy().T), pairs["accuracy"].to_numpy())
        for (corpus, tagger, method), pairs in every.groupby(["corpus", "tagger", "method"])
    ]
    tagger = headline_tagger(every["tagger"])
    shown = every[(every["tagger"] == tagger) & every["method"].isin(["best-measure", *OURS])]
    return {
        "prediction": pd.DataFrame(rows).sort_values(["corpus", "tagger", "mae", "method"]),
        "predictions": shown,
        "ranking": ranking,
    }
