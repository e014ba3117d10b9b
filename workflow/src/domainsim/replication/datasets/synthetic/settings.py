"""The block `generated`."""

from typing import Annotated

from pydantic import Field

from domainsim.settings import Positive, Settings


class Generated(Settings):
    """A synthetic corpus."""

    domains: Annotated[int, Field(ge=1, le=26)] = 5
    sentences: Positive = 400
    stems: Annotated[int, Field(ge=100)] = 3000
    shift: Annotated[float, Field(ge=0, le=10)] = 1.5
    trees: bool = True
