"""A value for every pair of training and test domain."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from domainsim.learners.registry import tagger_label
from domainsim.plotting.style import WIDTH, measure_label, score_label

_MAX_LABELLED = 14


def distances(points: pd.DataFrame) -> Figure:
    label = measure_label(points["measure"].iloc[0])
    return heatmap(
        points.pivot(index="train_domain", columns="test_domain", values="distance"), label, "cividis_r"
    )


def accuracies(points: pd.DataFrame) -> Figure:
    label = f"{score_label(points)}, {tagger_label(points['tagger'].iloc[0])}"
    return heatmap(
        points.pivot(index="train_domain", columns="test_domain", values="accuracy"), label, "cividis"
    )


def heatmap(matrix: pd.DataFrame, label: str, colours: str) -> Figure:
    """Rows are training corpora and columns test corpora."""
    figure = Figure(figsize=(WIDTH * 0.85, WIDTH * 0.68))
    axes = figure.subplots()
    image = axes.imshow(matrix.to_numpy(), cmap=colours, interpolation="none", aspect="auto")
    axes.set_xticks(range(matrix.shape[1]), matrix.columns, rotation=35, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(matrix.shape[0]), matrix.index)
    axes.set(xlabel="Test domain", ylabel="Training domain")
    axes.spines[:].set_visible(False)
    figure.colorbar(image, label=label)
    if len(matrix) <= _MAX_LABELLED:
        largest = np.nanmax(np.abs(matrix.to_numpy()))
        decimals = int(np.clip(2 - np.floor(np.log10(largest or 1)), 0, 5))
        for (row, column), value in np.ndenumerate(matrix.to_numpy()):
            if not np.isnan(value):
                ink = "black" if np.mean(image.to_rgba(value)[:3]) > 0.47 else "white"
                axes.text(column, row, f"{value:.{decimals}f}", ha="center", va="center", color=ink, size=7.5)
    return figure
