"""The config's block `ablation`."""

from domainsim.config.base import Positive, Settings


class Ablation(Settings):
    folds: Positive | None = 1
