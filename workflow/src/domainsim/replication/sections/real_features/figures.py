"""Figure 4.4."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.scatter import draw_fit
from domainsim.plotting.style import name_points, panels

_MICRO_F = "Micro F (%)"


def held_out_domains(points: pd.DataFrame) -> Figure:
    figure, all_axes = panels(2, height=3)
    cells = list(zip(all_axes, points.groupby("classifier"), strict=True))
    for axes, (classifier, rows) in cells:
        axes.plot(rows["distance"], rows["micro_f"], "o")
        axes.set_title(
            f"{classifier.capitalize()} words, {draw_fit(axes, rows['distance'], rows['micro_f'])}"
        )
        axes.set(xlabel="Instance distance", ylabel=_MICRO_F)
        axes.margins(0.15)
    for axes, (_, rows) in cells:
        name_points(axes, rows["distance"], rows["micro_f"], rows["test_domain"])
    return figure
