"""The ratio law, with a panel for each corpus."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator, StrMethodFormatter

from domainsim.plotting.style import BLUE, GREY, ORANGE, legend_below, panels
from domainsim.replication.sections.blind_trial.predictions import CORPORA

_COLUMNS = 4
_LOOKS = {"mbt": (BLUE, "o"), "svm": (ORANGE, "+")}


def law(points: pd.DataFrame) -> Figure:
    """Both axes are logarithmic, so the law itself is the diagonal. The trial's corpora come first."""
    if points.empty:
        return panels(1)[0]
    corpora = sorted(points["corpus"].unique(), key=lambda name: name not in CORPORA)
    figure, all_axes = panels(len(corpora), _COLUMNS, height=1.9 if len(corpora) > 1 else 3)
    for axes, corpus in zip(all_axes, corpora, strict=True):
        own = points[points["corpus"] == corpus]
        for tagger, rows in own.groupby("tagger"):
            colour, marker = _LOOKS[str(tagger)]
            axes.plot(
                rows["kl_ratio"], rows["error_ratio"], marker, color=colour, ms=3, alpha=0.7, label=tagger
            )
        ratios = own[["kl_ratio", "error_ratio"]].to_numpy()
        ends = [ratios.min(), ratios.max()]
        axes.plot(ends, ends, "-", color=GREY, linewidth=1, zorder=0, label="Equal ratios")
        axes.set(xscale="log", yscale="log", title=f"{corpus} (blind)" if corpus in CORPORA else corpus)
        steps = (1, 1.5, 2, 3, 5, 7) if ends[1] / ends[0] > 2 else (1, 1.2, 1.4, 1.6, 1.8, 2, 6, 8)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set(major_locator=LogLocator(subs=steps, numticks=99), minor_locator=NullLocator())
            axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    for axes in all_axes[::_COLUMNS]:
        axes.set_ylabel("Ratio of errors")
    for axes in all_axes[-_COLUMNS:]:
        axes.set_xlabel("Ratio of KL distances")
    legend_below(figure, all_axes[0])
    return figure
