"""Learning curves of the selectors: Figures 4.2 and 4.3, and the same by tokens."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.plotting.style import (
    COLOURS,
    DASHES,
    MARKERS,
    count_axis,
    legend_below,
    measure_label,
    panels,
)

_MEASURES = [DEFAULT_MEASURE, "js"]
_METHODS = {
    **{measure: measure_label(measure) for measure in _MEASURES},
    "random": "Random",
    "moore-lewis": "Moore–Lewis",
    "greedy": "Greedy Rényi",
}


def against_size(points: pd.DataFrame) -> Figure:
    """A panel per test domain."""
    unit = "tokens" if "tokens" in points else "sentences"
    figure, all_axes = _curves(points, [unit])
    for axes in all_axes:
        count_axis(axes, f"Training {unit}")
        axes.locator_params(axis="x", nbins=3)
    return figure


def against_distance(points: pd.DataFrame) -> Figure:
    """Those panels for each of the two distances."""
    figure, all_axes = _curves(points, _MEASURES)
    for number, axes in enumerate(all_axes):
        axes.set_xlabel(measure_label(_MEASURES[number % len(_MEASURES)]))
        axes.locator_params(axis="x", nbins=3)
    return figure


def _curves(points: pd.DataFrame, columns: Sequence[str]) -> tuple[Figure, list[Axes]]:
    cells = [(domain, rows, column) for domain, rows in points.groupby("test_domain") for column in columns]
    per_row = 3 if len(columns) == 1 else 4
    figure, all_axes = panels(len(cells), per_row, height=2.1)
    for axes, (domain, rows, column) in zip(all_axes, cells, strict=True):
        for number, (method, label) in enumerate(_METHODS.items()):
            if len(curve := rows[rows["method"] == method]):
                look = {"color": COLOURS[number], "linestyle": DASHES[number], "marker": MARKERS[number]}
                axes.plot(curve[column], curve["accuracy"], label=label, ms=2.5, lw=1)[0].set(**look)
        axes.set_title(f"Test: {domain}")
    for axes in all_axes[::per_row]:
        axes.set_ylabel("Accuracy (%)")
    legend_below(figure, all_axes[0], columns=5)
    return figure, all_axes
