"""The config's block `conditional`, and what is fixed."""

from typing import Literal

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.settings import Settings

#: What accuracy is set against.
PREDICTORS = ["summed tau_b", "conditional kl", "shared words", DEFAULT_MEASURE]
#: The first predictor if a word with one tag in both domains counts as agreeing, whatever the settings.
ONE_TAG_IS_ONE = "summed tau_b, one tag is one"
#: An example word must have this many tokens: as few as the dissertation's `locked`.
MIN_TOKENS = 5


class Conditional(Settings):
    undefined_tau: Literal["zero", "one-tag-is-one"] = "zero"
    weight: Literal["types", "tokens"] = "types"
