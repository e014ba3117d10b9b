"""Apply measures to a pair of corpora."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from typing import Any

from domainsim.errors import DomainsimError
from domainsim.measures.options import MeasureOptions
from domainsim.measures.own import apply_own
from domainsim.measures.profile import Profile, frequencies
from domainsim.measures.registry import OWN, Measure, MeasureLike, require_measure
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
    if measure.family is OWN:
        if measure.source is None:
            raise DomainsimError(f"the measure {measure.id} has no function. Name it as FILE.py:FUNCTION.")
        return apply_own(measure.id, measure.source, test.corpus, train.corpus)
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


def apply_by_id(
    measure: MeasureLike, test: Profile, train: Profile, options: MeasureOptions | None = None
) -> float:
    """Return the value of one measure, given by an id such as 'kl' or in any other form."""
    (value,) = compare(test, train, [require_measure(measure)], options or MeasureOptions()).values()
    return value
