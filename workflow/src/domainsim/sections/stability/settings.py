"""The config's block `stability`."""

from typing import Annotated

from pydantic import Field

from domainsim.config.base import Settings
from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.study.measure_ids import MeasureIds


class Stability(Settings):
    steps: Annotated[int, Field(ge=4)] = 100
    measures: MeasureIds = [DEFAULT_MEASURE, "euclidean"]
