"""Numbered records, their fields, and where they come from."""

import csv
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from domainsim.corpus.values import is_missing
from domainsim.io.builder import Frame
from domainsim.io.headings import column_key
from domainsim.io.rows.row import SAMPLE_SIZE, Dialect, Origin, Record

_MAX_DEPTH = 3
_FIELDS_SHOWN = 30
_ROWS_SHOWN = 3


@dataclass(frozen=True)
class Field:
    """The keys that lead to a value in a record. In a list of objects, a key gives the value of each."""

    path: tuple[str, ...]

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def key(self) -> str:
        return column_key(self.name)

    @property
    def label(self) -> str:
        """For the summary of what was read."""
        return f"column {self.name}" if self.name.isdecimal() else repr(self.name)

    def of(self, record: Record) -> Any:
        value: Any = record
        for step in self.path:
            if isinstance(value, dict):
                value = value.get(step)
            elif isinstance(value, list) and step.isdecimal():
                value = value[int(step)] if int(step) < len(value) else None
            elif isinstance(value, list):
                value = [item.get(step) if isinstance(item, dict) else None for item in value]
            else:
                return None
        return value

    def replaced(self, record: Record, value: object) -> Record:
        """A copy of the record with another value in this field."""
        first, *rest = self.path
        if not rest:
            return {**record, first: value}
        inner = record.get(first)
        return {**record, first: Field(tuple(rest)).replaced(inner if isinstance(inner, dict) else {}, value)}


@dataclass(frozen=True)
class Table:
    """Records, each with the number by which a user can find it."""

    rows: list[tuple[int, Record]]
    origin: Origin
    dialect: Dialect

    @property
    def delimiter(self) -> str:
        """What parts the cells when sentences are written back as a sheet. Empty for JSON Lines."""
        return "," if self.dialect.format == "xlsx" else self.dialect.delimiter

    @property
    def frame(self) -> Frame:
        if not self.delimiter:
            return Frame(".jsonl")
        names = self.dialect.columns if self.dialect.has_names else ()
        header = self.write({name: name for name in names}) if names else ""
        return Frame(".tsv" if self.delimiter == "\t" else ".csv", header)

    def write(self, record: Record) -> str:
        if self.delimiter:
            text = io.StringIO()
            csv.writer(text, delimiter=self.delimiter, lineterminator="\n").writerow(record.values())
            return text.getvalue()
        # A lone surrogate can be written only as the escape that it was read from.
        line = json.dumps(record, ensure_ascii=False, default=str)
        return line.encode(errors="backslashreplace").decode() + "\n"

    def unread(self, *read: Field | None) -> list[str]:
        """Return the names of the filled columns other than those that were read."""
        names = {field.path[0] for field in read if field}
        return [one.name for one in self.columns if one.name not in names and self.sample(one)]

    @cached_property
    def columns(self) -> list[Field]:
        """The fields at the top of the records, in order."""
        names = dict.fromkeys(name for _, record in self.rows for name in record)
        return [Field((name,)) for name in names]

    @cached_property
    def fields(self) -> list[Field]:
        """The columns, and then the fields inside them."""
        paths = (path for _, record in self.rows[:SAMPLE_SIZE] for path in _paths_in(record, ()))
        return self.columns + [Field(path) for path in dict.fromkeys(paths) if len(path) > 1]

    def sample(self, field: Field) -> list[Any]:
        """The values of a field in the first records, without the empty ones."""
        values = (field.of(record) for _, record in self.rows[:SAMPLE_SIZE])
        return [value for value in values if not is_missing(value) and value not in ("", [])]

    def with_keys(self, keys: tuple[str, ...]) -> list[Field]:
        """The fields that have one of these names, as `column_key` spells them, in the order of `keys`."""
        by_key = {field.key: field for field in self.fields}
        return [by_key[key] for key in keys if key in by_key]

    def find(self, name: str) -> Field | None:
        """The field that a user means by a name, a dotted path, or a column's number from 1."""
        if found := [field for field in self.fields if field.name == name]:
            return found[0]
        if found := self.with_keys((column_key(name),)):
            return found[0]
        if name.isdecimal():
            return self.columns[int(name) - 1] if 1 <= int(name) <= len(self.columns) else None
        path = Field(tuple(name.split(".")))  # it may pick an item of a list, as in turns.0.text
        is_filled = any(any(value) if isinstance(value, list) else True for value in self.sample(path))
        return path if is_filled else None

    @property
    def field_names(self) -> str:
        names = [_shortened(field.name, 40) for field in self.fields]
        return ", ".join(names[:_FIELDS_SHOWN] + ["…"] * (len(names) > _FIELDS_SHOWN))

    @property
    def first_rows(self) -> str:
        """The end of a message, from which a user can choose a field."""
        lines = ["The first rows are:"]
        for _, record in self.rows[:_ROWS_SHOWN]:
            cells = [f"{name}: {_shortened(_summary(value), 40)}" for name, value in record.items()]
            lines.append("  " + _shortened(" | ".join(cells), 200))
        return "\n".join(lines)


def _paths_in(value: object, above: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if len(above) == _MAX_DEPTH:
        return
    for item in value[:3] if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            for key, inner in item.items():
                yield (path := (*above, str(key)))
                yield from _paths_in(inner, path)


def _summary(value: object) -> str:
    return str(value[:10] if isinstance(value, list) else value)[:200]


def _shortened(text: str, length: int) -> str:
    text = " ".join(text.encode(errors="replace").decode().split())
    return text if len(text) <= length else text[: length - 1] + "…"
