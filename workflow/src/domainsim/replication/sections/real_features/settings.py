"""The config's block `real_features`."""

from typing import Annotated

from pydantic import Field

from domainsim.settings import Settings


class RealFeatures(Settings):
    known_instances: Annotated[int, Field(ge=3)] | None = 20_000
    unknown_instances: Annotated[int, Field(ge=3)] | None = 20_000
    injected_instances: Annotated[int, Field(ge=3)] | None = 3000
    fit_known_instances: Annotated[int, Field(ge=3)] | None = 200_000
    fit_unknown_instances: Annotated[int, Field(ge=3)] | None = None
    models: Annotated[int, Field(ge=1, le=3)] = 3
