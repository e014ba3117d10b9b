"""Turn the cells of a CSV file or a workbook into rows: find the header, or find that there is none."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from statistics import mode
from typing import Any, NamedTuple

from domainsim.io.headings import LIKE_TEXT, TEXT_FIELDS, WORD_FIELDS, column_key
from domainsim.io.options import Reading
from domainsim.io.records.cells import is_number, is_prose, mostly
from domainsim.io.rows.row import SAMPLE_SIZE, Dialect, Origin, Row, Rows

MAX_TITLE_ROWS = 10


class Cells(NamedTuple):
    """A row that has content."""

    number: int
    cells: list[str]
    #: Its text in a CSV file, or its values in a workbook.
    stored: Any


def known_headings(options: Reading | None, others: Collection[str] = ()) -> set[str]:
    """Return the names that mark a row as the header. A number is none, since any row may hold it."""
    asked = (options.text_field, options.word_column) if options else ()
    named = [column_key(str(name)) for name in asked if name and not str(name).isdecimal()]
    return {*others, *named, *TEXT_FIELDS, *WORD_FIELDS}


def is_among(cell: str, headings: Collection[str]) -> bool:
    key = column_key(cell) if len(cell) < 100 else ""
    return key in headings or f"{key.partition(' ')[0]} *" in headings


def grid_rows(
    read: Callable[[], Iterator[Cells]],
    origin: Origin,
    dialect: Dialect,
    options: Reading,
    headings: Collection[str],
    has_header: bool | None = None,
) -> Rows:
    """Return the rows below any title and header. Without a header, the fields are called 1, 2 and so on."""
    first = list(islice(read(), SAMPLE_SIZE))
    if not first:
        return Rows(origin, dialect, lambda: iter(()))
    sample = [row.cells for row in first]
    start = named_header(sample, known_headings(options, headings)) if has_header is None else None
    if start is None:
        start = _first_below_title(sample)
        if has_header is None:
            has_header = _is_header(sample[start], sample[start + 1 :])
    else:
        has_header = True

    header = sample[start] if has_header else []
    # A repeated or empty heading must not make its column vanish.
    names = [name if name not in header[:i] else f"{name} {i}" for i, name in enumerate(header)]
    names = names or [str(number + 1) for number in range(mode(map(len, sample[start:])))]
    dialect = dialect._replace(columns=tuple(names), has_names=has_header)
    if has_header and dialect.format == "csv":
        dialect = dialect._replace(header=first[start].stored)
    if twice := [name for name in header if header.count(name) > 1 and is_among(name, headings)]:
        raise origin.error(f"has several columns called {twice[0]!r}. Keep one.")

    def rows() -> Iterator[Row]:
        for number, cells, stored in islice(read(), start + bool(header), None):
            if any(cells[len(names) :]):
                problem = (
                    f"has {len(cells)} cells, and {'the header' if header else 'most rows'} {len(names)}."
                )
                remedy = "Put quotation marks around a cell that holds the separator."
                raise origin.error(f"{problem} {remedy}", number)
            if cells != header:  # joined files repeat it
                record = dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False))
                as_it_was = stored if isinstance(stored, str) else dict(zip(names, stored, strict=False))
                yield Row(origin, number, record, as_it_was)

    return Rows(origin, dialect, rows, () if header else tuple(row.number for row in first[:start]))


def named_header(rows: Sequence[list[str]], headings: Collection[str]) -> int | None:
    """Return the index of the first row with one of these names, unless that is a row of data."""
    for index, cells in enumerate(rows[:MAX_TITLE_ROWS]):
        if known := [place for place, cell in enumerate(cells) if is_among(cell, headings)]:
            # A review may be the one word "Content.", and a label may be "body".
            is_sentence = any(cells[place].endswith((".", "!")) for place in known)
            is_below_data = sum(sum(map(bool, row)) == len(cells) > 1 for row in rows[:index]) > 2
            below = [row for row in rows[index + 1 : MAX_TITLE_ROWS] if row != cells]
            recurs = any(row[place : place + 1] == [cells[place]] for row in below for place in known)
            return None if is_sentence or is_below_data or (recurs and any(map(is_prose, cells))) else index
    return None


def _first_below_title(rows: Sequence[list[str]]) -> int:
    """A title has one cell, where the table's rows have more."""
    if not mostly(lambda cells: sum(map(bool, cells)) > 1, rows):
        return 0
    return next((index for index, cells in enumerate(rows[:MAX_TITLE_ROWS]) if any(cells[1:])), 0)


def _is_header(first: list[str], below: Sequence[list[str]]) -> bool:
    """Whether a row without a known name is a header all the same, since it is unlike the rows below."""
    names = [cell for cell in first if cell]
    if names == [str(number) for number in range(len(names))]:  # as pandas numbers unnamed columns
        return True
    if any(is_number(name) or len(name.split()) > 3 or name.endswith((".", "!", "?")) for name in names):
        return False
    columns = [[row[index] for row in below if row[index:] and row[index]] for index in range(len(first))]
    if any(name in column for name, column in zip(first, columns, strict=True)):
        return False
    if any(name and mostly(is_number, column) for name, column in zip(first, columns, strict=True)):
        return True
    has_prose = any(mostly(is_prose, column) for column in columns)
    # Beside an id with a digit, as in "a7,Superb", one word is a short text.
    are_identifiers = all(re.fullmatch(r"[^\W\d][\w.#-]*", name) and not is_prose(name) for name in names)
    are_ids = any(
        re.search(r"\d", name) and all(re.fullmatch(r"\S*\d\S*", cell) for cell in column)
        for name, column in zip(first, columns, strict=True)
    )
    has_text_name = any(LIKE_TEXT.search(column_key(name)) for name in names)
    return has_prose and ((are_identifiers and not are_ids) or has_text_name)
