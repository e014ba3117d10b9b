"""What commands print: a table for people, JSON for programs, or a corpus."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from domainsim.api.results import Result, print_result
from domainsim.api.saving import real_path
from domainsim.files import replacing
from domainsim.printable import printable
from domainsim.progress import paused, task

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]


STANDARD_OUTPUT = "standard output"


def show(result: Result, as_json: bool) -> None:
    if sys.stdout:  # it is None if the shell has closed it
        with paused(), writing_to(STANDARD_OUTPUT):
            print_result(result, as_json, sys.stdout)


def emit(chunks: Iterable[str], path: Path | None = None) -> None:
    """Write UTF-8 to a file, whole or not at all, or else to standard output."""
    if path is None or _is_standard_output(path):
        # Only a file is sure to be no terminal, and no pipe to a program that uses the terminal.
        is_file = sys.stdout.seekable() and not sys.stdout.isatty()
        with task("Writing") if is_file else paused(), writing_to(STANDARD_OUTPUT):
            _write(chunks, sys.stdout.buffer)
    elif path.is_char_device() or path.is_fifo():
        with paused(), writing_to(str(path)), path.open("wb") as stream:
            _write(chunks, stream)
    else:
        with task(f"Writing {path}"), replacing(real_path(path)) as scratch, scratch.open("wb") as file:
            _write(chunks, file)


@contextmanager
def writing_to(name: str) -> Iterator[None]:
    """Give a failed write, as on a full disk, the name that the system leaves out."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or name
        if name == STANDARD_OUTPUT and error.errno in (errno.ENOSPC, errno.EDQUOT):
            # Python would try to write the rest again when it exits, and complain a second time.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _write(chunks: Iterable[str], file: IO[bytes]) -> None:
    """A file or a pipe gets the text exactly. A terminal gets nothing that it would obey."""
    if file.isatty():
        chunks = map(printable, chunks)
    # UTF-8 cannot hold half of a surrogate pair, which JSON can: it is written as the escape that it was.
    file.writelines(chunk.encode(errors="backslashreplace") for chunk in chunks)
    file.flush()


def _is_standard_output(path: Path) -> bool:
    """/dev/stdout is, even where the shell has made that a file to append to."""
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False
