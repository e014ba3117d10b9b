"""The config's block `stability`."""

from typing import Annotated

from pydantic import Field

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.study.measure_ids import MeasureIds
from domainsim.settings import Settings


class Stability(Settings):
    steps: Annotated[int, Field(ge=4)] = 100
    measures: MeasureIds = [DEFAULT_MEASURE, "euclidean"]
