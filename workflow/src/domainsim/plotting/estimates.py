"""The plot of `domainsim estimate`."""

from math import ceil
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from domainsim.plotting.style import BLACK, BLUE, GREY, ORANGE, SKY, WIDTH, NotebookFigure, legend_below

_MAX_TICKS, _MAX_LENGTH = 30, 24


def scores(points: pd.DataFrame) -> Figure:
    """Draw the estimates over the reference's range. The points without an interval are reference domains."""
    is_domain = points["low"].isna()
    domains, shown = points[is_domain].sort_values("score"), points[~is_domain]
    by, threshold = points["by"].iloc[0], points["fail_below"].iloc[0]
    figure = NotebookFigure(figsize=(WIDTH, 3.4))
    axes = figure.subplots()
    lowest, highest = domains["score"].min(), domains["score"].max()
    label = "Reference's score" if len(domains) == 1 else "Range of the reference"
    axes.axhspan(lowest, highest, facecolor="#EBEBEB", edgecolor="#C8C8C8", linewidth=0.8, label=label)
    if pd.isna(by):
        shown = pd.concat([domains, shown])
        axes.plot(range(len(domains)), domains["score"], "s", color=GREY, label="Reference domain")
    shown = shown.reset_index()
    _draw_estimates(axes, shown[shown["low"].notna()])
    if pd.notna(threshold):
        axes.axhline(threshold, color=BLACK, linestyle=":", linewidth=1, label=f"Fails below {threshold:g}")

    names = shown["name"].iloc[:: ceil(len(shown) / _MAX_TICKS)]
    names = names.mask(names.str.len() > _MAX_LENGTH, "…" + names.str[1 - _MAX_LENGTH :])
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(names.index, names, **(slant if names.str.len().max() * len(names) > 80 else {}))
    metric = points["metric"].iloc[0]
    axes.set(
        xlabel="" if pd.isna(by) else by,
        ylabel=f"{metric[0].upper()}{metric[1:]} (%)",
        xlim=(-0.6, len(shown) - 0.4),
    )
    legend_below(figure, axes, columns=3)
    return figure


def _draw_estimates(axes: Axes, rows: pd.DataFrame) -> None:
    width = 1.3 if len(rows) <= 100 else 0.5
    axes.vlines(
        rows.index, rows["low"], rows["high"], color=SKY, linewidth=width, linestyle="-", label="95% interval"
    )
    for chosen, marker, colour, size, label in (
        (rows["flag"].isna(), "o", BLUE, 4.5, "Estimate"),
        (rows["flag"] == "drop", "v", ORANGE, 7, "Drop beyond noise"),
        (rows["flag"] == "rise", "^", BLACK, 7, "Rise beyond noise"),
    ):
        if chosen.any():
            axes.plot(rows["score"][chosen], marker, color=colour, markersize=size, label=label)
    if len(doubtful := rows["score"][rows["reliable"].eq(False)]):
        axes.plot(doubtful, "o", color=BLACK, fillstyle="none", markersize=11, mew=0.7, label="Not reliable")
