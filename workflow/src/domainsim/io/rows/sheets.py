"""CSV and TSV as people save them: with commas, semicolons, tabs or bars, a title, and empty rows."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from statistics import mode
from unicodedata import normalize

from domainsim.io.headings import COUNT_FIELDS, SENTENCE_ID, column_key
from domainsim.io.options import Reading
from domainsim.io.records.cells import holds_lists, is_prose, mostly
from domainsim.io.rows.grid import Cells, grid_rows, is_among, known_headings, named_header
from domainsim.io.rows.row import Dialect, Origin, Row, Rows
from domainsim.io.text import MAX_LINE, TextFile
from domainsim.spreadsheets import from_text_cell

# A quotation mark that starts a cell between tabs, and all up to its partner, if it has one
_QUOTED = re.compile(r'(?<![^\t\n]) *+"(?:[^"]++|"")*+(?P<end>" *(?![^\t\n]))?')
# A tab between two cells, or a mark that no space follows as it would in prose
_MAY_HAVE_CELLS = re.compile(r"[,;|][^\s/_]|\t(?<=[^\n]\t)|\t\S+$", re.MULTILINE)
_SNIFFED_ROWS = 50


def is_sheet(file: TextFile, headings: Collection[str] = ()) -> bool:
    """Whether a file is a sheet by its name, by its header, or by having a sentence in each row.

    Single words with their tags between tabs are CoNLL's columns, unless one of `headings` is above them.
    """
    if file.suffix == ".csv":
        return True
    if file.suffix != ".tsv" and not _MAY_HAVE_CELLS.search(file.text, 0, 2000):
        return False
    known = known_headings(None, headings)
    delimiter = find_delimiter(file, known)
    rows = _first_rows(file, delimiter)
    start = named_header(rows, known)
    if start is not None and (len(rows[start]) > 1 or file.suffix == ".tsv"):
        header, *below = rows[start:]
        is_regular = not below or len(header) == 1 or mostly(lambda cells: len(cells) > 1, below)
        if is_regular and all(len(column_key(name).split()) <= 4 for name in header):
            if delimiter != "\t" or any(is_among(name, headings) for name in header):
                return True
            keys = [column_key(name) for name in header if len(name) > 1]  # the tag S is no heading
            has_numbers = any(key in COUNT_FIELDS or SENTENCE_ID.fullmatch(key) for key in keys)
            place = next(place for place, name in enumerate(header) if is_among(name, known))
            texts = ["".join(cells[place : place + 1]) for cells in below]
            are_words = mostly(lambda text: text and " " not in text, texts) and not any(map(is_prose, texts))
            return has_numbers or not are_words or holds_lists(texts)
    if len(rows) < (1 if delimiter == "\t" else 2) or (width := mode(map(len, rows))) == 1:
        return False
    has_sentences = mostly(lambda cells: len(cells) == width and any(map(_is_text, cells)), rows)
    if delimiter == "\t":
        return has_sentences and mostly(lambda cells: sum(map(bool, cells)) > 1, rows)
    # Each line must start or end with an id, a label or a score. The comma in 1,000 parts no cells.
    edge = re.compile(rf"^[\w.:+-]+[{delimiter}](?!\s|\d{{3}}\s)|\D[{delimiter}][\w.+-]*\w$", re.ASCII)
    return has_sentences and all(map(edge.search, file.head[:_SNIFFED_ROWS]))


def _is_text(cell: str) -> bool:
    return cell.count(" ") > 1 or is_prose(cell)


def sheet_rows(
    file: TextFile, options: Reading, headings: Collection[str] = (), header: bool | None = None
) -> Rows:
    """Return a sheet's rows. `header` says whether it has one, if the caller knows."""
    delimiter = find_delimiter(file, known_headings(options, headings))
    dialect = Dialect("csv", delimiter=delimiter, encoding=file.encoding)
    origin = Origin(file.name, file.stem)
    return grid_rows(lambda: cells_of(file, delimiter), origin, dialect, options, headings, header)


def find_delimiter(file: TextFile, headings: Collection[str] = (), or_spaces: bool = False) -> str:
    """Return the mark that cuts the header into most cells, or else the one that cuts the rows most evenly.

    With `or_spaces`, the answer " " stands for any white space.
    """

    def evidence(rows: list[list[str]]) -> tuple[int, float, int]:
        start = named_header(rows, headings) if headings else None
        # A sentence between tabs may have the word "text" between commas.
        n_names = 0 if start is None or "\t" in "".join(rows[start]) else len(rows[start])
        widths = [len(cells) for cells in rows] or [1]
        width = mode(widths)
        # The share is rounded, so that a few odd rows do not decide.
        return n_names, round(widths.count(width) / len(widths), 1) if width > 1 else 0, width

    default = "," if file.suffix == ".csv" else "\t"
    marks = [mark for mark in "\t;|," if mark == default or mark in file.text[:20_000]]
    found = {mark: evidence(_first_rows(file, mark)) for mark in marks}
    best = max(found, key=lambda mark: found[mark][:2])
    n_names, share, width = found[best]
    if or_spaces and not (best == "\t" and share):
        # White space cuts `a, b, c` evenly too, but would leave the commas in the cells.
        spaced = evidence([re.split(r"(?<!\S[,;])\s+", line) for line in file.head[:_SNIFFED_ROWS]])
        if spaced >= (n_names, share, width):
            return " "
    return best if n_names > 1 or (share and (not n_names or best == "\t")) else default


def _first_rows(file: TextFile, delimiter: str) -> list[list[str]]:
    lines = file.text[:100_000].split("\n", 20 * _SNIFFED_ROWS)[: 20 * _SNIFFED_ROWS]
    quoting = (
        csv.QUOTE_NONE if delimiter == "\t" and _has_bare_quotes("\n".join(lines)) else csv.QUOTE_MINIMAL
    )
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True)  # type: ignore[arg-type]
    return list(islice(filter(any, ([cell.strip() for cell in row] for row in reader)), _SNIFFED_ROWS))


def cells_of(file: TextFile, delimiter: str) -> Iterator[Cells]:
    """Yield the rows that have content, with their cells stripped and their accents composed."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    has_quoting = delimiter != " " and not (delimiter == "\t" and _has_bare_quotes(file.text))
    lines = file.stored_lines()
    number = 1
    for line in lines:
        stored = [line]
        if has_quoting and '"' in line:
            try:
                cells = _quoted_cells(line, lines, delimiter, stored)
            except csv.Error as error:
                raise file.error(
                    f"is not a valid sheet ({error}). Check its quotation marks.", number
                ) from None
        else:
            cells = line.split(None if delimiter == " " else delimiter)
        if any(cells := [normalize("NFC", cell.strip()) for cell in cells]):
            yield Cells(number, list(map(from_text_cell, cells)) if "'" in line else cells, "".join(stored))
        number += len(stored)


def _quoted_cells(line: str, following: Iterable[str], delimiter: str, stored: list[str]) -> list[str]:
    """Parse the row that starts with `line`, and add to `stored` each further line that it takes."""

    def further() -> Iterator[str]:
        for another in following:
            stored.append(another)
            yield another

    lines = (
        one.rstrip(" \t\r\n") + "\n" if one.rstrip().endswith('"') else one
        for one in chain([line], further())
    )
    try:
        cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        if len(stored) > 1:
            raise
        # The csv module refuses spaces after a closing quotation mark, and a cell such as: "Fog" he said
        if delimiter == "\t" and _has_bare_quotes(line.rstrip()):
            return line.split(delimiter)
        tidy = re.sub(rf'" +(?=[{delimiter}])', '"', line.rstrip())
        cells = next(csv.reader([tidy], delimiter=delimiter, skipinitialspace=True, strict=True))
    return [cell.replace("\r\n", "\n") for cell in cells] if len(stored) > 1 else cells


def _has_bare_quotes(text: str) -> bool:
    """Whether quotation marks between tabs are part of the text, as most programs write it.

    They are if one that starts a cell does not end it ("Fog" he said), or would join whole rows into one.
    """
    for cell in _QUOTED.finditer(text) if '"' in text else ():
        if not cell["end"]:
            # A sample of a file may end inside a quoted cell, but such a cell hardly ever has tabs.
            return cell.end() < len(text) or "\t" in cell[0] or "\n" not in cell[0].rstrip()
        if "\n" in cell[0] and "\t" in cell[0]:
            start = text.rfind("\n", 0, cell.start()) + 1
            end = text.find("\n", cell.end())
            lines = text[start : end if end >= 0 else None].split("\n")
            if len({line.count("\t") for line in lines if line.strip()}) == 1:
                return True
    return False


def refuse_swallowed_rows(rows: list[Row], delimiter: str) -> None:
    """A quotation mark that opens one text and another that closes a later one make one cell of all."""
    for place, row in enumerate(rows):
        first = row.stored.partition(delimiter)[0]
        if first.isdecimal() and len(first) < 20:
            next_id = f"{int(first) + 1}{delimiter}"
            is_missing = not any(other.stored.startswith(next_id) for other in rows[place + 1 : place + 2])
            if is_missing and f"\n{next_id}" in row.stored:
                problem = (
                    'has a quoted cell that holds the next rows. Write a quotation mark in a text as "".'
                )
                raise row.origin.error(problem, row.number)
