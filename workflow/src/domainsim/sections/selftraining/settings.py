"""The config's block `selftraining`."""

from typing import Literal

from domainsim.config.base import Positive, Settings


class SelfTraining(Settings):
    tokens: Positive = 1_500_000
    gain: Literal["any", "significant"] = "any"
