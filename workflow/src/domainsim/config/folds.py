"""The block `folds`: how each domain is cut for training and testing."""

from typing import Annotated, Literal

from pydantic import Field

from domainsim.config.base import Settings


class Folds(Settings):
    count: Annotated[int, Field(ge=2)] = 5
    unit: Literal["sentence", "document"] = "sentence"
    train_on: Literal["one", "rest"] = "one"
