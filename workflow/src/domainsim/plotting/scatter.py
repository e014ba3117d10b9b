"""A score against a distance, with its line and prediction interval."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from domainsim.plotting.style import (
    BLACK,
    BLUE,
    COLOURS,
    DASHES,
    GREY,
    MARKERS,
    legend_below,
    measure_label,
    name_points,
    panels,
    score_label,
)
from domainsim.stats.regression import pearson, prediction_interval


def accuracy_against_distance(points: pd.DataFrame) -> Figure:
    """A panel per measure."""
    figure, all_axes = panels(points["measure"].nunique(), sharey=True)
    for axes, (measure, rows) in zip(all_axes, points.groupby("measure", sort=False), strict=True):
        label = "Domain" if (rows["train_domain"] == rows["test_domain"]).all() else "Pair of domains"
        axes.plot(rows["distance"], rows["accuracy"], "o", color=BLUE, ms=3, alpha=0.8, label=label)
        axes.set_title(draw_fit(axes, rows["distance"], rows["accuracy"]))
        draw_interval(axes, rows)
        axes.set_xlabel(measure_label(measure))
        axes.locator_params(axis="x", nbins=4)
    for axes in all_axes[::3]:
        axes.set_ylabel("Score" if points["tagger"].iloc[0] == "score" else score_label(points))
    legend_below(figure, all_axes[0])
    return figure


def draw_fit(
    axes: Axes, x: pd.Series, y: pd.Series, label: str | None = "Least squares", **look: object
) -> str:
    """Draw the least-squares line, and give its r² in words."""
    ends = np.array([x.min(), x.max()])
    line = prediction_interval(x.to_numpy(), y.to_numpy(), ends).predicted
    axes.plot(ends, line, label=label)[0].set(**{"color": BLACK, "linestyle": "-", "linewidth": 1, **look})
    r = pearson(x.to_numpy(), y.to_numpy())
    return "r² undefined" if np.isnan(r) else f"r² = {r**2:.3f}"


def draw_interval(axes: Axes, rows: pd.DataFrame) -> None:
    rows = rows.sort_values("distance")
    lines = axes.plot(rows["distance"], rows[["low", "high"]].to_numpy(), "--", color=GREY, linewidth=1)
    lines[0].set_label("95% prediction interval, leave-one-out")


def domain_map(points: pd.DataFrame) -> Figure:
    """Figure A.2."""
    figure, all_axes = panels(points["measure"].nunique(), columns=2, height=3)
    for axes, (measure, rows) in zip(all_axes, points.groupby("measure", sort=False), strict=True):
        axes.plot(rows["x"], rows["y"], "o")
        axes.set_title(f"{measure_label(measure)}\n{rows['shown_pct'].iloc[0]:.0f}% of the spread")
        axes.set(xlabel="First component", ylabel="Second component")
        axes.set_aspect("equal", adjustable="datalim")
        axes.margins(0.2)
    for axes, (_, rows) in zip(all_axes, points.groupby("measure", sort=False), strict=True):
        name_points(axes, rows["x"], rows["y"], rows["domain"])
    return figure


def draw_series(axes: Axes, x: pd.Series, y: pd.Series, name: str, number: int) -> None:
    """Points and their line in the look of series `number`, with the fit in their legend entry."""
    fit = draw_fit(axes, x, y, None, color=COLOURS[number], linestyle=DASHES[number])
    axes.plot(x, y, MARKERS[number], color=COLOURS[number], label=f"{name}, {fit}")
