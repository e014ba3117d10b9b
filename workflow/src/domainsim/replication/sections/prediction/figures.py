"""Predicted against true accuracy."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.style import BLACK, BLUE, GREY, legend_below, panels


def predicted_against_true(points: pd.DataFrame) -> Figure:
    """A row of panels per corpus, and a panel per method."""
    groups = points.groupby(["corpus", "method"])
    figure, all_axes = panels(len(groups), points["method"].nunique(), height=2.2, sharex="row", sharey="row")
    for axes, ((corpus, method), rows) in zip(all_axes, groups, strict=True):
        axes.vlines(rows["accuracy"], rows["low"], rows["high"], GREY, "solid", lw=0.4, label="95% interval")
        axes.plot(rows["accuracy"], rows["predicted"], "o", color=BLUE, ms=2.5, label="Pair of domains")
        ends = [rows["accuracy"].min(), rows["accuracy"].max()]
        axes.plot(ends, ends, "-", color=BLACK, lw=0.8, label="Exact")
        axes.set(title=f"{corpus}\n{method}", xlabel="True accuracy (%)")
    for axes in all_axes[:: points["method"].nunique()]:
        axes.set_ylabel("Predicted (%)")
    legend_below(figure, all_axes[0])
    return figure
