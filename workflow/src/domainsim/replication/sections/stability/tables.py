"""The mean curves, and how fast they level off (Figures 3.2 and 3.3)."""

from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.tables import Tables, read_table, write_tables


def stability_tables(curves: pd.DataFrame) -> Tables:
    mean = curves.groupby(["measure", "tokens"], as_index=False)["distance"].mean()
    mean["change"] = mean.groupby("measure")["distance"].transform(lambda y: relative_change(y.to_numpy()))
    return {
        "stability": mean,
        "stability-pairs": curves,
        "figure-3.2": curves,
        "figure-3.3": mean[["measure", "tokens", "change"]],
    }


def relative_change(distances: Floats) -> Floats:
    """Eq. 3.1: each step over the larger of its two ends. The first size has no step."""
    larger = np.maximum(np.abs(distances[1:]), np.abs(distances[:-1]))
    return np.concatenate([[np.nan], np.abs(np.diff(distances)) / np.where(larger > 0, larger, 1)])


def write_results(curves: Path, results: list[Path], label: str) -> None:
    write_tables(stability_tables(read_table(curves, exact=True)), results, label)
