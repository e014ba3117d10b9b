"""The one way in which a user's file is written: past the guard, compressed as its name says, and whole."""

import bz2
import errno
import gzip
import lzma
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any, NamedTuple

from domainsim.errors import input_error
from domainsim.files import naming_failures, scratch_for
from domainsim.io.guard import check_is_ours, claim, is_stream, note_as_ours, real_path
from domainsim.printable import printable
from domainsim.progress import paused, task

STANDARD_OUTPUT = "standard output"


def _zstandard(file: IO[bytes]) -> Any:
    import pyarrow as pa

    return pa.CompressedOutputStream(file, "zstd")


_COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    # Without a name and a date, the same content gives the same bytes.
    ".gz": lambda file: gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0),
    ".bz2": lambda file: bz2.open(file, "wb"),  # noqa: SIM115
    ".xz": lambda file: lzma.open(file, "wb"),  # noqa: SIM115
    ".zst": _zstandard,
    ".zstd": _zstandard,
}
#: The formats that a name can promise. Any other name, such as `out` or `a.txt`, promises only text.
_FORMATS = {
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **{f".{name}": name for name in ("json", "csv", "tsv", "xlsx", "conllu", "mbt", "xml")},
}
_NEVER_WRITTEN = (
    ".7z .arrow .avro .br .db .doc .docx .feather .gzip .h5 .htm .html .lz4 .lzma .npy .npz .ods .orc .pdf "
    ".pickle .pkl .png .rar .spacy .sqlite .svg .tar .tbz2 .tgz .txz .xls .xlsb .xlsm .yaml .yml .z .zip"
)


def format_of(path: Path | None) -> str | None:
    """Return the format that a name promises, such as csv for `a.csv.gz`. One that we lack is refused."""
    if path is None:
        return None
    suffix = path.suffix.lower()
    if is_compressed := suffix in _COMPRESSORS:
        suffix = Path(path.stem).suffix.lower()
    if suffix in _NEVER_WRITTEN.split() or (is_compressed and suffix in _COMPRESSORS):
        remedy = "Name a .jsonl, .csv, .tsv, .parquet or .xlsx file, or a text file."
        raise input_error(path, f"cannot be written as {suffix}. {remedy}")
    return _FORMATS.get(suffix)


def check_output(path: Path | None) -> str | None:
    """Refuse, before long work, a file that cannot be written. Return the format that its name promises."""
    claim(path)
    return format_of(path)


class _Staged(NamedTuple):
    scratch: Path
    #: Where any link leads: that file is replaced, and the link stays.
    target: Path
    path: Path
    careful: bool


_staged: ContextVar[list[_Staged] | None] = ContextVar("staged", default=None)


@contextmanager
def together() -> Iterator[list[_Staged]]:
    """Let the files that are written in this block appear when it ends: all of them, or none."""
    if (outer := _staged.get()) is not None:
        yield outer
        return
    files: list[_Staged] = []
    token = _staged.set(files)
    try:
        yield files
        _put_in_place(files)
    finally:
        _staged.reset(token)
        for file in files:
            file.scratch.unlink(missing_ok=True)


def _put_in_place(files: list[_Staged]) -> None:
    """All old files step aside before any new one appears, so that not even a kill leaves a mix of both."""
    for file in files:
        if file.careful:
            check_is_ours(file.path, file.scratch)
            note_as_ours(file.scratch)
    old = {file.target: file.scratch.with_suffix(".old") for file in files if file.target.exists()}
    # One file alone replaces its predecessor in a single step.
    moves = [*(old.items() if len(files) > 1 else ()), *((file.scratch, file.target) for file in files)]
    with ExitStack() as undo:
        for source, destination in moves:
            source.replace(destination)
            undo.callback(destination.replace, source)
        undo.pop_all()
    for path in old.values():
        path.unlink(missing_ok=True)


@contextmanager
def open_output(path: Path | None, *, careful: bool = False) -> Iterator[IO[bytes]]:
    """Open a file to write, or standard output for None. `guard.claim` explains `careful`."""
    with ExitStack() as stack:
        if path is None or _is_standard_output(path):
            # Only a file is sure to be no terminal, and no pipe to a program that uses the terminal.
            is_file = sys.stdout.seekable() and not sys.stdout.isatty()
            stack.enter_context(task("Writing") if is_file else paused())
            stack.enter_context(writing_standard_output())
            file: IO[bytes] = sys.stdout.buffer
            stack.callback(file.flush)
        elif is_stream(path):
            stack.enter_context(paused())
            stack.enter_context(naming_failures(path))
            file = stack.enter_context(path.open("wb"))
        else:
            claim(path)
            files = stack.enter_context(together())
            stack.enter_context(task(f"Writing {path}"))
            stack.enter_context(naming_failures(path))
            files.append(_Staged(scratch_for(real_path(path)), real_path(path), path, careful))
            file = stack.enter_context(files[-1].scratch.open("wb"))
        if path and (compress := _COMPRESSORS.get(path.suffix.lower())):
            file = stack.enter_context(compress(file))
        yield file


def write_text(
    path: Path | None, chunks: Iterable[str], format: str | None = None, *, careful: bool = False
) -> None:
    """Write text as UTF-8. `format` says what it is, and a name that promises another format is refused."""
    if path and (promised := format_of(path)) not in (None, format):
        raise input_error(path, f"is named as {promised}, but would hold {format or 'text'}. Rename it.")
    with open_output(path, careful=careful) as file:
        # A terminal gets nothing that it would obey.
        for chunk in map(printable, chunks) if file.isatty() else chunks:
            # UTF-8 cannot hold half of a surrogate pair, which JSON can: it becomes the escape that it was.
            file.write(chunk.encode(errors="backslashreplace"))


@contextmanager
def writing_standard_output() -> Iterator[None]:
    """Turn a failure to print, as on a full disk, into one error with a name."""
    try:
        with naming_failures(STANDARD_OUTPUT):
            yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            # Python would try to write the rest again when it exits, and complain a second time.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _is_standard_output(path: Path) -> bool:
    """/dev/stdout is, even where the shell has made that a file to append to."""
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False
