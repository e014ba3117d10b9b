"""The figures, by the name of their files. Importing this draws nothing."""

from typing import NamedTuple


class Entry(NamedTuple):
    title: str
    #: The function that draws it, as 'module:name' within this package.
    function: str

    @property
    def code(self) -> str:
        shared = self.function.startswith(("scatter", "heatmaps"))
        return f"domainsim.{'plotting' if shared else 'report.figures'}.{self.function}"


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
    "figure-4.2": Entry("Learning curves of the selections", "selection:against_size"),
    "figure-4.3": Entry("The same curves against distance", "selection:against_distance"),
    "selection-tokens": Entry("Learning curves at equal tokens", "selection:against_size"),
    "figure-4.4": Entry("Each classifier against the instance distance", "features:held_out_domains"),
    "figure-4.5": Entry("Omitting one synthetic feature", "features:one_omitted"),
    "figure-4.6": Entry("Omitting four synthetic features", "features:four_omitted"),
    "figure-4.7": Entry("One training domain on all others", "selftraining:fixed_training"),
    "figure-4.8": Entry("Adding a domain with gold or with own labels", "selftraining:gold_and_own_labels"),
    "figure-4.9": Entry("d3 as a stand-in for d4", "selftraining:both_distances"),
    "figure-4.12": Entry("Accuracy after self-training against the indicator", "selftraining:indicator"),
    "figure-4.13": Entry("F1 of the advice against its threshold", "selftraining:threshold"),
    "poster-f1": Entry("A measure's advice against its fit", "selftraining:f1_against_r2"),
    "predictions": Entry("Predicted against true accuracy", "scatter:predicted_against_true"),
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
