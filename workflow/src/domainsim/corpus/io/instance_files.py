"""Instances for a classifier, as TiMBL's columns or as a sheet."""

import re
from collections import Counter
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
    rows = (
        list(rows_of(file, delimiter))
        if delimiter
        else [(n, s.split()) for n, s in file.lines() if s.strip()]
    )
    if len(rows) < 2:
        raise file.error("has fewer than two rows. Looked for an instance per line.")
    ((width, _),) = Counter(len(cells) for _, cells in rows).most_common(1)
    while delimiter and len(rows) > 2 and sum(map(bool, rows[0][1])) == 1 < width:  # a title above the sheet
        del rows[0]
    for line, cells in rows:
        if len(cells) != width:
            raise file.error(f"has {len(cells)} columns where the others have {width}. Mend the line.", line)
    columns = list(zip(*(cells for _, cells in rows), strict=True))
    while not any(
        columns[-1]
    ):  # separators at the ends of lines; an empty column further left keeps its place
        del columns[-1]
    if header is None:
        header = not any(column[0] in column[1:] for column in columns)
    first, *rest = map(list, zip(*columns, strict=True))
    return Table(first, rest) if header else Table(None, [first, *rest])


def _delimiter(file: TextFile) -> str | None:
    """The mark that cuts most lines into as many cells. Of such marks, that which gives the most."""

    def evenness(mark: str | None) -> tuple[float, int]:
        start = TextFile(file.name, "\n".join(file.head[:200]))
        rows = (
            [cells for _, cells in rows_of(start, mark, strict=False)] if mark else map(str.split, start.head)
        )
        widths = Counter(map(len, rows))
        width, count = next(iter(widths.most_common(1)), (1, 0))
        return (round(count / widths.total(), 1), width) if width > 1 else (0, 0)

    best = max(("\t", None, ",", ";"), key=evenness)
    if best is None:  # spaces cut `a, b, c` evenly too
        for mark in ",;":
            typed = [re.search(rf"\S{mark} ", line) is not None for line in file.head if line.strip()]
            if 2 * sum(typed) > len(typed) and evenness(mark)[0] >= evenness(None)[0]:
                return mark
    return best
