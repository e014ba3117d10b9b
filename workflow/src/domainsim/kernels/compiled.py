"""The decorators for compiled kernels, and the cache of their machine code."""

import hashlib
import logging
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.core.types.misc import unliteral
from platformdirs import user_cache_path

from domainsim.digests import fingerprint, hash_of_file
from domainsim.files import replacing

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` with Numba on first use, and keep the machine code for later processes."""
    # Without the interpreter's lock, so that progress can be shown meanwhile.
    compiled = numba.njit(error_model="numpy", nogil=True)(function)
    compiled._cache = _Cache(function)
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """A function that only kernels call, and that makes no array.

    It is inlined and has no reference counting: in a call per token, either would cost more than the work.
    """
    _digest(
        function.__module__
    )  # reads its files now, since a kernel that calls it may be imported much later
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    compiled = numba.njit(error_model="numpy", **options)(function)
    # Numba would compile it anew for each constant that it is called with.
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda types, named: template_for(list(map(unliteral, types)), named)
    return cast(Function, compiled)


def prepare_numba() -> None:
    """Load what Numba otherwise loads for the first kernel that is called."""
    cpu_target.target_context.refresh()


class _Cache(NullCache):  # type: ignore[misc]
    """One file per kernel, argument types and processor, named after a digest of all the code in it.

    Numba's own cache misses edits to a callee in another file, stops at a damaged file or a full disk, and
    has an index in which jobs on different processors can mix up their entries. Here a file that cannot be
    read or written only costs the time to compile.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module, self._name = function.__module__, function.__qualname__
        self._code = _digest(self._module)  # now, while the files hold the code that was imported

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(Exception):
            stored = pickle.loads(self._path(signature, context.codegen()).read_bytes())
            return CompileResult._rebuild(context, *stored)
        _announce_compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # those hold addresses in this process
            with suppress(OSError), replacing(self._path(signature, result.codegen)) as scratch:
                scratch.write_bytes(dumps(result._reduce()))

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = sys.version, numba.__version__, np.__version__
        key = self._code, [str(kind) for kind in signature], codegen.magic_tuple(), versions
        folder = Path(numba.config.CACHE_DIR or user_cache_path("domainsim") / "numba")
        return folder / f"{self._module}.{self._name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"


#: A process runs each file as it first found it, whatever is edited later.
_hash_as_first_found = cache(hash_of_file)


@cache
def _digest(module: str) -> str:
    return fingerprint(module, hash_of=_hash_as_first_found)


@cache
def _announce_compiling() -> None:
    logger.info("Compiling for this processor. That can take half a minute, and later runs are spared it.")
