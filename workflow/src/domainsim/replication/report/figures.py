"""The main figure: a forest plot with a row for each claim."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from domainsim.plotting.style import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE
from domainsim.replication.evidence import verdicts
from domainsim.replication.evidence.judging import ALL
from domainsim.replication.evidence.wording import figures, number
from domainsim.replication.study.members import DEFAULT_READING

_SOFT = "#57606a"
_COLOURS = {
    verdicts.GENERAL: BLUE,
    verdicts.HOLDS: BLUE,
    verdicts.WEAKER: GREEN,
    verdicts.DEPENDS: PURPLE,
    verdicts.NOT_FOUND: ORANGE,
    verdicts.FAILS: ORANGE,
}
_MARKS: dict[str, dict[str, Any]] = {
    "our effect and its 95% interval": {"marker": "s", "markersize": 4, "linewidth": 1.8, "linestyle": "-"},
    "one corpus": {"marker": "o", "markersize": 2.6, "linestyle": "", "alpha": 0.55, "markeredgewidth": 0},
    "published": {"marker": "D", "markersize": 4.2, "linestyle": "", "markerfacecolor": "none"},
    "bound": {"marker": "|", "markersize": 9, "linestyle": ""},
}
_INCHES, _INCHES_PER_ROW = 9.7, 0.2
#: Where each column starts. The plot lies between −1 and 1, with the null at 0.
_NAMES, _OURS, _PUBLISHED, _VERDICT, _END = -4.1, 1.12, 2.54, 2.66, 3.85
_NOTE = (
    "Each row has its own scale. A claim of several parts shows its weakest, by its letter. "
    "◁ The claim is that the effect stays under, or between, its bounds.\n"
    "An interval is over corpora, or over the domains of the one corpus that is named. "
    "† A second test disagrees with the verdict."
)


def overview(points: pd.DataFrame) -> Figure:
    points = points[(points["reading"] == DEFAULT_READING) & (points["in_tally"] == 1)]
    summaries = points[points["is_summary"] == 1]
    n_rows = summaries["theme"].nunique() + len(summaries)
    figure = Figure(figsize=(_INCHES, 1 + _INCHES_PER_ROW * n_rows))
    axes = figure.subplots()
    axes.set(xlim=(_NAMES, _END), ylim=(n_rows - 0.5, -1.5))
    axes.axis("off")
    axes.plot([0, 0], [-0.5, n_rows], color=GREY, linewidth=0.8, linestyle="-")
    for x, heading, side in (
        (0, "Null", "center"),
        (_OURS, "Ours", "left"),
        (_PUBLISHED, "Published", "right"),
        (_VERDICT, "Verdict", "left"),
    ):
        _write(axes, x, -1, heading, ha=side, weight="bold")

    row = 0
    for theme, claims in summaries.groupby("theme", sort=False):
        _write(axes, _NAMES, row, theme, weight="bold", size=8.5)
        for claim in claims.to_dict("records"):
            row += 1
            is_dot = (points["id"] == claim["id"]) & (points["is_summary"] == 0)
            _draw_claim(axes, row, claim, points.loc[is_dot, "effect"].dropna().tolist())
        row += 1
    handles = [Line2D([], [], color=BLACK, label=label, **style) for label, style in _MARKS.items()]
    figure.legend(handles=handles, loc="outside upper center", ncols=len(handles))
    figure.supxlabel(_NOTE, x=0.01, ha="left", size=7.5, color=_SOFT)
    return figure


def _draw_claim(axes: Axes, row: int, claim: dict[Any, Any], corpora: list[float]) -> None:
    colour = _COLOURS.get(claim["verdict"], _SOFT)
    where = "" if claim["corpus"] == ALL or claim["verdict"] == verdicts.NOT_RUN else f", {claim['corpus']}"
    axes.axhspan(row - 0.5, row + 0.5, color="#f4f5f7", linewidth=0, zorder=0, visible=row % 2 == 1)
    _write(axes, _NAMES + 0.03, row, claim["part"], color=_SOFT, size=7)
    _write(
        axes,
        _NAMES + 0.32,
        row,
        claim["name"] + " ◁" * pd.notna(claim["margin_from"]) + " †" * claim["is_disputed"],
    )
    _write(axes, _OURS, row, figures(claim), size=7.5)
    _write(axes, _PUBLISHED, row, number(claim["published"]), size=7.5, ha="right")
    _write(
        axes,
        _VERDICT,
        row,
        claim["verdict"] + where,
        color=colour,
        size=7.5,
        weight="bold" if not where else "normal",
    )
    if claim["verdict"] == verdicts.NOT_RUN:
        return

    bounds = [bound for bound in (claim["margin_from"], claim["bound"]) if np.isfinite(bound)]
    marked = [claim["low"], claim["effect"], claim["high"]], corpora, [claim["published"]], bounds
    reach = np.nanmax(np.abs(np.concatenate(marked) - claim["null"])) or 1
    for values, style, ink in zip(marked, _MARKS.values(), (colour, BLACK, BLACK, BLACK), strict=True):
        x = (np.array(values) - claim["null"]) / reach
        axes.plot(x, np.full(len(x), row), color=ink, markevery=[1] if values is marked[0] else None, **style)


def _write(axes: Axes, x: float, row: int, text: str, size: float = 8, **style: Any) -> None:
    axes.text(x, row, text, va="center_baseline", in_layout=False, size=size, **style)
