"""Attachment and tagging against distance (Figures 3.10 and 3.11)."""

from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.study.columns import FOLD_COLUMNS, PAIR
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.published import write_with_published
from domainsim.stats.regression import pearson, varies
from domainsim.tables import Tables, read_stacked

#: The column with each task's score.
TASKS = {"attachment": "attachment_f1", "tagging": "accuracy", "tagging, harmonised": "harmonised_accuracy"}


def attachment_tables(runs: pd.DataFrame, pairs: Pairs) -> Tables:
    (measure,) = pairs.available([DEFAULT_MEASURE], at_most=1)
    table = runs.groupby(PAIR).mean().drop(columns=FOLD_COLUMNS)
    table = table.assign(accuracy=pairs.accuracy["mbt"], distance=pairs.distance[measure], measure=measure)
    table = table.reset_index()

    across = table[table["train_domain"] != table["test_domain"]]
    across = across.assign(with_genia=(across[PAIR] == "genia").any(axis=1).astype(int))
    # GENIA is both distant and annotated differently, so the other pairs are also fitted alone.
    subsets = {"all": across}
    if across["with_genia"].any():
        subsets["without genia"] = across.query("with_genia == 0")

    fits = []
    for name, rows in subsets.items():
        for task, column in TASKS.items():
            x, y = rows["distance"].to_numpy(), rows[column].to_numpy()
            fits.append(
                (task, name, len(rows), rows[column].mean(), pearson(x, y) ** 2, measure, _slope(x, y))
            )
    return {
        "attachment": table,
        "attachment-fits": pd.DataFrame(
            fits, columns=["task", "pairs", "n", "mean_score", "r2", "measure", "slope"]
        ),
        "figure-3.10": across[[*PAIR, "measure", "distance", "attachment_f1", "with_genia"]],
        "figure-3.11": across[[*PAIR, "measure", "distance", "attachment_f1", "accuracy"]],
    }


def _slope(x: Floats, y: Floats) -> float:
    """Of the least-squares line. A score that never changes has no r, but it has a slope of 0."""
    if len(x) < 3 or not varies(x):
        return np.nan
    return float(np.cov(x, y)[0, 1] / np.var(x, ddof=1))


def write_results(
    runs: list[Path], accuracies: list[Path], distances: list[Path], results: list[Path], label: str
) -> None:
    write_with_published(
        attachment_tables(read_stacked(runs), Pairs.read(accuracies, distances)), results, label
    )
