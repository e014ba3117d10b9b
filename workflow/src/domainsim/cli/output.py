"""What commands print: a table for people, or JSON for programs."""

import json
import logging
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from domainsim.errors import input_error
from domainsim.files import replacing

logger = logging.getLogger(__name__)
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]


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
        with replacing(_real(path)) as scratch, scratch.open("wb") as file:
            file.writelines(encoded)


def _is_standard_output(path: Path) -> bool:
    """As /dev/stdout is, even where the shell has made that a file to append to."""
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False


def _real(path: Path) -> Path:
    """Where a link leads: that file is replaced, and the link stays."""
    return Path(os.path.realpath(path))


def save_results(folder: Path | None, name: str, table: Any, figure: str | None = None) -> None:
    """If there is a folder: the table as TSV, and the figure that this function draws from it."""
    if folder is None:
        return
    from domainsim.tables import write_table

    write_table(table, _real(folder / f"{name}.tsv"))
    if figure:
        from domainsim.plotting.style import render
        from domainsim.runtime.references import load

        # The suffix chooses the format, so a link to a file with another cannot be followed.
        paths = [folder / f"{name}.{kind}" for kind in ("svg", "pdf")]
        paths = [_real(path) if _real(path).suffix == path.suffix else path for path in paths]
        render(load(f"domainsim.plotting.{figure}"), table, paths)


def check_output(path: Path | None, *inputs: Path) -> None:
    """Refuse, before the work starts, a path that cannot be written or that would change an input."""
    if path is not None:
        check_replaceable(path, *inputs)
        _warn_if_inside(path, inputs)


def check_output_folder(folder: Path | None, *inputs: Path) -> None:
    if folder is not None:
        if folder.exists() and not folder.is_dir():
            raise input_error(folder, "is a file. Name a folder to write in.")
        _warn_if_inside(folder, inputs)


def check_replaceable(path: Path, *inputs: Path) -> None:
    if path.is_dir():
        raise input_error(path, "is a folder. Name a file to write.")
    if any(_real(path) == _real(source) or (path.exists() and _is_inside(path, source)) for source in inputs):
        raise input_error(path, "is part of the input, and would be overwritten. Write to another file.")


def _warn_if_inside(path: Path, inputs: Iterable[Path]) -> None:
    if folder := next((source for source in inputs if source.is_dir() and _is_inside(path, source)), None):
        logger.warning(
            "%s lies inside the input %s, and may be read as part of it next time. Move it out.", path, folder
        )


def _is_inside(path: Path, source: Path) -> bool:
    """Either itself or, if it is a link, the file that it leads to."""
    places = (_real(path), _real(path.parent) / path.name) if path.is_symlink() else (_real(path),)
    return any(place.is_relative_to(_real(source)) for place in places)


def print_json(result: Any) -> None:
    print(json.dumps(result, indent=2, ensure_ascii=False, allow_nan=False))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)) -> None:
    """Columns are aligned right, except those in `left`. No cell is ever cut short."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="left" if number in left else "right")
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False, width=10_000).print(table)
