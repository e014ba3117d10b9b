"""Types for settings that name measures. They check each id, and write it in its one spelling."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from domainsim.measures.registry import parse_measure
from domainsim.settings import SomeNames


def canonical_ids(measures: Iterable[str]) -> list[str]:
    """In their order, without repeats."""
    return list(dict.fromkeys(parse_measure(text).id for text in measures))


MeasureId = Annotated[str, AfterValidator(lambda text: parse_measure(text).id)]
MeasureIds = Annotated[SomeNames, AfterValidator(canonical_ids)]
