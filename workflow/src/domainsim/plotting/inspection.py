"""The plots of `domainsim distance` for one pair."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.style import BLUE, ORANGE, legend_below, measure_label, panels

_WORDS, _MAX_LENGTH = 20, 30


def growth(points: pd.DataFrame) -> Figure:
    figure, all_axes = panels(points["measure"].nunique(), height=2.1)
    for axes, (measure, rows) in zip(all_axes, points.groupby("measure", sort=False), strict=True):
        axes.plot(rows["share_pct"], rows["distance"])
        axes.set(xlabel="Share of both corpora (%)", ylabel=measure_label(measure))
    return figure


def words(points: pd.DataFrame) -> Figure:
    top = points.head(_WORDS).reset_index()
    figure, (axes,) = panels(1, height=3.8)
    is_unknown = top["train_count"] == 0
    for rows, colour, hatch, label in (
        (top[is_unknown], ORANGE, "///", "Not in"),
        (top[~is_unknown], BLUE, "", "In"),
    ):
        if len(rows):
            axes.barh(
                rows.index,
                rows["share_pct"],
                color=colour,
                hatch=hatch,
                ec="white",
                label=f"{label} training",
            )
    axes.set_yticks(top.index, top["word"].str[:_MAX_LENGTH])
    axes.set(xlabel=f"Share of {measure_label(top['measure'][0])} (%)", ylim=(len(top) - 0.4, -0.6))
    legend_below(figure, axes)
    return figure
