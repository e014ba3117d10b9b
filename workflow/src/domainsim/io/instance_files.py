"""Instances for a classifier, as TiMBL's columns or as any table."""

from array import array
from collections.abc import Iterable
from itertools import chain
from statistics import mode
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.values import is_missing
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import input_error
from domainsim.files import StrPath
from domainsim.io.builder import Column
from domainsim.io.options import Reading
from domainsim.io.rows.json_rows import is_json
from domainsim.io.rows.opening import binary_format, open_rows
from domainsim.io.rows.row import Origin
from domainsim.io.rows.sheets import cells_of, find_delimiter
from domainsim.io.rows.workbook import workbook_cells
from domainsim.io.sources import Source, list_sources
from domainsim.io.text import decode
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
    with task(f"Reading {path}"):
        origin, rows, has_names = _rows(sources[0])
        values, cells = _cells(origin, rows)
    # Separators at the ends of lines give empty last columns. An empty column further left keeps its place.
    (empty,) = values.encode([""])
    while (cells[:, -1] == empty).all():
        cells = cells[:, :-1]
    # A sheet's groups of headings, its units and its totals are rows with gaps, and no instances.
    has_gaps = (cells == empty).any(axis=1)
    if len(cells) > 2 and has_gaps[-1] and values[cells[-1, 0]].lower() == "total":
        cells = cells[:-1]
    if len(cells) > 2 and has_gaps[0] and not has_gaps[1:].any() and not (cells[2:] == cells[1]).any():
        cells = cells[1:] if header is not False and (cells[0] == empty).mean() >= 0.5 else cells
    elif len(cells) > 2 and has_gaps[1] and not any(map(str.isalnum, "".join(values.decode(cells[1])))):
        cells = np.delete(cells, 1, axis=0)
    if header is None:
        header = has_names or not (cells[1:] == cells[0]).any()
    return Table(values.decode(cells[0]), values, cells[1:]) if header else Table(None, values, cells)


def _rows(source: Source) -> tuple[Origin, Iterable[tuple[int, list[str]]], bool]:
    """Return each row's number and cells, and whether the first row is known to hold names."""
    content = source.read()
    if not (format_name := binary_format(source, content, Reading())):
        file = decode(content, str(source), source=source)
        if not is_json(file):
            delimiter = find_delimiter(file, or_spaces=True)
            return Origin(file.name, file.stem), (row[:2] for row in cells_of(file, delimiter)), False
    if format_name == "xlsx":
        origin, grid = workbook_cells(source, None)
        return origin, (row[:2] for row in grid), False
    table = open_rows(source)
    assert table
    names = list(dict.fromkeys(name for row in table for name in row.record))
    rows = ((row.number, [cell_text(row.record.get(name)) for name in names]) for row in table)
    return table.origin, chain([(0, names)], rows), True


def cell_text(value: object) -> str:
    """Spell a value as a sheet would. One gap makes pandas turn a column's 1 into 1.0, which is the same."""
    if is_missing(value):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _cells(origin: Origin, rows: Iterable[tuple[int, list[str]]]) -> tuple[Vocabulary, Ints]:
    """Return the different values, and the rows below any titles."""
    column = Column()
    lines = array("i")
    widths = array("i")
    n_titles = 0
    for line, cells in rows:
        if n_titles == len(lines) and sum(map(bool, cells)) == 1:
            n_titles += 1
        column.extend(cells)
        lines.append(line)
        widths.append(len(cells))
    if len(lines) < 2:
        raise origin.error("has fewer than two rows. Looked for an instance per line.")
    width = mode(widths)
    first = min(n_titles, len(lines) - 2) if width > 1 else 0
    for line, found in zip(lines[first:], widths[first:], strict=True):
        if found != width:
            raise origin.error(f"has {found} columns where the others have {width}. Mend the line.", line)
    values, numbers = column.finish()
    return values, numbers[sum(widths[:first]) :].reshape(-1, width).astype(np.min_scalar_type(len(values)))
