"""Rows of cells, from a CSV file or a workbook, as records: find the header, or find that there is none."""

import csv
import io
import re
from collections import Counter

from domainsim.io.builder import Builder, Frame
from domainsim.io.options import Reading
from domainsim.io.records.cells import is_number, is_prose, mostly
from domainsim.io.records.choice import LIKE_TEXT, TEXT_FIELDS, WORD_FIELDS
from domainsim.io.records.table import SAMPLE_SIZE, Origin, Record, Table
from domainsim.io.sheets import MAX_TITLE_ROWS, column_key

#: Each row that has content, with its number.
Rows = list[tuple[int, list[str]]]


def known_headings(options: Reading) -> tuple[str, ...]:
    """The names that mark a row as the header. A number is none: any row may hold it."""
    if options.text_field and not options.text_field.isdecimal():
        return (column_key(options.text_field),)
    if isinstance(options.word_column, str):
        return (column_key(options.word_column), *TEXT_FIELDS, *WORD_FIELDS)
    return (*TEXT_FIELDS, *WORD_FIELDS)


def table_of(rows: Rows, origin: Origin, delimiter: str, options: Reading, out: Builder) -> Table:
    """With no header, the fields are called 1, 2 and so on. Records are written back with `delimiter`."""

    def write(record: Record) -> str:
        cells = [str(cell) for cell in record.values()]
        csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerow(cells)
        return text.getvalue()

    if not rows:
        return Table([], origin)
    width = Counter(len(cells) for _, cells in rows[:SAMPLE_SIZE]).most_common(1)[0][0]
    start = _named_header(rows, known_headings(options))
    has_header = start is not None
    if start is None:
        start = _first_below_title(rows)
        has_header = _is_header(rows[start][1], [cells for _, cells in rows[start + 1 : SAMPLE_SIZE]])
        # A first row such as "a7, Superb" looks the same. Only a column's number would read on past it.
        is_certain = any(
            column_key(cell) == "id" or LIKE_TEXT.search(cell.lower()) for cell in rows[start][1]
        )
        if has_header and not is_certain and options.text_field and options.text_field.isdecimal():
            out.warn("was taken for the header. If it is data, add a header.", origin.place(rows[start][0]))

    header = rows[start][1] if has_header else []
    if has_header:
        # A repeated or empty heading must not make its column vanish.
        names = [name if name not in header[:i] else f"{name} {i}" for i, name in enumerate(header)]
        # A header of one column does not show its delimiter, so the suffix must.
        frame = Frame(
            ".tsv" if delimiter == "\t" and len(header) == 1 else ".csv",
            write(dict(zip(names, header, strict=True))),
        )
    else:
        names = [str(number) for number in range(1, width + 1)]
        frame = Frame(".tsv" if delimiter == "\t" else ".csv")
        for number, _ in rows[:start]:
            out.skip("row", "above the table", origin.place(number))

    records = []
    for number, cells in rows[start + has_header :]:
        if any(cells[len(names) :]):
            problem = f"has {len(cells)} cells, and {'the header' if header else 'most rows'} {len(names)}."
            raise origin.error(
                f"{problem} Put quotation marks around a cell that holds the separator.", number
            )
        if cells != header:  # joined files repeat it
            padded = cells + [""] * (len(names) - len(cells))
            records.append((number, dict(zip(names, padded, strict=False))))
    return Table(records, origin, write, frame)


def _named_header(rows: Rows, headings: tuple[str, ...]) -> int | None:
    """The index of the first row with one of these names, unless that is a row of data."""
    for index, (_, cells) in enumerate(rows[:MAX_TITLE_ROWS]):
        if any(column_key(cell) in headings for cell in cells):
            # A review may be the one word "Content.", and a label may be "body".
            has_score = any(map(is_number, cells)) and any(cell.endswith((".", "!")) for cell in cells)
            is_below_data = (
                len(cells) > 1 and sum(_n_filled(row) == len(cells) for _, row in rows[:index]) > 2
            )
            recurs = any(
                column_key(cell) in headings and cell == other and row != cells
                for _, row in rows[index + 1 : MAX_TITLE_ROWS]
                for cell, other in zip(cells, row, strict=False)
            )
            return None if has_score or is_below_data or (recurs and any(map(is_prose, cells))) else index
    return None


def _n_filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _first_below_title(rows: Rows) -> int:
    """A title has one cell, where the table's rows have more."""
    if not mostly(lambda row: _n_filled(row[1]) > 1, rows[:SAMPLE_SIZE]):
        return 0
    for index, (_, cells) in enumerate(rows[:MAX_TITLE_ROWS]):
        if any(cells[1:]):
            return index
    return 0


def _is_header(first: list[str], below: list[list[str]]) -> bool:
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
    are_identifiers = all(re.fullmatch(r"[^\W\d][\w.#-]*", name) and not is_prose(name) for name in names)
    has_text_name = any(LIKE_TEXT.search(column_key(name)) for name in names)
    return has_prose and (are_identifiers or has_text_name)
