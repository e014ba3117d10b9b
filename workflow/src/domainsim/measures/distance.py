"""Apply measures to a pair of corpora."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from typing import Any

from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, frequencies
from domainsim.measures.registry import Measure, parse_measure
from domainsim.references import load

_load_function = cache(load)


def compare(
    test: Profile, train: Profile, measures: Iterable[Measure], options: MeasureOptions
) -> dict[str, float]:
    """Return the value of each measure, by its id."""
    arguments = {"frequencies": frequencies(test, train), "profiles": (test, train)}
    return {measure.id: apply(measure, *arguments[measure.family.takes], options) for measure in measures}


def apply(measure: Measure, test: Any, train: Any, options: MeasureOptions) -> float:
    """Compute a measure from two frequency arrays or two profiles, whichever its family takes."""
    if measure.family.takes == "profiles":
        for profile in (test, train):
            profile.corpus.require_order(f"the measure {measure.id}")
    parameter = () if measure.parameter is None else (measure.parameter,)
    named = {name: getattr(options, name) for name in measure.family.options}
    return _load_function(measure.code)(test, train, *parameter, **named)


def signature(measures: Iterable[Measure], options: MeasureOptions) -> str:
    """One line with every setting behind these measures' values, to quote beside them."""
    names = sorted({"lowercase", *(name for measure in measures for name in measure.family.options)})
    settings = [f"{name}:{_written(getattr(options, name))}" for name in names]
    return "|".join([*settings, "log:2", f"version:{version('domainsim')}"])


def _written(value: object) -> str:
    """Write an option's value in the form that `--set` takes."""
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def apply_by_id(measure: str, test: Profile, train: Profile, options: MeasureOptions | None = None) -> float:
    """The value of one measure, given by an id such as 'kl'."""
    (value,) = compare(test, train, [parse_measure(measure)], options or MeasureOptions()).values()
    return value
