"""The config's block `selftraining`."""

from typing import Literal

from domainsim.settings import Positive, Settings


class SelfTraining(Settings):
    tokens: Positive = 1_500_000
    gain: Literal["any", "significant"] = "any"
