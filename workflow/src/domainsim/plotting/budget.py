"""The plot of `domainsim budget`."""

import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.style import BLACK, BLUE, ORANGE, WIDTH, NotebookFigure, count_axis, legend_below


def curve(points: pd.DataFrame) -> Figure:
    """Draw accuracy against the tokens labelled. The first point is that with no labelling."""
    figure = NotebookFigure(figsize=(WIDTH * 0.85, 3.6))
    axes = figure.subplots()
    first, tokens = points.iloc[0], points["tokens"]
    within = points[tokens <= first["target_tokens"]]
    axes.plot(within["tokens"], within["accuracy"], "-", color=BLUE, label="Expected")
    if len(within) < len(points):
        beyond = points.iloc[len(within) - 1 :]
        axes.plot(beyond["tokens"], beyond["accuracy"], "--", color=BLUE, label="Beyond the text given")
    marked = points[points["marked"]]
    axes.plot(marked["tokens"], marked["accuracy"], "o", color=BLUE)

    axes.fill_between(
        tokens, points["low"], points["high"], color="#E3EFF7", label="Interval of the accuracy"
    )
    low, high = ((first["accuracy"] + points[end]).clip(0, 100) for end in ("gain_low", "gain_high"))
    axes.fill_between(tokens, low, high, color="#A9CFE8", label="Interval of the gain")

    if pd.notna(goal := first["goal"]):
        needed = first["tokens_for_goal"]
        cost = "out of reach" if pd.isna(needed) else f"{needed:,.0f} tokens"
        axes.axhline(goal, color=BLACK, linestyle=":", linewidth=1, label=f"Goal {goal:g}%: {cost}")
        if pd.notna(needed) and needed:
            axes.plot(needed, goal, "D", color=ORANGE, markersize=5)
    if not first["reliable"]:
        axes.set_title("Not reliable: the target is unlike the labelled text", color=ORANGE)
    count_axis(axes, "Tokens labelled")
    axes.set_xlim(left=0)
    axes.set_ylabel("Accuracy on new text (%)")
    legend_below(figure, axes, columns=3)
    return figure
