"""The block `measure_options`."""

from typing import Annotated, Literal

from pydantic import Field

from domainsim.learners.encoder.settings import DEFAULT_LAYERS, DEFAULT_MODEL, Layers, ModelName
from domainsim.settings import Settings


class MeasureOptions(Settings):
    """The readings that the dissertation leaves open. `docs/measures.md` explains each."""

    lowercase: bool = False
    epsilon: Annotated[float, Field(gt=0, lt=1)] = 2.0**-52
    renyi_smoothing: Literal["none", "above-1", "all"] = "none"
    skew_direction: Literal["printed", "swapped"] = "printed"
    unknown_unit: Literal["types", "tokens"] = "types"
    uptr_boundaries: bool = True
    lm_order: Annotated[int, Field(ge=1, le=9)] = 3
    lm_smoothing: Literal["good-turing", "witten-bell"] = "good-turing"
    proxy_error: Literal["training", "held-out"] = "training"
    proxy_loss: Literal["zero-one", "hinge"] = "zero-one"
    embedding_model: ModelName = DEFAULT_MODEL
    embedding_layers: Layers = DEFAULT_LAYERS
