"""The differences between the effects of two runs."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.style import BLUE, GREY, WIDTH


def draw_differences(points: pd.DataFrame) -> Figure:
    """Draw each difference with its interval. The effects have different units, so each row has its scale."""
    figure = Figure(figsize=(WIDTH * 1.25, 1 + 0.24 * len(points)))
    axes = figure.subplots()
    axes.axvline(0, color=GREY, linewidth=0.8)
    values = points[["difference", "low", "high"]].to_numpy()
    for row, figures in enumerate(values):
        value, low, high = figures / (np.nanmax(np.abs(figures)) or 1)
        colour = BLUE if low > 0 or high < 0 else GREY
        axes.hlines(row, low, high, colour)
        axes.plot(value, row, "o", color=colour, markerfacecolor=colour if colour == BLUE else "white")
    axes.set(xlim=(-1.1, 1.1), ylim=(len(points) - 0.4, -0.6))
    axes.set_xticks([-0.7, 0, 0.7], ["lower in B", "0", "higher in B"])
    axes.set_yticks(range(len(points)), points["name"], size=7.5)
    right = axes.secondary_yaxis("right")
    right.set_yticks(range(len(points)), points["figures"], size=7.5)
    for side in (axes, right):
        side.tick_params(length=0)
        side.spines[["left", "right"]].set_visible(False)
    axes.set_title(f"A: {points['run_a'].iloc[0]}\nB: {points['run_b'].iloc[0]}")
    figure.supxlabel(
        "B − A with its 95% interval over domains. Each row has its own scale. Filled: it excludes 0.",
        size=8,
    )
    return figure
