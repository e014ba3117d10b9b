"""Open any file that holds a table."""

from collections.abc import Collection

from domainsim.io.options import Reading
from domainsim.io.refused import refuse_binary
from domainsim.io.rows.arrow import arrow_format, arrow_rows
from domainsim.io.rows.json_rows import is_json, json_rows
from domainsim.io.rows.row import Rows
from domainsim.io.rows.sheets import is_sheet, sheet_rows
from domainsim.io.rows.workbook import is_workbook, workbook_rows
from domainsim.io.sources import Source
from domainsim.io.text import decode

#: A text file's encoding and dialect are taken from this many bytes at its start.
_START = 8 * 1024**2
BINARY_FORMATS = ("parquet", "arrow", "xlsx")


def open_rows(source: Source, options: Reading | None = None, headings: Collection[str] = ()) -> Rows | None:
    """Return the rows of a file, or None if it is text but no table, such as prose or CoNLL.

    CSV, JSON Lines, Parquet and Arrow are streamed. A workbook or a single JSON document is held in memory.

    Args:
        source: The file, as `list_sources` gives it. It may be compressed.
        options: Of these, `format`, `encoding`, `sheet`, `text_field` and `word_column` count.
        headings: Names, as `column_key` spells them, that mark a row as the header besides those of texts
            and words. `prob *` stands for all names whose first word is `prob`.
    """
    options = options or Reading()
    start = source.read(_START)
    if format_name := binary_format(source, start, options):
        return binary_rows(source, format_name, options, headings)
    file = decode(start, str(source), options.encoding, source, is_whole=len(start) < _START)
    if not file.head or options.format not in (None, "jsonl", "csv"):
        return None
    if options.format == "jsonl" or (not options.format and is_json(file)):
        return json_rows(file, options, headings)
    return sheet_rows(file, options, headings) if options.format or is_sheet(file, headings) else None


def binary_format(source: Source, start: bytes, options: Reading) -> str | None:
    """Return the format of a binary table, or None for text. A binary file of another kind is refused."""
    if options.format in BINARY_FORMATS:
        return options.format
    if format_name := "xlsx" if is_workbook(source, start) else arrow_format(start):
        return format_name
    refuse_binary(start, str(source))
    return None


def binary_rows(source: Source, format_name: str, options: Reading, headings: Collection[str] = ()) -> Rows:
    return (
        workbook_rows(source, options, headings) if format_name == "xlsx" else arrow_rows(source, format_name)
    )
