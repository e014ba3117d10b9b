"""The picture of every claim on every corpus."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from domainsim.plotting.style import BLACK, BLUE, GREY, ORANGE, WIDTH
from domainsim.replication.evidence.pooling import DEPENDS, GENERAL, NOT_FOUND, NOT_RUN
from domainsim.replication.study.members import DEFAULT_READING

#: For each verdict its sign, the colour of that, and the colour behind it. The report's page has the same.
_LOOKS = {
    "holds": ("✓", "#004a75", "#bfe0f5"),
    "fails": ("✗", "#7d3300", "#fbd5ba"),
    "inconclusive": ("?", "#5c4b00", "#f8f0c4"),
    "not-run": ("–", GREY, "#f4f5f7"),
}
_ACROSS_COLOURS = {GENERAL: BLUE, DEPENDS: BLACK, NOT_FOUND: ORANGE}
_INCHES_PER_ROW = 0.175
#: The width of the claims' names and of the last column, in columns of corpora when there are seven.
_NAMES_WIDTH, _ACROSS_WIDTH = 11.5, 2.4
_KEY = (
    "✓ holds   ✗ fails   ? inconclusive   – not run   2/3 seeds on which it holds, if they disagree\n"
    "† a second reading of the claim above, chosen after seeing Brown and MASC"
)


def overview(points: pd.DataFrame) -> Figure:
    corpora = list(points.loc[points["in_panel"] == 1, "corpus"].unique())
    width = max(len(corpora), 7)
    n_rows = points["theme"].nunique() + len(points[["id", "reading"]].drop_duplicates())
    figure = Figure(figsize=(WIDTH * (width + 14) / 21, 1.1 + _INCHES_PER_ROW * n_rows))
    axes = figure.subplots()
    axes.set(xlim=(-_NAMES_WIDTH, width + _ACROSS_WIDTH), ylim=(n_rows, -0.2))
    axes.axis("off")

    step = width / max(len(corpora), 1)
    for column, corpus in enumerate(corpora):
        axes.text((column + 0.45) * step, -0.1, corpus, rotation=65, rotation_mode="anchor")
    axes.text(width + 0.3, -0.1, "Across\ncorpora", weight="bold", va="bottom")

    row = 0
    for theme, tests in points.groupby("theme", sort=False):
        _write(axes, -_NAMES_WIDTH, row, theme, weight="bold")
        row += 1
        for _, cells in tests.groupby(["id", "reading"], sort=False):
            _draw_test(axes, row, cells, corpora, width)
            row += 1
    figure.supxlabel(_KEY, x=0.01, ha="left", size=7.5)
    return figure


def _draw_test(axes: Axes, row: int, cells: pd.DataFrame, corpora: list[str], width: int) -> None:
    test = cells.iloc[0]
    if test["reading"] == DEFAULT_READING:
        _write(axes, 0.2 - _NAMES_WIDTH, row, test["name"], size=8)
    else:
        _write(axes, 0.7 - _NAMES_WIDTH, row, f"† {test['name']}", size=7.5, color="#57606a")
    if not test["in_panel"]:
        remark = " not run" if test["verdict"] == NOT_RUN else f" on {test['corpus']} alone"
        _draw_cell(axes, 0, width, row, test["verdict"], remark)
        return
    step = width / len(corpora)
    for cell in cells.itertuples():
        seeds = "" if cell.seeds_agree else f"{cell.seeds_holding:.0f}/{cell.seeds:.0f}"
        _draw_cell(axes, corpora.index(cell.corpus) * step, step, row, cell.verdict, seeds)
    across = test["across_corpora"]
    _write(axes, width + 0.3, row, across, size=8, color=_ACROSS_COLOURS.get(across, GREY))


def _draw_cell(axes: Axes, left: float, width: float, row: int, verdict: str, remark: str) -> None:
    sign, ink, paper = _LOOKS[verdict]
    axes.barh(row + 0.5, width - 0.08, 0.88, left + 0.04, color=paper)
    _write(axes, left + width / 2, row, sign + remark, ha="center", color=ink, size=6.5 if remark else 8.5)


def _write(axes: Axes, x: float, row: int, text: str, **style: Any) -> None:
    axes.text(x, row + 0.55, text, va="center", in_layout=False, **style)
