"""Figure 3.12."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from domainsim.plotting.scatter import draw_fit
from domainsim.plotting.style import BLUE, panels


def word_accuracy(points: pd.DataFrame) -> Figure:
    """Figure 3.12. Many words share a point, so a marker's area is their number."""
    figure, (axes,) = panels(1, height=3)
    sizes = np.maximum(3, 400 * points["words"] / points["words"].max())
    axes.scatter(points["tau_b"], points["accuracy"], s=sizes, color=BLUE, alpha=0.4, linewidths=0)
    if len(each := points.loc[points.index.repeat(points["words"])]):
        axes.set_title(
            f"{draw_fit(axes, each['tau_b'], each['accuracy'])} over {len(each):,} words and sources"
        )
    axes.set(
        xlabel="τb between the word's tag orders in test and training", ylabel="Accuracy on the word (%)"
    )
    axes.margins(0.08)
    return figure
