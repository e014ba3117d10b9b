"""Table 5.1, and the same for accuracy."""

from pathlib import Path

import pandas as pd

from domainsim.replication.study.pairs import Pairs
from domainsim.tables import Tables, write_tables


def matrix_tables(pairs: Pairs, measure: str) -> Tables:
    """A row per training domain and a column per test domain. The diagonal compares different folds."""
    (measure,) = pairs.available([measure], at_most=1)

    def matrix(values: pd.Series) -> pd.DataFrame:
        return values.unstack().add_prefix("on:").reset_index()

    distance = pairs.distance[measure]
    accuracy = pairs.accuracy[pairs.tagger]
    return {
        "table-5.1": matrix(distance).assign(measure=measure),
        "accuracy-matrix": pd.concat(matrix(values).assign(tagger=t) for t, values in pairs.accuracy.items()),
        "distance-heatmap": distance.reset_index(name="distance").assign(measure=measure),
        "accuracy-heatmap": accuracy.reset_index(name="accuracy").assign(tagger=pairs.tagger),
    }


def write_results(
    accuracies: list[Path],
    distances: list[Path],
    results: list[Path],
    label: str,
    measure: str,
    lead: str | None,
) -> None:
    pairs = Pairs.read(accuracies, distances, lead)
    write_tables(pairs.with_scoring(matrix_tables(pairs, measure)), results, label)
