"""One look for every figure. Series differ in marker or dash as well as in colour, so grey print works."""

import io
import logging
import warnings
from collections.abc import Callable, Iterable
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.ticker import StrMethodFormatter
from matplotlib.transforms import Bbox

from domainsim.files import StrPath, replacing
from domainsim.labels import is_synthetic
from domainsim.measures.registry import parse_measure
from domainsim.metric_names import HEADINGS
from domainsim.plotting.fonts import fonts_for
from domainsim.printable import printable_line

logger = logging.getLogger(__name__)

#: Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = BLUE, ORANGE, BLACK, GREEN, PURPLE, SKY = (
    "#0072B2",
    "#D55E00",
    "#000000",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
)
GREY = "#8C8C8C"
DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))
MARKERS = ("o", "s", "^", "D", "v", "P")
#: Inches: the text width of a page.
WIDTH = 7.0

_SETTINGS: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS, linestyle=DASHES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9,
    "figure.constrained_layout.use": True,
    "font.size": 8.5,
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "svg.hashsalt": "domainsim",
    "text.parse_math": False,  # a domain or a word may hold dollar signs
}
#: Where a point's name may stand, the best place first: its offset across and up, in points.
_SIDES = [(4, 0), (-4, 0), (0, 4), (0, -4), (3, 3), (-3, -3), (3, -3), (-3, 3), (0, 12), (0, -12)]
_NO_DATE: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def render(draw: Callable[[pd.DataFrame], Figure], points: pd.DataFrame, paths: Iterable[StrPath]) -> None:
    """Draw the points and save the figure in each path's format.

    If no installed font has some character of the points' text, an SVG leaves its text to the viewer's fonts,
    and any other format shows that character's number.
    """
    points = _with_text_changed(points, printable_line)
    fonts = fonts_for(value for value in points.to_numpy(object).flat if isinstance(value, str))
    settings = {"font.family": fonts.families}
    if not fonts.missing:
        _draw_and_save(draw, points, paths, settings)
        return

    numbers = {ord(character): f"[U+{ord(character):04X}]" for character in fonts.missing}
    for path in paths:
        if Path(path).suffix == ".svg":
            with warnings.catch_warnings():
                warnings.filterwarnings(
                    "ignore", "Glyph .* missing from|Matplotlib currently does not support"
                )
                as_text = {"font.family": [*fonts.families, "sans-serif"], "svg.fonttype": "none"}
                _draw_and_save(draw, points, [path], as_text)
        else:
            _draw_and_save(draw, _with_text_changed(points, lambda t: t.translate(numbers)), [path], settings)
            logger.warning(
                "%s: no installed font has %r, so such characters are shown by their numbers. Use the SVG, "
                "or install a font such as Noto Sans CJK and empty the folder %s.",
                path,
                min(fonts.missing),
                matplotlib.get_cachedir(),
            )


def drawn(draw: Callable[[pd.DataFrame], Figure], points: pd.DataFrame) -> Figure:
    """Draw the points, for a caller who wants the figure itself."""
    points = _with_text_changed(points, printable_line)
    fonts = fonts_for(value for value in points.to_numpy(object).flat if isinstance(value, str))
    with matplotlib.rc_context({**_SETTINGS, "font.family": fonts.families}):
        figure = draw(points)
        figure.draw_without_rendering()  # ticks take their style when they are first drawn
    return figure


class NotebookFigure(Figure):
    """A figure that a notebook shows, also where pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := io.BytesIO(), format="png", dpi=110)
        return image.getvalue()


def _with_text_changed(points: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    points = points.copy()
    for column in points.select_dtypes(exclude=["number", "bool"]):
        points[column] = points[column].map(lambda value: change(value) if isinstance(value, str) else value)
    return points


def _draw_and_save(
    draw: Callable[[pd.DataFrame], Figure],
    points: pd.DataFrame,
    paths: Iterable[StrPath],
    fonts: dict[Any, Any],
) -> None:
    """Synthetic data is marked as such."""
    with matplotlib.rc_context({**matplotlib.rcParamsDefault, **_SETTINGS, **fonts, "backend": "agg"}):
        figure = draw(points)
        if "corpus" in points and points["corpus"].map(is_synthetic).any():
            figure.suptitle("Synthetic data", x=0.99, ha="right", color=ORANGE, size=9, weight="bold")
        for path in paths:
            kind = Path(path).suffix[1:]
            with replacing(path) as scratch:
                figure.savefig(scratch, format=kind, metadata=_NO_DATE.get(kind), dpi=200)


def panels(count: int, columns: int = 3, height: float = 2.4, **shared: Any) -> tuple[Figure, list[Axes]]:
    """A page-wide figure of `count` panels, or a narrower one for a single panel."""
    columns = min(count, columns)
    rows = ceil(count / columns)
    figure = Figure(figsize=(WIDTH if columns > 1 else WIDTH * 0.7, 0.3 + height * rows))
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def legend_below(figure: Figure, axes: Axes, columns: int = 4) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=columns)


def count_axis(axes: Axes, label: str) -> None:
    axes.set_xlabel(label)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.locator_params(axis="x", nbins=4)


def measure_label(measure: str) -> str:
    return parse_measure(measure).label


def score_label(points: pd.DataFrame) -> str:
    """Return the title of an axis of scores. Points without the column `metric` are accuracies."""
    return f"{HEADINGS[points['metric'].iloc[0] if 'metric' in points else 'accuracy']} (%)"


def name_points(axes: Axes, x: Iterable[float], y: Iterable[float], names: Iterable[str]) -> None:
    """Write each name on the side of its point where it covers least. Call it once the axes are complete."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.draw_without_rendering()
    points = list(zip(x, y, strict=True))
    taken = [Bbox(np.array([place - 3, place + 3])) for place in axes.transData.transform(points)]
    for point, name in zip(points, names, strict=True):
        text = axes.annotate(name, point, (0, 0), textcoords="offset points", size=7, in_layout=False)

        def cost(side: tuple[int, int], text: Annotation = text) -> float:
            across, up = np.sign(side) + 1
            text.set(
                position=side, ha=("right", "center", "left")[across], va=("top", "center", "bottom")[up]
            )
            box = text.get_window_extent()
            inside = axes.bbox.contains(box.x0, box.y0) and axes.bbox.contains(box.x1, box.y1)
            return box.count_overlaps(taken) + 1.5 * (not inside)

        cost(min(_SIDES, key=cost))
        taken.append(text.get_window_extent())
