"""The score against distance, with a panel for each corpus, task and model."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from domainsim.plotting.scatter import draw_fit
from domainsim.plotting.style import BLACK, BLUE, WIDTH, measure_label, panels, score_label


def score_by_target(points: pd.DataFrame) -> Figure:
    """Each corpus is a row of panels, or all are one row if each has a single panel."""
    if points.empty:
        figure = Figure(figsize=(WIDTH, 0.5))
        figure.text(0.5, 0.5, "No corpus of the panel has entities.", ha="center")
        return figure
    cases = points.groupby(["corpus", "task", "tagger"], sort=False)
    per_corpus = cases.ngroups // points["corpus"].nunique()
    figure, all_axes = panels(cases.ngroups, per_corpus if per_corpus > 1 else 3)
    for axes, ((corpus, task, tagger), rows) in zip(all_axes, cases, strict=True):
        for _, target in rows.groupby("test_domain"):
            draw_fit(axes, target["kl"], target["score"], None, color=BLUE, linewidth=0.7, alpha=0.6)
        axes.plot(rows["kl"], rows["score"], "o", color=BLUE, ms=3)
        draw_fit(axes, rows["kl"], rows["score"], None, linewidth=1.5)
        axes.set(title=f"{corpus}: {task}, {tagger}", xlabel=measure_label("kl"), ylabel=score_label(rows))
    legend = {
        "Pair of domains": Line2D([], [], color=BLUE, marker="o", ms=3, linestyle=""),
        "One line for all targets": Line2D([], [], color=BLACK, linewidth=1.5),
        "A line for each target": Line2D([], [], color=BLUE, linewidth=0.7, alpha=0.6),
    }
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=len(legend))
    return figure
