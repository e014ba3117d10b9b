"""Instances for a classifier, as TiMBL's columns or as a sheet."""

import re
from statistics import mode
from typing import NamedTuple

from domainsim.corpus.io.sheets import rows_of
from domainsim.corpus.io.sources import list_sources
from domainsim.corpus.io.text import TextFile, decode
from domainsim.errors import input_error
from domainsim.files import StrPath


class Table(NamedTuple):
    names: list[str] | None
    rows: list[list[str]]


def read_instances(path: StrPath, header: bool | None = None) -> Table:
    """Without `header`, the first row is one if none of its cells recurs in its column."""
    sources = list_sources(path)
    if len(sources) != 1:
        raise input_error(path, f"holds {len(sources)} files. Give one file of instances.")
    file = decode(sources[0].read(), str(path))
    delimiter = _delimiter(file)
    rows = _rows(file, delimiter)
    if len(rows) < 2:
        raise file.error("has fewer than two rows. Looked for an instance per line.")
    width = mode(len(cells) for _, cells in rows)
    if delimiter and width > 1:
        while len(rows) > 2 and _is_title(rows[0][1]):
            del rows[0]
    for line, cells in rows:
        if len(cells) != width:
            raise file.error(f"has {len(cells)} columns where the others have {width}. Mend the line.", line)

    columns = list(zip(*(cells for _, cells in rows), strict=True))
    # Separators at the ends of lines give empty last columns. An empty column further left keeps its place.
    while not any(columns[-1]):
        del columns[-1]
    if header is None:
        header = not any(column[0] in column[1:] for column in columns)
    first, *rest = map(list, zip(*columns, strict=True))
    return Table(first, rest) if header else Table(None, [first, *rest])


def _rows(file: TextFile, delimiter: str | None, strict: bool = True) -> list[tuple[int, list[str]]]:
    """Each row's line and cells. Without a delimiter, white space separates the cells."""
    if delimiter:
        return list(rows_of(file, delimiter, strict))
    return [(line, text.split()) for line, text in file.lines() if text.strip()]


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
