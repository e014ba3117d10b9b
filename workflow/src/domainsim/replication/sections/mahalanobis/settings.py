"""The config's block `mahalanobis`."""

from domainsim.settings import Positive, Settings


class Mahalanobis(Settings):
    words: Positive = 500
    draws: Positive = 20
