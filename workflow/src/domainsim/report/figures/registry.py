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
    "figure-3.7": Entry(
        "Accuracy against distance between random parts", "scatter:accuracy_against_distance"
    ),
    "figure-3.8": Entry("In-domain accuracy against in-domain distance", "scatter:accuracy_against_distance"),
    "figure-3.10": Entry("Attachment against distance", "scatter:attachment"),
    "figure-3.11": Entry("Attachment and tagging against distance", "scatter:attachment_and_tagging"),
    "figure-3.12": Entry("Accuracy on a word against the order of its tags", "scatter:word_accuracy"),
    "figure-A.2": Entry("The domains in a plane", "scatter:domain_map"),
    "figure-A.3": Entry("Accuracy against distance on random words", "scatter:accuracy_against_distance"),
    "figure-A.4": Entry("The distributions of Table A.2", "artificial:distributions"),
    "figure-A.5": Entry("Kullback-Leibler and Rényi on those distributions", "artificial:relative_distances"),
    "figure-A.6": Entry("Kullback-Leibler, cosine and Euclidean", "artificial:relative_distances"),
    "figure-A.7": Entry("Two measures as a distribution drifts", "artificial:drift"),
    "figure-A.8": Entry("Kullback-Leibler and Kendall's τ", "artificial:relative_distances"),
    "distance-heatmap": Entry("Distance between all domains", "heatmaps:distances"),
    "accuracy-heatmap": Entry("Accuracy between all domains", "heatmaps:accuracies"),
}
