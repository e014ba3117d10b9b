"""Figures A.4 to A.8."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure

from domainsim.plotting.style import BLUE, GREY, WIDTH, legend_below, measure_label, panels


def distributions(points: pd.DataFrame) -> Figure:
    """A small panel for each, because several differ from the reference by less than a line's width."""
    frequencies = points.set_index("id").filter(like="token")
    figure, all_axes = panels(len(points) - 1, columns=6, height=1.25, sharey=True)
    for axes, (name, row) in zip(all_axes, frequencies.iloc[1:].iterrows(), strict=True):
        axes.plot([1, 2, 3], frequencies.iloc[0], "--", color=GREY, label="Reference")
        axes.plot([1, 2, 3], row, "o-", color=BLUE, label="Distribution with this id")
        axes.set(title=str(name), xticks=[1, 2, 3], xlim=(0.7, 3.3), ylim=(-0.06, 1), xlabel="Token")
    figure.supylabel("Relative frequency", size=8.5)
    legend_below(figure, all_axes[0])
    return figure


def relative_distances(points: pd.DataFrame) -> Figure:
    """Bars go from dark to light in the order of the legend."""
    figure = Figure(figsize=(WIDTH, 2.9))
    axes, groups = figure.subplots(), points.groupby("measure", sort=False)
    width = 0.84 / len(groups)
    for number, (measure, rows) in enumerate(groups):
        places = rows["id"] + (number - (len(groups) - 1) / 2) * width
        shade = colormaps["cividis"](np.linspace(0, 1, len(groups))[number])
        axes.bar(
            places, rows["relative"], width, color=shade, ec="black", lw=0.3, label=measure_label(measure)
        )
    axes.set(xticks=points["id"].unique(), xlabel="Distribution", ylabel="Relative distance")
    legend_below(figure, axes, columns=3)
    return figure


def drift(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=2.8)
    for measure in ("euclidean", "kl"):
        axes.plot(points["decrease"], points[measure], label=measure_label(measure))
    axes.plot(points["decrease"], points["euclidean"] - points["kl"], label="Their difference")
    axes.set(xlabel="Decrease in the frequency of token 3", ylabel="Relative distance")
    axes.legend()
    return figure
