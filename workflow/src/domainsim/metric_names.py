"""The names of the metrics. The config and the figures read them without importing the code that scores."""

from typing import Literal, get_args

MetricChoice = Literal["auto", "accuracy", "macro-f1", "span-f1"]
METRIC_CHOICES: tuple[MetricChoice, ...] = get_args(MetricChoice)
#: Each metric at the start of a sentence or on an axis.
HEADINGS = {"accuracy": "Accuracy", "macro-f1": "Macro F1", "span-f1": "Span F1"}
