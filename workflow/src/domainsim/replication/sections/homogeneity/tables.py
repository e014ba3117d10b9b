"""The fit for each shuffle, and the points of Figure 3.7."""

from pathlib import Path

import pandas as pd

from domainsim.replication.sections.homogeneity.settings import RANDOM_PART_MEASURES
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.pairs import Pairs
from domainsim.tables import Tables, read_stacked, write_tables


def homogeneity_tables(runs: pd.DataFrame) -> Tables:
    """A row per shuffle and measure. The figure shows the first shuffle."""
    measures = list(runs.columns.drop([*PAIR, "mbt", "draw", "domain"]))
    shuffles = {
        draw: Pairs(rows[["mbt"]], rows[measures]) for draw, rows in runs.set_index(PAIR).groupby("draw")
    }
    fits = []
    for draw, pairs in shuffles.items():
        accuracy = pairs.accuracy["mbt"]
        fit = pairs.linearity("mbt")[["measure", "r", "r2"]]
        fits.append(fit.assign(draw=draw, mean_accuracy=accuracy.mean(), sd_accuracy=accuracy.std()))
    return {
        "homogeneity": pd.concat(fits).sort_values(["measure", "draw"]).assign(domain=runs["domain"].iloc[0]),
        "homogeneity-pairs": runs.rename(columns={"mbt": "accuracy_mbt"}),
        "figure-3.7": shuffles[min(shuffles)].points("mbt", RANDOM_PART_MEASURES[:2]),
    }


def write_results(runs: list[Path], results: list[Path], label: str) -> None:
    write_tables(homogeneity_tables(read_stacked(runs)), results, label)
