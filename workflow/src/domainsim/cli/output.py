"""What commands print: a table for people, or JSON for programs."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from domainsim.errors import input_error
from domainsim.files import replacing

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]


def emit(chunks: Iterable[str], path: Path | None = None) -> None:
    """Write UTF-8 to a file, whole or not at all, or else to standard output."""
    encoded = (chunk.encode() for chunk in chunks)
    if path is None:
        sys.stdout.buffer.writelines(encoded)
        sys.stdout.buffer.flush()
    elif path.is_char_device() or path.is_fifo():
        with path.open("wb") as stream:
            stream.writelines(encoded)
    else:
        with replacing(path) as scratch, scratch.open("wb") as file:
            file.writelines(encoded)


def save_results(folder: Path | None, name: str, table: Any, figure: str | None = None) -> None:
    """If there is a folder: the table as TSV, and the figure that this function draws from it."""
    if folder is None:
        return
    from domainsim.tables import write_table

    write_table(table, folder / f"{name}.tsv")
    if figure:
        from domainsim.fingerprint import load
        from domainsim.report.figures.style import render

        render(
            load(f"domainsim.report.figures.{figure}"),
            table,
            [folder / f"{name}.{k}" for k in ("svg", "pdf")],
        )


def check_output(path: Path | None, *inputs: Path) -> None:
    """Refuse, before the work starts, a path that cannot be written or that would change an input."""
    if path is None:
        return
    if path.is_dir():
        raise input_error(path, "is a folder. Name a file to write.")
    for source in inputs:
        if path.resolve() == source.resolve() or (
            path.exists() and path.resolve().is_relative_to(source.resolve())
        ):
            raise input_error(path, "is part of the input, and would be overwritten. Write to another file.")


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
