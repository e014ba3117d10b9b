"""Instances for a classifier, as TiMBL's columns or as a sheet."""

import re
from array import array
from collections.abc import Iterator
from statistics import mode
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import input_error
from domainsim.files import StrPath
from domainsim.io.builder import Column
from domainsim.io.sheets import lazy_lines, rows_of
from domainsim.io.sources import list_sources
from domainsim.io.text import TextFile, decode
from domainsim.progress import task


class Table(NamedTuple):
    """Cells are kept as numbers, since a string for each would take many times the file's size."""

    names: list[str] | None
    values: Vocabulary
    #: A row per instance, with each cell's place among the `values`.
    cells: Ints


def read_instances(path: StrPath, header: bool | None = None) -> Table:
    """Without `header`, the first row is one if none of its cells recurs in its column."""
    sources = list_sources(path)
    if len(sources) != 1:
        raise input_error(path, f"holds {len(sources)} files. Give one file of instances.")
    values, cells = _cells(decode(sources[0].read(), str(path)))
    # Separators at the ends of lines give empty last columns. An empty column further left keeps its place.
    (empty,) = values.encode([""])
    while (cells[:, -1] == empty).all():
        cells = cells[:, :-1]
    if header is None:
        header = not (cells[1:] == cells[0]).any()
    return Table(values.decode(cells[0]), values, cells[1:]) if header else Table(None, values, cells)


def _cells(file: TextFile) -> tuple[Vocabulary, Ints]:
    """The file's different values, and its rows below any titles."""
    delimiter = _delimiter(file)
    column = Column()
    lines = array("i")
    widths = array("i")
    n_titles = 0
    with task(f"Reading {file.name}", file.line_at(len(file.text))) as progress:
        for line, cells in _rows(file, delimiter):
            if n_titles == len(lines) and _is_title(cells):
                n_titles += 1
            column.extend(cells)
            lines.append(line)
            widths.append(len(cells))
            progress.update(line)
    if len(lines) < 2:
        raise file.error("has fewer than two rows. Looked for an instance per line.")
    width = mode(widths)
    first = min(n_titles, len(lines) - 2) if delimiter and width > 1 else 0
    for line, found in zip(lines[first:], widths[first:], strict=True):
        if found != width:
            raise file.error(f"has {found} columns where the others have {width}. Mend the line.", line)
    values, numbers = column.finish()
    rows = numbers[sum(widths[:first]) :].reshape(-1, width)
    return values, rows.astype(np.min_scalar_type(len(values)))


def _rows(file: TextFile, delimiter: str | None, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row's line and cells. Without a delimiter, white space separates the cells."""
    if delimiter:
        return rows_of(file, delimiter, strict)
    return ((line, cells) for line, text in enumerate(lazy_lines(file.text), 1) if (cells := text.split()))


def _is_title(cells: list[str]) -> bool:
    return sum(map(bool, cells)) == 1


class _Regularity(NamedTuple):
    """How well a delimiter cuts lines into columns."""

    #: The share of lines with the usual number of cells, rounded so that a few odd lines do not decide.
    share: float
    width: int


def _regularity(file: TextFile, delimiter: str | None) -> _Regularity:
    start = TextFile(file.name, "\n".join(file.head[:200]))
    widths = [len(cells) for _, cells in _rows(start, delimiter, strict=False)]
    if not widths or (width := mode(widths)) == 1:
        return _Regularity(0, 0)
    return _Regularity(round(widths.count(width) / len(widths), 1), width)


def _delimiter(file: TextFile) -> str | None:
    """The mark that cuts most lines into as many cells. Of such marks, that which gives the most."""
    best = max(("\t", None, ",", ";"), key=lambda mark: _regularity(file, mark))
    if best is not None:
        return best
    # White space cuts `a, b, c` evenly too, but would leave the commas in the cells.
    for mark in ",;":
        n_lines_with_mark = sum(bool(re.search(rf"\S{mark} ", line)) for line in file.head)
        is_as_regular = _regularity(file, mark).share >= _regularity(file, None).share
        if n_lines_with_mark > len(file.head) / 2 and is_as_regular:
            return mark
    return None
