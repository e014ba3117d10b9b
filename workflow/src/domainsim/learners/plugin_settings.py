"""The block `plugins`."""

import shlex
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from domainsim.settings import Settings


class Plugin(Settings):
    """A tagger from elsewhere (a class with its arguments, or two commands), a classifier or a measure."""

    python: Annotated[str, Field(pattern=r".:\w+$")] | None = None
    options: dict[str, Any] = {}
    train: str | None = None
    tag: str | None = None
    #: A classifier of whole texts: a scikit-learn estimator, or its class, or a function that makes one.
    estimator: Annotated[str, Field(pattern=r".:\w+$")] | None = None
    measure: Annotated[str, Field(pattern=r".\.py:\w+$")] | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        given = {key for key in ("python", "train", "tag", "estimator", "measure") if getattr(self, key)}
        if given not in ({"python"}, {"train", "tag"}, {"estimator"}, {"measure"}):
            raise ValueError(
                "should have either `python`, or both `train` and `tag`, or `estimator`, or `measure`"
            )
        if self.measure and self.options:
            raise ValueError("should have no `options`, since a measure takes only the two corpora")
        shlex.split(self.train or ""), shlex.split(self.tag or "")  # raises for an unclosed quote
        return self
