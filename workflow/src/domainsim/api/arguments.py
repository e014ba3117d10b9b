"""Checks on the arguments of the public functions. Each returns the value in the type that the work needs."""

import math
import os
import reprlib
from collections.abc import Iterable
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

from domainsim.errors import DomainsimError

if TYPE_CHECKING:
    import pandas as pd

    from domainsim.measures.registry import Measure


def wrong_argument(name: str, expected: str, value: object) -> DomainsimError:
    shown = " ".join(reprlib.repr(value).split())
    return DomainsimError(f"{name}: should be {expected}, but is {shown}.")


def as_integer(value: object, name: str, at_least: int | None = None, at_most: int | None = None) -> int:
    """NumPy's integers count too. True and False do not."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise wrong_argument(name, "a whole number", value)
    number = int(value)
    if at_least is not None and number < at_least:
        raise wrong_argument(name, f"at least {at_least:,}", value)
    if at_most is not None and number > at_most:
        raise wrong_argument(name, f"at most {at_most:,}", value)
    return number


def as_number(value: object, name: str) -> float:
    if not isinstance(value, Real) or isinstance(value, bool) or not math.isfinite(value):
        raise wrong_argument(name, "a finite number", value)
    return float(value)


def as_flag(value: object, name: str) -> bool:
    """Only True and False, since a string such as "no" would count as true."""
    import numpy as np

    if not isinstance(value, bool | np.bool_):
        raise wrong_argument(name, "True or False", value)
    return bool(value)


def as_text(value: object, name: str, example: str) -> str:
    if not isinstance(value, str):
        raise wrong_argument(name, f"a name such as {example!r}", value)
    return value


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def as_path(value: Any, name: str) -> Path:
    if not is_path(value) or not os.fspath(value) or "\0" in os.fsdecode(value):
        raise wrong_argument(name, "a path", value)
    return Path(os.fsdecode(value)).expanduser()


def as_measure(value: Any, name: str = "measure") -> "Measure":
    """Take an id, 'FILE.py:FUNCTION', or a function of the test and the training corpus."""
    from domainsim.measures.registry import Measure, require_measure

    is_ready = isinstance(value, Measure) or callable(value)
    return require_measure(value if is_ready else as_text(value, name, "kl"))


def as_measures(value: object) -> "list[Measure]":
    """From one id or several. A measure that is named twice is taken once."""
    from domainsim.measures.registry import Measure

    ids = list(value) if isinstance(value, Iterable) and not isinstance(value, str | Measure) else [value]
    if not ids:
        raise wrong_argument("measures", "at least one id such as 'kl'", value)
    measures: dict[str, Measure] = {}
    for measure in (as_measure(one, "measures") for one in ids):
        if measures.setdefault(measure.id, measure) != measure:
            raise DomainsimError(f"measures: two are called {measure.id!r}. Give each function its own name.")
    return list(measures.values())


def as_table(value: Any, name: str) -> "pd.DataFrame":
    """From a DataFrame, a mapping of columns, or anything that iterates as rows or records."""
    import pandas as pd

    expected = "a path, a DataFrame or a list of records"
    if isinstance(value, pd.DataFrame):
        return value
    if not isinstance(value, Iterable):
        raise wrong_argument(name, expected, value)
    content = value if isinstance(value, dict) else list(value)
    parts = content.values() if isinstance(content, dict) else content
    if not all(isinstance(part, Iterable) and not isinstance(part, str) for part in parts):
        raise wrong_argument(name, expected, value)
    try:
        return pd.DataFrame(content)
    except (AttributeError, TypeError, ValueError):
        raise wrong_argument(name, expected, value) from None
