"""Figures 4.5 and 4.6."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.style import GREY, MARKERS, legend_below, panels

_MICRO_F = "Micro F (%)"


def one_omitted(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=3)
    for (kind, rows), marker in zip(
        points.fillna({"feature_type": "no"}).groupby("feature_type"), MARKERS, strict=False
    ):
        axes.plot(rows["distance"], rows["micro_f"], marker, fillstyle="none", label=kind.capitalize())
    axes.set(xlabel="Instance distance", ylabel=_MICRO_F)
    axes.legend(title="Feature omitted")
    return figure


def four_omitted(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=3.2)
    for (count, rows), marker in zip(points.groupby("bad_features"), MARKERS, strict=False):
        axes.plot(
            rows["distance_deviation_pct"],
            rows["micro_f"],
            marker,
            ms=3,
            fillstyle="none",
            label=f"{count:.0f} bad",
        )
    axes.axhline(points["micro_f"].iloc[0], color=GREY, linestyle="--", linewidth=1, label="None omitted")
    axes.set(xlabel="Distance deviation (%)", ylabel=_MICRO_F)
    legend_below(figure, axes, columns=3)
    return figure
