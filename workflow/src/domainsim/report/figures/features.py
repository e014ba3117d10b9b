"""Figures 4.4 to 4.6."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.scatter import draw_fit
from domainsim.plotting.style import GREY, MARKERS, legend_below, name_points, panels

_F = "Micro F (%)"


def held_out_domains(points: pd.DataFrame) -> Figure:
    figure, all_axes = panels(2, height=3)
    cells = list(zip(all_axes, points.groupby("classifier"), strict=True))
    for axes, (classifier, rows) in cells:
        axes.plot(rows["distance"], rows["micro_f"], "o")
        axes.set_title(
            f"{classifier.capitalize()} words, {draw_fit(axes, rows['distance'], rows['micro_f'])}"
        )
        axes.set(xlabel="Instance distance", ylabel=_F)
        axes.margins(0.15)
    for axes, (_, rows) in cells:
        name_points(axes, rows["distance"], rows["micro_f"], rows["test_domain"])
    return figure


def one_omitted(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=3)
    for (kind, rows), marker in zip(
        points.fillna({"feature_type": "no"}).groupby("feature_type"), MARKERS, strict=False
    ):
        axes.plot(rows["distance"], rows["micro_f"], marker, fillstyle="none", label=kind.capitalize())
    axes.set(xlabel="Instance distance", ylabel=_F)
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
    axes.set(xlabel="Distance deviation (%)", ylabel=_F)
    legend_below(figure, axes, columns=3)
    return figure
