"""What commands print: a table for people, JSON for programs, or a corpus."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from domainsim.api.results import Result, print_result
from domainsim.api.saving import real_path
from domainsim.files import replacing

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]


def show(result: Result, as_json: bool) -> None:
    if sys.stdout:  # it is None if the shell has closed it
        print_result(result, as_json, sys.stdout)


def emit(chunks: Iterable[str], path: Path | None = None) -> None:
    """Write UTF-8 to a file, whole or not at all, or else to standard output."""
    # UTF-8 cannot hold half of a surrogate pair, which JSON can: it is written as the escape that it was.
    encoded = (chunk.encode(errors="backslashreplace") for chunk in chunks)
    if path is None or _is_standard_output(path):
        sys.stdout.buffer.writelines(encoded)
        sys.stdout.buffer.flush()
    elif path.is_char_device() or path.is_fifo():
        with path.open("wb") as stream:
            stream.writelines(encoded)
    else:
        with replacing(real_path(path)) as scratch, scratch.open("wb") as file:
            file.writelines(encoded)


def _is_standard_output(path: Path) -> bool:
    """/dev/stdout is, even where the shell has made that a file to append to."""
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False
