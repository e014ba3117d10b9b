"""The config's block `ablation`."""

from domainsim.settings import Positive, Settings


class Ablation(Settings):
    folds: Positive | None = 1
