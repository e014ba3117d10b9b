"""The picture of both fits: one line through all pairs of domains, and one for each test domain."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from domainsim.learners.registry import tagger_label
from domainsim.plotting.scatter import draw_fit
from domainsim.plotting.style import BLUE, ORANGE, legend_below, measure_label, panels, score_label


def accuracy_by_target(points: pd.DataFrame) -> Figure:
    """A row for each tagger, and a column for each measure."""
    groups = points.groupby(["tagger", "measure"], sort=False)
    figure, all_axes = panels(len(groups), columns=points["measure"].nunique(), sharex="col", sharey="row")
    for axes, ((tagger, measure), rows) in zip(all_axes, groups, strict=True):
        _draw_both_fits(axes, rows)
        axes.set(
            xlabel=measure_label(measure), ylabel=f"{score_label(points)}\nof the {tagger_label(tagger)}"
        )
        axes.label_outer()
    legend_below(figure, all_axes[0])
    return figure


def _draw_both_fits(axes: Axes, rows: pd.DataFrame) -> None:
    axes.plot(rows["distance"], rows["accuracy"], "o", color=BLUE, ms=3, alpha=0.8, label="Pair of domains")
    for number, (_, target) in enumerate(rows.groupby("test_domain")):
        label = None if number else "Line for one test domain"
        draw_fit(axes, target["distance"], target["accuracy"], label, color=ORANGE, linewidth=0.7)
    draw_fit(axes, rows["distance"], rows["accuracy"], "Line for all pairs", linestyle="--", linewidth=1.3)
    pooled, per_target = (
        "undefined" if pd.isna(r2) else f"{r2:.2f}" for r2 in rows[["r2", "r2_per_target"]].iloc[0]
    )
    axes.set_title(f"r²: {pooled} pooled, {per_target} per target")
