"""The config's block `synthetic_features`, and what is fixed."""

from typing import Literal

from domainsim.settings import Positive, Settings

#: What is recorded for each feature that is omitted.
SCORES = ["micro_f", "performance_difference", "distance_deviation_pct"]


class SyntheticFeatures(Settings):
    draws: Positive = 10
    runs: Literal["thirds", "pairs"] = "thirds"
