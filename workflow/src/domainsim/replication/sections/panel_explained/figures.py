"""The figures that explain the fit. Each has room for any number of corpora, or says that there is none."""

from collections.abc import Callable, Iterable
from functools import wraps
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from domainsim.plotting.style import BLACK, BLUE, GREY, ORANGE, WIDTH, legend_below, panels

Drawing = Callable[[pd.DataFrame], Figure]

#: Each fit's column, name, colour and marker.
_POOLED = "r2", "Pooled: one line for all pairs", BLUE, "o"
_PER_TARGET = "r2_per_target", "Per target: a line for each test domain", ORANGE, "s"
_R2_LIMITS = -0.03, 1.03
_ROW_INCHES = 0.3


def _or_notice(draw: Drawing) -> Drawing:
    @wraps(draw)
    def drawing(points: pd.DataFrame) -> Figure:
        if points["corpus"].fillna("").ne("").any():
            return draw(points)
        figure = Figure(figsize=(WIDTH, 0.5))
        figure.text(0.5, 0.5, "No corpus of the panel allows this figure.", ha="center", va="center")
        return figure

    return drawing


def _row_panels(count: int, rows: float) -> tuple[Figure, list[Axes]]:
    """Panels side by side that share their named rows."""
    return panels(count, height=0.9 + _ROW_INCHES * rows, sharey=True)


def _name_rows(axes: Axes, names: Iterable[str]) -> None:
    """Row 0 is at the top."""
    names = [fill(name, 36) for name in names]
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)


def _ruled(*all_axes: Axes) -> None:
    for axes in all_axes:
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x", color="0.92")
        axes.set_axisbelow(True)


def _both_fits(axes: Axes, rows: pd.DataFrame) -> None:
    """For each row, both fits with their intervals, one just above the other."""
    for shift, (column, name, colour, marker) in ((-0.15, _POOLED), (0.15, _PER_TARGET)):
        y = np.arange(len(rows)) + shift
        axes.hlines(y, rows[f"{column}_low"], rows[f"{column}_high"], colour, linewidth=1)
        axes.plot(rows[column], y, marker, color=colour, label=name)
    axes.set_xlim(_R2_LIMITS)
    _ruled(axes)


@_or_notice
def pooled_and_per_target(points: pd.DataFrame) -> Figure:
    figure, (fits, lost) = _row_panels(2, len(points))
    _both_fits(fits, points)
    _name_rows(fits, points["corpus"])
    fits.set(title="How well distance fits accuracy", xlabel="r², with its 95% interval")

    y = np.arange(len(points))
    for shift, column, name, colour in (
        (-0.17, "points_lost", "The nearest training domain", BLACK),
        (0.17, "random_points_lost", "A random training domain", "0.75"),
    ):
        bars = lost.barh(y + shift, points[column], 0.32, color=colour, label=name)
        lost.bar_label(bars, fmt="%.2f", padding=2, size=7)
    lost.set(title="What choosing by distance costs", xlabel="Points of accuracy below the best choice")
    lost.margins(x=0.15)
    _ruled(lost)
    figure.legend(loc="outside lower center", ncols=2)
    return figure


@_or_notice
def offsets_by_corpus(points: pd.DataFrame) -> Figure:
    corpora = points.drop_duplicates("corpus")
    figure, (shares, each) = _row_panels(2, len(corpora))
    y = np.arange(len(corpora))
    shares.barh(y, corpora["offset_share_pct"], 0.5, color=BLUE)
    shares.plot(
        corpora["chance_share_pct"], y, "|", color=BLACK, ms=15, mew=1.5, label="Share expected of noise"
    )
    shares.set(title="Misfit that is an offset per test domain", xlabel="Share of residual variance (%)")
    shares.set_xlim(0, 100)
    _name_rows(shares, corpora["corpus"])

    each.axvline(0, color=GREY, linestyle="-", linewidth=0.8)
    for row, (_, domains) in enumerate(points.groupby("corpus", sort=False)):
        label = None if row else "Test domain"
        each.plot(domains["offset"], np.full(len(domains), row), "o", color=BLUE, alpha=0.6, label=label)
        ends = domains.sort_values("offset").iloc[[0, -1]]
        for name, offset, side in zip(ends["test_domain"], ends["offset"], (-1, 1), strict=True):
            align = "right" if side < 0 else "left"
            each.annotate(
                name, (offset, row), (5 * side, 0), textcoords="offset points", size=7, ha=align, va="center"
            )
    each.set(title="The offsets", xlabel="Points of accuracy above the pooled line")
    each.margins(x=0.35)
    _ruled(shares, each)
    figure.legend(loc="outside lower center", ncols=2)
    return figure


@_or_notice
def offset_predictors(points: pd.DataFrame) -> Figure:
    traits = points.drop_duplicates("trait")
    figure, (within, held_out) = _row_panels(2, len(traits))
    rows = points["trait"].map({trait: row for row, trait in enumerate(traits["trait"])})
    for axes, column in ((within, "r"), (held_out, "held_out_r2")):
        axes.axvline(0, color=GREY, linestyle="-", linewidth=0.8)
        axes.plot(points[column].clip(lower=-1), rows, "o", color=BLUE, alpha=0.5, label="Corpus")
        means = points[column].groupby(rows).mean().clip(lower=-1)
        axes.plot(means, means.index, "|", color=BLACK, ms=13, mew=2, label="Mean")
        axes.set_xlim(-1.06, 1.06)
    if points["held_out_r2"].isna().all():
        held_out.text(0, -0.2, "Too few corpora", ha="center", va="top", backgroundcolor="white")
    within.set(title="Within each corpus", xlabel="Correlation with the offset")
    held_out.set(title="Predicted from the other corpora", xlabel="R² (below −1 is drawn at −1)")
    _name_rows(within, traits["trait"] + np.where(traits["needs_labels"], " (needs labels)", ""))
    _ruled(within, held_out)
    legend_below(figure, within)
    return figure


def _corpus_panels(
    points: pd.DataFrame, height: float, **shared: bool
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    corpora = points.groupby("corpus", sort=False)
    figure, all_axes = panels(len(corpora), columns=4, height=height, **shared)
    figure.set_figheight(figure.get_figheight() + 0.4)  # for the legend
    for axes, (corpus, _) in zip(all_axes, corpora, strict=True):
        axes.set_title(fill(str(corpus), 20))
    return figure, [(axes, rows) for axes, (_, rows) in zip(all_axes, corpora, strict=True)]


@_or_notice
def fit_by_labels(points: pd.DataFrame) -> Figure:
    # Labels that only some corpora have come last.
    labels = points.groupby("labels", sort=False).size().sort_values(ascending=False, kind="stable").index
    figure, corpora = _corpus_panels(points, 0.6 + 0.25 * len(labels), sharey=True)
    for axes, rows in corpora:
        _both_fits(axes, rows.set_index("labels").reindex(labels))
        axes.set(xlabel="r²", xticks=[0, 0.5, 1])
    _name_rows(corpora[0][0], labels)
    legend_below(figure, corpora[0][0], columns=2 if len(corpora) > 1 else 1)
    return figure


def _in_thousands(count: int) -> str:
    return f"{count / 1000:,.0f}" if count >= 10_000 else f"{count / 1000:.2g}"


@_or_notice
def fit_by_size(points: pd.DataFrame) -> Figure:
    figure, corpora = _corpus_panels(points, 1.8, sharey=True)
    for axes, rows in corpora:
        tokens = rows["train_tokens"]
        for column, name, colour, marker in (_POOLED, _PER_TARGET):
            axes.fill_between(
                tokens, rows[f"{column}_low"], rows[f"{column}_high"], color=colour, alpha=0.15, lw=0
            )
            axes.plot(tokens, rows[column], marker=marker, color=colour, label=name)
        axes.set(xscale="log", xlabel="Training tokens (1,000s)", ylim=_R2_LIMITS)
        axes.set_xticks(tokens.iloc[::2], map(_in_thousands, tokens.iloc[::2]))
        axes.minorticks_off()
    for axes, _ in corpora[::4]:
        axes.set_ylabel("r²")
    legend_below(figure, corpora[0][0], columns=2 if len(corpora) > 1 else 1)
    return figure


@_or_notice
def fit_across_corpora(points: pd.DataFrame) -> Figure:
    """A forest plot for each fit. The row without a corpus is the estimate from all of them."""
    is_estimate = points["corpora"].notna()
    names = points.loc[~is_estimate, "corpus"].unique()
    figure, all_axes = _row_panels(2, 0.8 * (len(names) + 2))
    fits = zip(all_axes, points["fit"].unique(), (_POOLED, _PER_TARGET), strict=True)
    for axes, fit, (_, title, colour, marker) in fits:
        each = points[(points["fit"] == fit) & ~is_estimate]
        y = np.arange(len(each))
        axes.hlines(y, each["r2_low"], each["r2_high"], colour, linewidth=1)
        axes.plot(each["r2"], y, marker, color=colour)
        counted = each["r2_low"].notna()
        axes.plot(each["r2"][~counted], y[~counted], marker, color=colour, mfc="white")
        for place in y[each["accuracy_falls"] == 0]:
            axes.text(1, place, "accuracy rises with distance", ha="right", va="bottom", color=GREY, size=7)

        together = points[(points["fit"] == fit) & is_estimate].iloc[0]
        row = len(names)
        corners = together[["r2_low", "r2", "r2_high", "r2"]].to_numpy(float)
        axes.fill(corners, row + np.array([0, 0.3, 0, -0.3]), color=BLACK)
        axes.hlines(row + 1, together["new_corpus_low"], together["new_corpus_high"], GREY, linewidth=4)
        if pd.isna(together["new_corpus_low"]):
            axes.text(0.5, row + 1, "Too few corpora", ha="center", va="center", color=GREY)
        axes.axhline(row - 0.5, color=GREY, linestyle="-", linewidth=0.5)
        axes.set(title=title, xlabel="r², with its 95% interval", xlim=_R2_LIMITS)
    _name_rows(all_axes[0], [*names, "Mean of corpora", "Range for a new corpus"])
    _ruled(*all_axes)
    return figure
