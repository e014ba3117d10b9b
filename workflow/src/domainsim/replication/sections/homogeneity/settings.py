"""The config's block `homogeneity`, and what is fixed."""

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.settings import Positive, Settings

PARTS = 5
#: Measured besides the study's `measures`. The figure shows the first two.
#: The rule reads this too, to watch the measures' code.
RANDOM_PART_MEASURES = ("perplexity", DEFAULT_MEASURE, "kl")


class Homogeneity(Settings):
    shuffles: Positive = 20
