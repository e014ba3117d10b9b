"""Figures 3.10 and 3.11."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.scatter import draw_fit, draw_series
from domainsim.plotting.style import MARKERS, legend_below, measure_label, panels


def attachment(points: pd.DataFrame) -> Figure:
    """Figure 3.10."""
    figure, (axes,) = panels(1, height=3)
    labels = ["Without GENIA", "With GENIA"] if points["with_genia"].any() else ["Pair of domains"]
    for (with_genia, rows), marker in zip(points.groupby("with_genia"), MARKERS, strict=False):
        axes.plot(rows["distance"], rows["attachment_f1"], marker, label=labels[with_genia])
    axes.set_title(draw_fit(axes, points["distance"], points["attachment_f1"]))
    axes.set(xlabel=measure_label(points["measure"].iloc[0]), ylabel="Attachment F1 (%)")
    legend_below(figure, axes)
    return figure


def attachment_and_tagging(points: pd.DataFrame) -> Figure:
    """Figure 3.11."""
    figure, (axes,) = panels(1, height=3)
    for number, (column, name) in enumerate(
        {"accuracy": "Tagging accuracy", "attachment_f1": "Attachment F1"}.items()
    ):
        draw_series(axes, points["distance"], points[column], name, number)
    axes.set(xlabel=measure_label(points["measure"].iloc[0]), ylabel="Score (%)")
    legend_below(figure, axes)
    return figure
