"""The config's block `mahalanobis`."""

from domainsim.config.base import Positive, Settings


class Mahalanobis(Settings):
    words: Positive = 500
    draws: Positive = 20
