"""Figures 3.2 and 3.3."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.style import BLACK, GREY, count_axis, legend_below, measure_label, panels

_SIZE = "Tokens in each sample"


def distance_curves(points: pd.DataFrame) -> Figure:
    figure, all_axes = panels(points["measure"].nunique(), columns=2, height=2.9)
    for axes, (measure, rows) in zip(all_axes, points.groupby("measure"), strict=True):
        curves = rows.pivot(index="tokens", columns=["train_domain", "test_domain"], values="distance")
        lines = axes.plot(curves.index, curves.to_numpy(), "-", color=GREY, linewidth=0.4, alpha=0.6)
        lines[0].set_label("One ordered pair of domains")
        axes.plot(curves.mean(axis=1), "-", color=BLACK, linewidth=1.8, label=f"Mean of {len(lines)} pairs")
        axes.set_ylabel(measure_label(measure))
        count_axis(axes, _SIZE)
    legend_below(figure, all_axes[0])
    return figure


def change_curves(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=2.8)
    for measure, curve in points.groupby("measure"):
        axes.plot(curve["tokens"], curve["change"], label=measure_label(measure))
    axes.set_ylabel("Relative change of the mean distance")
    count_axis(axes, _SIZE)
    axes.legend()
    return figure
