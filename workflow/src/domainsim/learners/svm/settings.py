"""The block `svm`."""

from typing import Annotated

from pydantic import Field

from domainsim.settings import Settings


class Svm(Settings):
    """The soft-margin costs of SVMTool's sample settings."""

    known_c: Annotated[float, Field(gt=0)] = 0.1086
    unknown_c: Annotated[float, Field(gt=0)] = 0.07975
