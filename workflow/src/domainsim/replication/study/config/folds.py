"""The block `folds`: how each domain is cut for training and testing."""

from typing import Annotated, Literal

from pydantic import Field

from domainsim.settings import Positive, Settings


class Folds(Settings):
    count: Annotated[int, Field(ge=2)] = 5
    unit: Literal["sentence", "document"] = "sentence"
    train_on: Literal["one", "rest"] = "one"
    models: Positive | None = None

    @property
    def trained(self) -> range:
        """The folds for which a model is trained. Every fold is tested on."""
        return range(self.count)[: self.models]
