"""The records in a file of outputs or of texts, or in a table in memory."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from domainsim.corpus.values import as_list, is_missing
from domainsim.errors import DomainsimError
from domainsim.io.formats import parquet
from domainsim.io.memory import items_in, plain_record
from domainsim.io.records.class_labels import class_names, class_names_in_schema, with_names
from domainsim.io.records.items import record_around
from domainsim.io.records.table import Field, Origin, Record
from domainsim.io.sheets import MAX_TITLE_ROWS, column_key, find_sheet
from domainsim.io.sources import Source
from domainsim.io.text import TextFile, decode
from domainsim.progress import steps

#: What the field with the outputs may be called, or what the heading of each class's column starts with.
LOGIT_FIELDS = ("logits", "logit")
PROBABILITY_FIELDS = ("probs", "prob", "probabilities", "probability", "proba")
OUTPUT_FIELDS = (*LOGIT_FIELDS, *PROBABILITY_FIELDS)
_SHEET_SUFFIXES = (".csv", ".tsv")
_SEPARATOR = re.compile(r"[,;\t|]")


@dataclass(frozen=True)
class Rows:
    """`origin.stem` is the domain of the records that name none."""

    origin: Origin
    #: Per record, the line or row that messages name.
    numbers: list[int]
    records: list[Record]
    #: The domain of all records, whatever they say, if the caller has named one.
    domain: str | None = None
    #: If so, the reader of corpora has already chosen the fields that the options name.
    is_corpus: bool = False

    def in_domain(self, name: str) -> "Rows":
        return replace(self, domain=name)

    @cached_property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(field for record in self.records for field in record))

    def field(self, *keys: str) -> str | None:
        """The field with the first of these names that there is, however it is capitalised."""
        for key in keys:
            matches = [field for field in self.fields if column_key(field) == key]
            if len(matches) > 1:
                raise self.error(f"has both the fields {matches[0]!r} and {matches[1]!r}. Keep one.")
            if matches:
                return matches[0]
        return None

    def column(self, field: str | None) -> list[Any]:
        """With None for an empty cell."""
        values = [record.get(field or "") if field else None for record in self.records]
        return [value if isinstance(value, list | dict) or not _is_empty(value) else None for value in values]

    def named_column(self, name: str) -> list[Any]:
        """The column that an option names: by its heading, by a number from 1, or by a dotted path."""
        if field := name if name in self.fields else self.field(column_key(name)):
            return self.column(field)
        if name.isdecimal() and int(name) <= len(self.fields):
            return self.column(self.fields[int(name) - 1])
        return [Field(tuple(name.split("."))).of(record) for record in self.records]

    def has_values(self, name: str | None) -> bool:
        """Whether the column that an option names is there, and is not empty."""
        return bool(name and not self.is_corpus and any(v is not None for v in self.named_column(name)))

    @property
    def field_names(self) -> str:
        return ", ".join(map(repr, self.fields[:20]))

    def error(self, problem: str, record: int | None = None) -> DomainsimError:
        """About the whole file, or about the record with that place in `records`."""
        return self.origin.error(problem, None if record is None else self.numbers[record])


def read_rows(source: Source, headings: Collection[str], encoding: str | None) -> Rows | TextFile:
    """The records of JSON, Parquet or a sheet that has one of these `headings`. Any other file stays text."""
    content = source.read()
    origin = Origin(str(source), source.name.removesuffix(source.file_name) + source.stem)
    if parquet.detect(content):
        origin = origin._replace(unit="row")
        return _numbered(origin, parquet.records_in(content, origin))
    file = decode(content, str(source), encoding)
    if source.suffix in (".json", ".jsonl", ".ndjson") or "".join(file.head[:2]).startswith(('{"', "[{")):
        return _json_rows(file, origin)
    return _sheet_rows(file, origin, headings, source.suffix in _SHEET_SUFFIXES) or file


def rows_in_memory(data: object, name: str) -> Rows:
    """From a table, from records, or from a list of texts or of token lists."""
    origin = Origin(name, name, unit="record", in_memory=True)
    names = class_names(getattr(data, "features", None))
    if hasattr(data, "to_pylist"):  # Arrow
        names = class_names_in_schema(getattr(data, "schema", None))
    records = [
        with_names(_without_arrays(plain_record(item, origin, number)), names)
        if isinstance(item, Mapping)
        else record_around(item, origin, number)
        for number, item in enumerate(items_in(data, origin), 1)
    ]
    return _numbered(origin, records)


def _without_arrays(record: Record) -> Record:
    """pandas reads a list of lists from Parquet as an array of arrays."""
    for field, value in record.items():
        if isinstance(value, list) and value and _is_array(value[0]):
            record[field] = [as_list(item) if _is_array(item) else item for item in value]
    return record


def _is_array(value: object) -> bool:
    return isinstance(value, tuple) or hasattr(value, "tolist")


def _is_empty(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else is_missing(value)


def _numbered(origin: Origin, records: list[Record]) -> Rows:
    return Rows(origin, list(range(1, len(records) + 1)), records)


def _json_rows(file: TextFile, origin: Origin) -> Rows:
    if file.text.lstrip().startswith("[") and _is_one_array(file):
        rows = _numbered(origin._replace(unit="record"), _parse_json(file.text, file, first_line=1))
    else:
        lines = [(number, line) for number, line in enumerate(file.text.split("\n"), 1) if line.strip()]
        records = [_parse_json(line, file, number) for number, line in steps(lines, f"Reading {file.name}")]
        rows = Rows(origin, [number for number, _ in lines], records)
    for place, record in enumerate(rows.records):
        if not isinstance(record, dict):
            raise rows.error('is no JSON object. Give each example as {"probs": [...], ...}.', place)
    if len(rows.records) == 1 and _is_by_column(rows.records[0]):
        raise rows.error("holds a table column by column. Write it with orient='records', an object per row.")
    return rows


def _is_by_column(record: Record) -> bool:
    """As pandas writes JSON unless it is told otherwise."""
    return len(record) > 1 and all(isinstance(one, dict) and "0" in one for one in record.values())


def _is_one_array(file: TextFile) -> bool:
    """As against an array on each line."""
    return len(file.head) == 1 or not file.head[0].endswith("]")


def _parse_json(text: str, file: TextFile, first_line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "nested too deeply or too long")
        line = first_line + getattr(error, "lineno", 1) - 1
        raise file.error(f"is not valid JSON ({cause}). Put one whole object on each line.", line) from None


def _sheet_rows(file: TextFile, origin: Origin, headings: Collection[str], is_named_so: bool) -> Rows | None:
    """In a file with another suffix, the header must be the first line, since prose has such words too."""
    sheet = None
    for line in file.head[: MAX_TITLE_ROWS if is_named_so else 1]:
        cells = map(column_key, _SEPARATOR.split(line))
        # A heading such as prob_positive is known by its first word.
        if known := [cell for cell in cells if cell in headings or cell.partition(" ")[0] in OUTPUT_FIELDS]:
            sheet = find_sheet(file, known)
            break
    if not sheet or not (is_named_so or (len(sheet.header) > 1 and _is_header(sheet.keys, file.head[0]))):
        return None
    if twice := [name for name in sheet.header if name and sheet.header.count(name) > 1]:
        raise file.error(f"has several columns called {twice[0]!r}. Keep one.")
    rows = list(sheet.rows)
    return Rows(origin, [n for n, _ in rows], [dict(zip(sheet.header, row, strict=True)) for _, row in rows])


def _is_header(keys: list[str], line: str) -> bool:
    """Prose has a space after each comma, and more words between them."""
    return ", " not in line and all(len(key.split()) <= 3 for key in keys)
