"""The decorators for compiled kernels."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

from domainsim.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` with Numba on first use, and keep the machine code for later processes.

    Numba notices edits only in a kernel's own file, so the cache folder is named after a digest
    that covers the files of its callees too. Call a kernel with one set of argument types only:
    processes that compile different sets at the same time can mix up their cache entries.
    """
    configured = numba.config.CACHE_DIR
    root = Path(configured) if configured else user_cache_path("domainsim") / "numba"
    numba.config.CACHE_DIR = str(root / _digest(function.__module__))
    try:
        return cast(Function, numba.njit(cache=True, error_model="numpy")(function))
    except RuntimeError:  # no folder can be written, so each process compiles for itself
        return cast(Function, numba.njit(error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = configured


def step(function: Function) -> Function:
    """A function that only kernels call, and that makes no array.

    It is compiled without reference counting, which in a call per token costs more than the work.
    """
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


@cache
def _digest(module: str) -> str:
    return fingerprint(module)
