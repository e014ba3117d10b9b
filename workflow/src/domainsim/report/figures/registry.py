"""The figures, by the name of their files. Importing this draws nothing."""

from typing import NamedTuple


class Entry(NamedTuple):
    title: str
    #: The function that draws it, as 'module:name' within this package.
    function: str

    @property
    def code(self) -> str:
        return f"domainsim.report.figures.{self.function}"


FIGURES = {
    "figure-3.2": Entry("Distance against sample size", "stability:distance_curves"),
    "figure-3.3": Entry("Relative change in distance from one size to the next", "stability:change_curves"),
    "figure-3.4": Entry("Accuracy against distance", "scatter:accuracy_against_distance"),
    "distance-heatmap": Entry("Distance between all domains", "heatmaps:distances"),
    "accuracy-heatmap": Entry("Accuracy between all domains", "heatmaps:accuracies"),
}
