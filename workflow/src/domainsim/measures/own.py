"""A measure of the user's own: a Python function from a test and a training corpus to a distance."""

import math
import reprlib
import runpy
import traceback
from collections.abc import Callable
from functools import lru_cache
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from domainsim.errors import DomainsimError, input_error, unknown_name

if TYPE_CHECKING:
    from domainsim.corpus.corpus import Corpus

MeasureFunction: TypeAlias = Callable[["Corpus", "Corpus"], float]


def file_of(reference: str) -> Path:
    """Return the file that 'FILE.py:FUNCTION' names, which must exist."""
    path = Path(reference.rpartition(":")[0]).expanduser()
    if not path.is_file():
        raise input_error(path, f"does not exist, but the measure {reference!r} names it. Check the path.")
    return path


def function_of(source: "str | MeasureFunction") -> MeasureFunction:
    """Return the function that 'FILE.py:FUNCTION' names. A function stands for itself."""
    if not isinstance(source, str):
        return source
    path, name = file_of(source), source.rpartition(":")[2]
    defined = _run_file(str(path), path.resolve(), path.read_bytes())
    functions = {key: value for key, value in defined.items() if callable(value)}
    if name not in functions:
        remedy = unknown_name("function", name, functions) if functions else f"Define {name}(test, train)."
        raise input_error(path, remedy if functions else f"has no function. {remedy}")
    return functions[name]


@lru_cache(maxsize=16)
def _run_file(path: str, *_identity: object) -> dict[str, Any]:
    """Run a file and return its names. It runs again only if `_identity`, its place and content, changes."""
    try:
        return runpy.run_path(path)
    except SyntaxError as error:
        raise input_error(error.filename or path, f"{error.msg}. Mend that line.", error.lineno) from error
    except (Exception, SystemExit) as error:
        raise _failure(error, path, "running the file", "Mend it.") from error


def apply_own(name: str, source: "str | MeasureFunction", test: "Corpus", train: "Corpus") -> float:
    """Call a user's measure, and refuse anything but a finite number."""
    function = function_of(source)
    call = f"the measure {name}, on the test corpus {test.name} and the training corpus {train.name},"
    try:
        value = function(test, train)
    except (Exception, SystemExit) as error:
        file = getattr(getattr(function, "__code__", None), "co_filename", None)
        raise _failure(error, file, call, "It should take (test, train) and return a number.") from error
    # PyTorch and NumPy give a number as an array without dimensions.
    number = getattr(value, "item")() if getattr(value, "ndim", None) == 0 else value  # noqa: B009
    if not isinstance(number, Real) or not math.isfinite(number):
        shown = " ".join(reprlib.repr(number).split())
        raise DomainsimError(f"{call} returned {shown}. It should return a finite number for every pair.")
    return float(number)


def _failure(error: BaseException, file: str | None, action: str, remedy: str) -> DomainsimError:
    """Say what was raised, and at which line of the user's file."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    raised = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".: ")
    problem = f"{action} raised {raised}. {remedy}"
    return input_error(file, problem, lines[-1]) if file and lines else DomainsimError(problem)
