"""Write rows in the format that a file's name says, holding only a batch of them in memory."""

import csv
import io
import json
import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from itertools import chain, islice
from math import isnan
from numbers import Number
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from domainsim.errors import DomainsimError, input_error
from domainsim.io.output import format_of, open_output, write_text
from domainsim.io.rows.row import Dialect, Row
from domainsim.spreadsheets import as_text_cell

Fields = Mapping[str, Any]
ROW_FORMATS = ("jsonl", "json", "csv", "tsv", "parquet", "xlsx")
_BATCH = 4096
_XLSX_ROWS = 1_048_575
_XLSX_CHARACTERS = 32_767


def row_format_of(path: Path | None, default: str = "jsonl") -> str:
    """Return the format in which rows are written under this name. One that holds no rows is refused."""
    format = format_of(path) or default
    if path and format not in ROW_FORMATS:
        raise input_error(path, f"{format} cannot hold rows. Name a .jsonl, .csv, .parquet or .xlsx file.")
    return format


def write_rows(
    path: Path | None,
    rows: Iterable[Fields],
    *,
    default: str = "jsonl",
    schema: Any = None,
    heading: bool = True,
    for_excel: bool = False,
    careful: bool = False,
) -> None:
    """Write the rows, which may come lazily and may differ in their fields.

    Args:
        default: The format for standard output, and for a name that says none.
        schema: The Arrow schema for Parquet. Without it the types follow from the values.
        heading: Start a sheet with the names of the fields.
        for_excel: Start CSV and TSV with the byte order mark by which Excel knows UTF-8.
        careful: See `guard.claim`.
    """
    format = row_format_of(path, default)
    if format == "jsonl":
        return write_text(path, (f"{_json(row)}\n" for row in rows), format, careful=careful)
    if format == "json":
        items = (f"{',' if number else ''}\n{_json(row)}" for number, row in enumerate(rows))
        return write_text(path, chain("[", items, ["\n]\n"]), format, careful=careful)
    with TemporaryFile() as file:
        table = _Spool(rows, file, heading)
        if format in ("csv", "tsv"):
            lines = _delimited(table, "," if format == "csv" else "\t")
            return write_text(path, chain("\ufeff" * for_excel, lines), format, careful=careful)
        with open_output(path, careful=careful) as output:
            try:
                _parquet(table, output, schema) if format == "parquet" else _workbook(table, output)
            except DomainsimError:
                raise
            except (ValueError, TypeError, OverflowError, NotImplementedError) as error:
                problem = f"{format} cannot hold these rows ({error}). Name a .jsonl file."
                raise input_error(path or "the output", problem) from error
    return None


def stored_format(dialects: Sequence[Dialect]) -> str:
    """Return the format that is nearest to that of the input. JSON Lines can hold any mix of formats."""
    formats = {"tsv" if one.delimiter == "\t" else one.format.replace("arrow", "parquet") for one in dialects}
    return formats.pop() if len(formats) == 1 else "jsonl"


def copy_rows(
    path: Path | None, rows: Iterable[Row], dialects: Sequence[Dialect], format: str | None, careful: bool
) -> None:
    """Write rows that were read: byte for byte if their text is in that format, and else with every field."""
    own, first = stored_format(dialects), dialects[0]
    # Unless its name or the user asks for a binary format, a file is taken to be for text.
    format = format or {"parquet": "jsonl", "xlsx": "csv"}.get(own, own)
    is_uniform = len({(one.format, one.delimiter, one.columns, one.has_names) for one in dialects}) == 1
    # Many programs call JSON Lines .json, and expect the same back.
    remaining = iter(rows)
    start = list(islice(remaining, 1))
    rows = chain(start, remaining)
    is_own = format == own or all(row.origin.name.endswith(f".{format}") for row in start)
    if is_own and is_uniform and first.format in ("csv", "jsonl"):
        lines = filter(None, chain([first.header], (row.stored for row in rows)))
        ended = (line if line.endswith(("\n", "\r")) else f"{line}\n" for line in lines)
        mark = "\ufeff" * (first.format == "csv" and first.encoding == "utf-8-sig")
        return write_text(path, chain(mark, ended), format, careful=careful)

    schema = (
        first.schema if format == "parquet" and all(one.schema == first.schema for one in dialects) else None
    )
    # A record has the names of class ids, which only a schema can hold, but a workbook's numbers as text.
    as_stored = schema is not None or (is_uniform and (own == "xlsx" or own == format == "json"))
    values = (row.stored if as_stored else row.record for row in rows)
    heading = first.has_names or first.format not in ("csv", "xlsx")
    return write_rows(path, values, default=format, schema=schema, heading=heading, careful=careful)


class _Spool:
    """Rows that wait in a temporary file, since a table starts with its fields and any row may add one."""

    def __init__(self, rows: Iterable[Fields], file: IO[bytes], heading: bool) -> None:
        self._heading = heading
        self.fields: dict[str, None] = {}
        self.n_rows = 0
        self._file = file
        remaining = iter(rows)
        while batch := list(islice(remaining, _BATCH)):
            self.fields.update(dict.fromkeys(chain.from_iterable(batch)))
            self.n_rows += len(batch)
            pickle.dump(batch, file)

    def batches(self) -> Iterator[list[Fields]]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(0, self.n_rows, _BATCH))

    def grid(self) -> Iterator[Sequence[Any]]:
        """Yield the heading and then each row, with a list or a mapping in a cell as JSON."""
        if self._heading:
            yield list(self.fields)
        for row in chain.from_iterable(self.batches()):
            yield [
                _json(cell) if isinstance(cell, list | dict | bytes) else cell
                for cell in map(row.get, self.fields)
            ]


def _json(value: object) -> str:
    if isinstance(value, dict):  # JSON has no NaN, which tables use for an empty cell
        value = {
            name: None if isinstance(cell, float) and isnan(cell) else cell for name, cell in value.items()
        }
    return json.dumps(value, ensure_ascii=False, default=_as_text)


def _as_text(value: object) -> str:
    """Spell a date or a decimal number, say. Bytes, as of an image, have no spelling that reads back."""
    if isinstance(value, bytes):
        raise DomainsimError("the rows hold binary data, which only Parquet can keep. Name a .parquet file.")
    return str(value)


def _delimited(table: _Spool, delimiter: str) -> Iterator[str]:
    for cells in table.grid():
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(map(as_text_cell, cells))
        yield line.getvalue()


def _parquet(table: _Spool, file: IO[bytes], schema: Any) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if schema is None:
        found = [pa.schema(list(pa.array(batch).type)) for batch in table.batches()]
        schema = pa.unify_schemas(found or [pa.schema([])], promote_options="permissive")
    with pq.ParquetWriter(file, schema) as writer:
        for batch in table.batches():
            writer.write_table(pa.Table.from_pylist(batch, schema))


def _workbook(table: _Spool, file: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell

    def cell_of(value: Any) -> Any:
        # Excel keeps 15 digits, so a longer number, such as an id, is kept as text.
        is_long = isinstance(value, int) and abs(value) >= 10**15
        is_zoned = getattr(value, "tzinfo", None) is not None
        if value is None or (
            isinstance(value, Number | date | time | timedelta) and not is_long and not is_zoned
        ):
            return value
        text = str(value)
        if len(text) > _XLSX_CHARACTERS or ILLEGAL_CHARACTERS_RE.search(text):
            raise ValueError(f"{text[:30]!r} has a control character or over {_XLSX_CHARACTERS:,} characters")
        cell = Cell(sheet, row=1, column=1, value=text)
        cell.data_type = "s"  # or else a text that starts with = would be a formula
        return cell

    if table.n_rows > _XLSX_ROWS:
        raise ValueError(f"a sheet ends after {_XLSX_ROWS:,} rows")
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    try:
        for cells in table.grid():
            sheet.append(list(map(cell_of, cells)))
    finally:
        book.save(file)  # this also removes the sheet's temporary file
