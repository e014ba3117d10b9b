"""CSV and TSV, with or without a header."""

import re
from collections import Counter
from itertools import islice

from domainsim.io.builder import Builder
from domainsim.io.options import Reading
from domainsim.io.records.cells import is_prose, mostly
from domainsim.io.records.choice import TAG_FIELDS, TEXT_FIELDS, WORD_FIELDS
from domainsim.io.records.grid import Rows, known_headings, table_of
from domainsim.io.records.sentences import read_table
from domainsim.io.records.table import Origin
from domainsim.io.records.token_rows import SENTENCE_ID
from domainsim.io.sheets import MAX_TITLE_ROWS, find_sheet, rows_of
from domainsim.io.text import TextFile

_CSV_NAME = re.compile(r"\.csv(\.(gz|xz|bz2))?$", re.IGNORECASE)
_TSV_NAME = re.compile(r"\.tsv(\.(gz|xz|bz2))?$", re.IGNORECASE)
_ID_OR_SCORE = re.compile(r"(?=.*\d)[\w.,:+-]+")


def detect(file: TextFile) -> bool:
    if _CSV_NAME.search(file.name):
        return True
    if "\t" in file.text and (_has_sentences_between_tabs(file) or _has_blank_texts(file)):
        return True
    if _has_header_of_tokens(file):
        return True
    # A lone line can neither bear out a header of texts, nor show that its cells are regular.
    return len(file.head) > 1 and bool(_has_header_of_texts(file) or _delimiter_beside_numbers(file))


def _has_blank_texts(file: TextFile) -> bool:
    """Whether one column between tabs is empty, and the others hold ids and scores, which are no words."""
    rows = [line.split("\t") for line in file.text[:10_000].split("\n")[:-1] if line.strip()]
    if len(set(map(len, rows))) != 1:
        return False
    columns = list(zip(*rows, strict=True))
    filled = [column for column in columns if "".join(column).strip()]
    return len(filled) < len(columns) and all(_ID_OR_SCORE.fullmatch(cell) for one in filled for cell in one)


def _delimiter_beside_numbers(file: TextFile) -> str | None:
    """The delimiter, if every row has a sentence, and starts or ends with a cell that is an id or a score."""
    for delimiter in ";|,":
        if delimiter not in "".join(file.head[:1]):
            continue
        start = TextFile(file.name, "\n".join(file.head[:50]))
        # Prose has a space after its commas, and a number such as 1,000 has a digit.
        edge = re.compile(rf"^-?\d[\d._-]*[{delimiter}](?!\s|\d{{3}}\s)|\D[{delimiter}]-?\d[\d.]*$")
        if len(file.head) > 1 and all(map(edge.search, start.head)):
            rows = [cells for _, cells in rows_of(start, delimiter, strict=False)]
            if len(set(map(len, rows))) == 1 and mostly(lambda cells: any(map(is_prose, cells)), rows):
                return delimiter
    return None


def _has_sentences_between_tabs(file: TextFile) -> bool:
    rows = [line.split("\t") for line in file.head]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    with_sentence = sum(
        len(row) == width > 1 and any(cell.count(" ") > 1 or is_prose(cell) for cell in row) for row in rows
    )
    return with_sentence > max(1, len(rows) / 2)


def _has_header_of_texts(file: TextFile) -> bool:
    """The rows must bear it out, because `text` may be just a word."""
    sheet = find_sheet(TextFile(file.name, "\n".join(file.head[:1])), TEXT_FIELDS)
    if not sheet:
        return False
    lines = file.head[1:20]
    if _TSV_NAME.search(file.name) and any(is_prose(line.replace("\t", "")) for line in lines):
        return True
    if len(sheet.header) < 2 or any(len(key.split()) > 2 for key in sheet.keys):
        return False
    if not mostly(lambda line: sheet.delimiter in line, lines):
        return False
    if set(sheet.keys) & set(TEXT_FIELDS[2:]):
        return any(" " in line for line in lines)
    return mostly(lambda line: re.search(r"\[['\"]", line), lines)


def _has_header_of_tokens(file: TextFile) -> bool:
    """Between tabs, a word and a tag alone are CoNLL's columns."""
    start = TextFile(file.name, "\n".join(file.head[:MAX_TITLE_ROWS]))
    sheet = find_sheet(start, (*WORD_FIELDS, "words", "tokens"))
    if not sheet or not mostly(lambda line: sheet.delimiter in line, file.head[:20]):
        return False
    # The tag S is no heading.
    has_ids = any(len(key) > 1 and SENTENCE_ID.fullmatch(key) for key in sheet.keys)
    return has_ids or (sheet.delimiter != "\t" and any(key in TAG_FIELDS for key in sheet.keys))


def read(file: TextFile, out: Builder, options: Reading) -> None:
    delimiter = _delimiter(file, options)
    rows = list(rows_of(file, delimiter))
    _warn_of_swallowed_rows(rows, delimiter, file, out)
    table = table_of(rows, Origin(file.name, file.stem), delimiter, options, out)
    read_table(table, out, options)


def _delimiter(file: TextFile, options: Reading) -> str:
    """The header's; or else the first that cuts nearly all rows into the same number of cells."""
    sheet = find_sheet(file, known_headings(options))
    if _TSV_NAME.search(file.name) and (not sheet or len(sheet.header) == 1) and "\t" not in file.text:
        # Without such evidence there is one column, and its commas are text.
        return _delimiter_beside_numbers(file) or "\t"
    has_tabs = mostly(lambda line: "\t" in line, file.head) or _has_blank_texts(file)
    # A sentence between tabs may have the word "text" between commas.
    if sheet and not (has_tabs and "\t" in "".join(sheet.header)):
        return sheet.delimiter
    if has_tabs:
        return "\t"
    start = TextFile(file.name, file.text[:100_000])
    shares = {}
    for delimiter in ";|,":
        rows = [cells for _, cells in islice(rows_of(start, delimiter, strict=False), 200)]
        for width, count in Counter(map(len, rows)).most_common(1):
            shares[delimiter] = count / len(rows) if width > 1 else 0
    return max(shares, key=shares.__getitem__) if any(shares.values()) else ","


def _warn_of_swallowed_rows(rows: Rows, delimiter: str, file: TextFile, out: Builder) -> None:
    """A quotation mark that opens one text and another that closes a later one make one cell of all."""
    for line, cells in rows:
        if cells[0].isdecimal() and len(cells[0]) < 20:
            next_row = f"\n{int(cells[0]) + 1}{delimiter}"
            if any(next_row in cell for cell in cells):
                problem = "has a quoted cell that seems to hold the next rows. Check its quotation marks."
                out.warn(problem, file.name, line)
