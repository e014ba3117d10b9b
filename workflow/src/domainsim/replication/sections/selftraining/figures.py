"""Figures 4.7 to 4.13, and the poster's."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.measures.registry import FAMILIES
from domainsim.plotting.scatter import draw_fit, draw_series
from domainsim.plotting.style import GREY, MARKERS, legend_below, measure_label, name_points, panels

_ACCURACY = "Accuracy (%)"
_RENYI = measure_label(DEFAULT_MEASURE)


def fixed_training(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=3)
    axes.plot(points["d1"], points["base_accuracy"], "o")
    fit = draw_fit(axes, points["d1"], points["base_accuracy"])
    axes.set_title(f"Trained on {points['train_domain'].iloc[0]}, {fit}")
    axes.set(xlabel=f"{_RENYI} from the test domain", ylabel=_ACCURACY)
    axes.margins(0.12)
    name_points(axes, points["d1"], points["base_accuracy"], points["test_domain"])
    return figure


def gold_and_own_labels(points: pd.DataFrame) -> Figure:
    series = {"Gold labels": ("d4", "gold_accuracy"), "Own labels": ("d4", "accuracy")}
    return _added_domains(points, series, f"{_RENYI} to the extended training corpus (d4)", baseline=True)


def both_distances(points: pd.DataFrame) -> Figure:
    series = {"To the added domain (d3)": ("d3", "gold_accuracy"), "To both (d4)": ("d4", "gold_accuracy")}
    return _added_domains(points, series, f"{_RENYI} from the test domain", baseline=False)


def _added_domains(
    points: pd.DataFrame, series: dict[str, tuple[str, str]], label: str, baseline: bool
) -> Figure:
    figure, (axes,) = panels(1, height=3.4)
    for number, (name, (x, y)) in enumerate(series.items()):
        draw_series(axes, points[x], points[y], name, number)
    if baseline:
        axes.axhline(points["base_accuracy"].iloc[0], color=GREY, linestyle=":", label="Nothing added")
    axes.set_title("Trained on {}, tested on {}".format(*points[["train_domain", "test_domain"]].iloc[0]))
    axes.set(xlabel=label, ylabel=_ACCURACY)
    axes.margins(0.12)
    legend_below(figure, axes, columns=2)
    x, y = next(iter(series.values()))
    name_points(axes, points[x], points[y], points["unlabelled_domain"])
    return figure


def indicator(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=3.2)
    for gain, marker, label in ((1, "o", "Gain"), (0, "x", "No gain")):
        rows = points[points["gain"] == gain]
        axes.plot(
            rows["indicator"],
            rows["accuracy"],
            marker,
            ms=3,
            alpha=0.7,
            mew=0.8,
            label=f"{label} ({len(rows)})",
        )
    axes.axvline(0, color=GREY, linestyle="-", linewidth=0.8)
    axes.set(xlabel="Performance indicator (eq. 4.17)", ylabel="Accuracy after self-training (%)")
    legend_below(figure, axes)
    return figure


def threshold(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=2.8)
    axes.plot(points["k"], points["f1"], label="Gain expected if d1/d3 > K")
    axes.plot(points["k"], points["baseline"], label="Gain always expected")
    axes.set(xlabel="Threshold K", ylabel="F1 (%)")
    legend_below(figure, axes)
    return figure


def f1_against_r2(points: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, height=3.2)
    is_baseline = points["family"] == "baseline"
    for (family, rows), marker in zip(points[~is_baseline].groupby("family"), MARKERS, strict=False):
        axes.plot(rows["r2"], rows["f1"], marker, fillstyle="none", ms=5, label=FAMILIES[family].label)
    axes.axhline(points["f1"][is_baseline].iloc[0], color=GREY, linestyle="--", label="Gain always expected")
    axes.set(xlabel="r² with accuracy, per test domain", ylabel="F1 of the advice (%)")
    legend_below(figure, axes, columns=3)
    return figure
