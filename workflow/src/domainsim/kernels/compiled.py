"""The decorators for compiled code, and the folders in which Numba caches it."""

import hashlib
import logging
import shutil
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
import numpy as np
from numba.extending import register_jitable
from platformdirs import user_cache_path

from domainsim.digests import fingerprint, hash_of_file
from domainsim.files import replacing

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels release the interpreter's lock, so that progress can be shown while they run.
_OPTIONS = {"error_model": "numpy", "nogil": True, "no_cfunc_wrapper": True}
#: A process runs each file as it first found it, whatever is edited later.
_hash_as_first_found = cache(hash_of_file)


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep the machine code for later processes.

    A kernel is called from Python, with positional arguments. Code that kernels share is marked `inline`.
    One that is annotated to return None or an int fills its arguments and must not allocate an array. In
    return it counts no references to arrays, which can cost more than its work.
    """
    code = _digest(function.__module__)  # taken now, while the files hold the code that was imported
    compiled_for = cache(lambda types: _compile(function, code, types))
    by_kind: dict[Hashable, Any] = {}

    @wraps(function)
    def call(*arguments: Any) -> Any:
        kind = _kind(arguments)
        if kind not in by_kind:
            by_kind[kind] = compiled_for(tuple(map(numba.typeof, arguments)))
        return by_kind[kind](*arguments)

    return cast(Function, call)


def inline(function: Function) -> Function:
    """Let kernels call a function, which is compiled into each of them. It must not allocate an array."""
    _digest(function.__module__)  # reads its files now, since a kernel that calls it may be imported later
    return cast(Function, register_jitable(forceinline=True, _nrt=False, **_OPTIONS)(function))


def _kind(value: Any) -> Any:
    """Return all that decides a value's Numba type. This is many times faster than `numba.typeof`."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.num
    return (type(value), *map(_kind, value)) if isinstance(value, tuple) else type(value)


def _compile(function: Callable[..., Any], code: str, types: tuple[Any, ...]) -> Any:
    """Load or compile a kernel for these argument types. A cache that fails only costs the time to compile.

    Numba's cache misses edits to a callee in another file, and jobs that add to one index at the same time
    can mix up its entries. So each version of the code, list of types and processor gets its own folder.
    """
    key = hashlib.sha256(repr((code, list(map(str, types)), _platform())).encode()).hexdigest()[:16]
    root = Path(numba.config.CACHE_DIR or user_cache_path("domainsim") / "numba")
    folder = root / f"{function.__module__}.{function.__name__}-{key}"
    options = _OPTIONS | {"_nrt": function.__annotations__["return"] not in (None, int)}
    compiled = None
    # Numba raises several kinds of error for a cache that it cannot use. A fault in the kernel recurs below.
    with suppress(Exception):
        is_cached = _discard_if_damaged(folder)
        if not is_cached:
            _announce_compiling()
        compiled = numba.njit([types], cache=True, **options)(_with_source_in(folder, function))
        if not is_cached:
            with replacing(folder / "checksum") as scratch:
                scratch.write_bytes(_checksum(folder))
    return compiled or numba.njit([types], **options)(function)


def _with_source_in(folder: Path, function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function as if it were defined in a copy of its source file in `folder`.

    Numba places the cache by the path of the source, so all installations of the same code then share it.
    """
    copy = folder / "source.py"
    if not copy.exists():
        with replacing(copy) as scratch:
            shutil.copyfile(function.__code__.co_filename, scratch)
    return FunctionType(function.__code__.replace(co_filename=str(copy)), function.__globals__)


def _discard_if_damaged(folder: Path) -> bool:
    """Delete cache files that do not match their checksum, as Numba would run them. Say if they matched."""
    with suppress(FileNotFoundError):
        if (folder / "checksum").read_bytes() == _checksum(folder):
            return True
    for file in _cache_files(folder):
        file.unlink(missing_ok=True)
    return False


def _checksum(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(file.read_bytes() for file in _cache_files(folder))).digest()


def _cache_files(folder: Path) -> list[Path]:
    """Numba writes below the folder or, if NUMBA_CACHE_DIR is set, to a neighbour with a longer name."""
    return sorted(folder.parent.glob(f"{folder.name}*/**/*.nb[ic]"))


@cache
def _platform() -> tuple[Any, ...]:
    processor = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    chosen = numba.config.CPU_NAME, numba.config.CPU_FEATURES, numba.config.ENABLE_AVX
    return processor, chosen, sys.version, numba.__version__, np.__version__


@cache
def _digest(module: str) -> str:
    return fingerprint(module, hash_of=_hash_as_first_found)


@cache
def _announce_compiling() -> None:
    logger.info("Compiling for this processor. That can take half a minute, and later runs are spared it.")
