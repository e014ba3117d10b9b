"""Sheets as people save them: commas, semicolons or tabs, perhaps with a title above and empty rows."""

import csv
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from domainsim.io.text import MAX_LINE, TextFile

MAX_TITLE_ROWS = 10
# A quotation mark that starts a cell, and all up to its partner, if it has one
_QUOTED = re.compile(r'(?<![^\t\n])"(?:[^"]++|"")*+(?P<end>"(?![^\t\n]))?')
_QUOTE_AND_SPACES = re.compile(r'"[ \t]+$', re.MULTILINE)
_LINE = re.compile(r".*\n|.+")
_NO_LETTERS = re.compile(r"[\W_]+")


class Sheet(NamedTuple):
    delimiter: str
    #: The header's cells as written, and as `column_key` gives them.
    header: list[str]
    keys: list[str]
    #: Each row below the header that has content, with its line number.
    rows: Iterator[tuple[int, list[str]]]


class _Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]


def column_key(name: str) -> str:
    """'Train path ' and 'train_path' are one name."""
    return _NO_LETTERS.sub(" ", name).strip().lower()


def find_sheet(file: TextFile, names: Collection[str]) -> Sheet | None:
    """The sheet whose header is the first row that has one of these column names, if there is such a row."""
    headers = []
    if not _may_have_cell(file.text[:20_000].lower(), tuple(names)):
        return None
    start = TextFile(file.name, file.text[:20_000])
    for delimiter in ",;\t|":
        for number, cells in islice(rows_of(start, delimiter, strict=False), MAX_TITLE_ROWS):
            if any(column_key(cell) in names for cell in cells):
                headers.append(_Header(number, delimiter, cells))
                break
    if not headers:
        return None
    # The right delimiter is the one that gives the most columns.
    header = min(headers, key=lambda candidate: (-len(candidate.cells), candidate.line))
    rows = ((line, cells) for line, cells in rows_of(file, header.delimiter) if line > header.line)
    keys = list(map(column_key, header.cells))
    return Sheet(header.delimiter, header.cells, keys, _as_wide_as(header.cells, rows, file))


def _may_have_cell(text: str, names: tuple[str, ...]) -> bool:
    """Whether a cell ends in the last word of one of these names. This is quicker than reading the cells."""
    return any(word in text and at_end_of_cell.search(text) for word, at_end_of_cell in _last_words(names))


@lru_cache
def _last_words(names: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
    words = {name.rpartition(" ")[2] for name in names}
    return [(word, re.compile(rf"{re.escape(word)}[\W_]*?(?:[,;\t|\n]|$)")) for word in words]


def rows_of(file: TextFile, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """The rows that have content, their cells stripped."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    # The csv module refuses spaces between a closing quotation mark and the end of the line.
    text = _QUOTE_AND_SPACES.sub('"', file.text)
    is_unquoted = delimiter == "\t" and '"' in text and _has_bare_quotes(text)
    quoting: Any = csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL
    reader = csv.reader(
        lazy_lines(text), delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for row in reader:
            if any(cells := list(map(str.strip, row))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise file.error(f"is not a valid sheet ({error}). Check its quotation marks.", line) from None


def lazy_lines(text: str) -> Iterator[str]:
    """Each line with its line break. A list of lines, or StringIO, takes several times the text's memory."""
    return (match[0] for match in _LINE.finditer(text))


def _has_bare_quotes(text: str) -> bool:
    """Whether quotation marks between tabs are part of the text, as most programs write it.

    They are if one that starts a cell does not end it ("Fog" he said), or would join whole rows into one.
    """
    for cell in _QUOTED.finditer(text):
        if not cell["end"]:
            return True
        if "\n" in cell[0] and "\t" in cell[0]:
            start = text.rfind("\n", 0, cell.start()) + 1
            end = text.find("\n", cell.end())
            lines = text[start : end if end >= 0 else None].split("\n")
            if len({line.count("\t") for line in lines if line.strip()}) == 1:
                return True
    return False


def _as_wide_as(
    header: list[str], rows: Iterator[tuple[int, list[str]]], file: TextFile
) -> Iterator[tuple[int, list[str]]]:
    for line, cells in rows:
        if any(cells[len(header) :]):
            problem = f"has {len(cells)} cells, and the header {len(header)}."
            raise file.error(f"{problem} Put quotation marks around a cell that holds the separator.", line)
        if cells != header:  # joined files repeat it
            padding = [""] * (len(header) - len(cells))
            yield line, cells[: len(header)] + padding
