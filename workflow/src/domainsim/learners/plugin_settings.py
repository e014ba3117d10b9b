"""The block `plugins`."""

import shlex
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from domainsim.settings import Settings


class Plugin(Settings):
    """A tagger from elsewhere: a class and its keyword arguments, or two commands."""

    python: Annotated[str, Field(pattern=r".:\w+$")] | None = None
    options: dict[str, Any] = {}
    train: str | None = None
    tag: str | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if bool(self.python) == bool(self.train) or bool(self.train) != bool(self.tag):
            raise ValueError("should have either `python`, or both `train` and `tag`")
        shlex.split(self.train or ""), shlex.split(self.tag or "")  # raises for an unclosed quote
        return self
