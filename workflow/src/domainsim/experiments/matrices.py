"""Distance and accuracy from every domain to every other, and to itself (5.2; Table 5.1)."""

import pandas as pd

from domainsim.study.pairs import Pairs


def matrices(pairs: Pairs, measure: str) -> dict[str, pd.DataFrame]:
    """A row per training domain and a column per test domain. The diagonal compares different folds."""
    (measure,) = pairs.available([measure], at_most=1)

    def matrix(values: pd.Series) -> pd.DataFrame:
        return values.unstack().add_prefix("on:").reset_index()

    distance, accuracy = pairs.distance[measure], pairs.accuracy[pairs.tagger]
    return {
        "table-5.1": matrix(distance).assign(measure=measure),
        "accuracy-matrix": pd.concat(matrix(values).assign(tagger=t) for t, values in pairs.accuracy.items()),
        "distance-heatmap": distance.reset_index(name="distance").assign(measure=measure),
        "accuracy-heatmap": accuracy.reset_index(name="accuracy").assign(tagger=pairs.tagger),
    }
