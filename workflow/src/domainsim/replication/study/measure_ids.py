"""The settings that name measures. Each is checked, and written in its one spelling."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import AfterValidator

from domainsim.errors import DomainsimError
from domainsim.learners.plugin_settings import Plugin
from domainsim.measures.registry import FAMILIES, parse_measure, require_measure
from domainsim.settings import SomeNames


def canonical_ids(measures: Iterable[str]) -> list[str]:
    """Return the measures in their order, without repeats."""
    return list(dict.fromkeys(parse_measure(text).spelling for text in measures))


def resolved_ids(measures: Iterable[str], plugins: Mapping[str, Plugin]) -> list[str]:
    """Refuse an unknown measure, and write a plugin's name as NAME=FILE.py:FUNCTION, as a job needs it."""
    own = {name: f"{name}={plugin.measure}" for name, plugin in plugins.items() if plugin.measure}
    if taken := own.keys() & FAMILIES.keys():
        raise DomainsimError(f"plugins.{min(taken)}: that is a built-in measure's name. Choose another.")
    return canonical_ids(require_measure(own.get(text, text), own).spelling for text in measures)


MeasureId = Annotated[str, AfterValidator(lambda text: parse_measure(text).spelling)]
MeasureIds = Annotated[SomeNames, AfterValidator(canonical_ids)]
