"""The block `encoder`."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from domainsim.settings import Count, Settings, as_list

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_LAYERS = [2, 4]

#: A name on Hugging Face, or a folder.
ModelName = Annotated[str, Field(min_length=1)]
#: Layer 0 is the model's input embeddings.
Layers = Annotated[
    list[Count],
    Field(min_length=1),
    BeforeValidator(as_list),
    AfterValidator(lambda layers: sorted(set(layers))),
]


class Encoder(Settings):
    """A frozen pretrained model, the layers that describe a word, and the penalty on the head's weights."""

    model: ModelName = DEFAULT_MODEL
    layers: Layers = DEFAULT_LAYERS
    ridge: Annotated[float, Field(gt=0)] = 1.0
