"""A table in batches, which hand a whole column to compiled code and make a `Row` only if one is asked for.

Any table can be batched from its rows. JSON Lines and Arrow's formats also have a short cut, in which Arrow
does the parsing and lets other threads run. Whatever is unusual goes back to the ordinary reader, so the
rows and the messages are the same either way.
"""

import json
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, Self

import numpy as np
import pyarrow as pa
from pyarrow.json import ParseOptions, ReadOptions, read_json

from domainsim.arrays import Ints
from domainsim.corpus.values import is_missing
from domainsim.io.records.table import Field
from domainsim.io.rows.arrow import arrow_batches
from domainsim.io.rows.class_labels import class_names_in_schema, with_names
from domainsim.io.rows.row import Dialect, Origin, Row
from domainsim.io.rows.sheets import refuse_swallowed_rows
from domainsim.io.sources import Source
from domainsim.io.text import MAX_LINE

#: A batch has about this many bytes, so that it is still in the processor's cache when it is scored.
BATCH_BYTES = 2**20
#: About what a `Row` takes besides its text.
_ROW_BYTES = 250


class Batch(ABC):
    """Some rows of one table, in order."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def take(self, places: Ints) -> Self:
        """Return the rows at these places in the batch."""

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def columns(self, fields: Sequence[Field]) -> list[Any]:
        """Return each field's values as an Arrow array of strings. A missing value is the empty string."""
        rows = self.rows()
        return [string_array(_as_text(field.of(row.record)) for row in rows) for field in fields]


def string_array(texts: Iterable[str]) -> Any:
    """Return an Arrow array of the texts, with a question mark for what UTF-8 cannot hold."""
    return pa.array([text.encode(errors="replace") for text in texts], pa.large_string())


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_as_text, value))
    return "" if is_missing(value) or isinstance(value, dict | bytes) else str(value)


@dataclass(frozen=True)
class _ReadRows(Batch):
    items: list[Row]

    def __len__(self) -> int:
        return len(self.items)

    def take(self, places: Ints) -> Self:
        return replace(self, items=[self.items[place] for place in places.tolist()])

    def rows(self) -> list[Row]:
        return self.items


@dataclass(frozen=True)
class _ArrowRows(Batch):
    origin: Origin
    table: Any
    numbers: Ints
    class_names: Any

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, places: Ints) -> Self:
        return replace(self, table=self.table.take(places), numbers=self.numbers[places])

    def rows(self) -> list[Row]:
        return [
            Row(self.origin, number, with_names(stored, self.class_names), stored)
            for number, stored in zip(self.numbers.tolist(), self.table.to_pylist(), strict=True)
        ]

    def columns(self, fields: Sequence[Field]) -> list[Any]:
        found = [self.table[field.name] for field in fields if field.name in self.table.schema.names]
        if len(found) == len(fields) and all(one.type in (pa.string(), pa.large_string()) for one in found):
            return [one.cast(pa.large_string()).fill_null("") for one in found]
        return super().columns(fields)


@dataclass(frozen=True)
class _JsonLines(Batch):
    origin: Origin
    #: Whole lines, of which each is empty or lies between curly brackets.
    content: bytes
    #: For each row: where its line starts and ends in `content`, and the line's number in the file.
    starts: Ints
    ends: Ints
    numbers: Ints
    read: Callable[[], Iterable[Row]]

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, places: Ints) -> Self:
        starts, ends = self.starts[places], self.ends[places]
        content = b"".join(map(self.content.__getitem__, map(slice, starts.tolist(), ends.tolist())))
        new_ends = np.cumsum(ends - starts)
        return replace(
            self,
            content=content,
            starts=new_ends - (ends - starts),
            ends=new_ends,
            numbers=self.numbers[places],
        )

    def rows(self) -> list[Row]:
        try:
            spans = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
            lines = [self.content[start:end].decode() for start, end in spans]
            return [
                Row(self.origin, number, json.loads(line), line)
                for number, line in zip(self.numbers.tolist(), lines, strict=True)
            ]
        except (ValueError, RecursionError):
            deque(self.read(), 0)  # the ordinary reader stops at the file's first broken line, and names it
            raise self.origin.error("changed while it was being read. Run the command again.") from None

    def columns(self, fields: Sequence[Field]) -> list[Any]:
        if all(len(field.path) == 1 for field in fields):
            schema = pa.schema(dict.fromkeys((field.name for field in fields), pa.large_string()))
            with suppress(pa.ArrowException, UnicodeError):
                if not self.content.isascii():
                    self.content.decode()  # Arrow does not check the encoding
                table = read_json(
                    pa.BufferReader(self.content),
                    ReadOptions(use_threads=False, block_size=len(self.content) + 1),
                    ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore"),
                )
                if len(table) == len(self):  # or else a line holds two objects
                    return [table[field.name].chunk(0).fill_null("") for field in fields]
        return super().columns(fields)


def batches_of(
    source: Source | None, origin: Origin, dialect: Dialect, read: Callable[[], Iterable[Row]]
) -> Iterator[Batch]:
    """Yield a table's rows in batches. `read` is its ordinary reader, and data in memory has no `source`."""
    n_done = 0
    if source and dialect.format in ("parquet", "arrow"):
        names = class_names_in_schema(dialect.schema)
        for whole in arrow_batches(source, dialect.format):
            n_rows = 1 + len(whole) * BATCH_BYTES // (whole.nbytes + 1)
            for table in (whole.slice(start, n_rows) for start in range(0, len(whole), n_rows)):
                yield _ArrowRows(origin, table, n_done + 1 + np.arange(len(table)), names)
                n_done += len(table)
        return
    if source and dialect.format == "jsonl" and dialect.has_names and dialect.encoding.startswith("utf-8"):
        for batch in _regular_lines(source, origin, read):
            if batch is None:
                break
            yield batch
            n_done += len(batch)
        else:
            return
    yield from map(_ReadRows, _grouped(islice(read(), n_done, None), dialect.delimiter))


def _grouped(rows: Iterable[Row], delimiter: str) -> Iterator[list[Row]]:
    items: list[Row] = []
    size = 0
    for row in chain(rows, [None]):
        if items and (row is None or size > BATCH_BYTES):
            if delimiter:
                refuse_swallowed_rows(items, delimiter)
            yield items
            items, size = [], 0
        if row:
            items.append(row)
            size += len(row.stored) + _ROW_BYTES if isinstance(row.stored, str) else 4 * _ROW_BYTES


def _regular_lines(
    source: Source, origin: Origin, read: Callable[[], Iterable[Row]]
) -> Iterator[_JsonLines | None]:
    """Cut a file into lines without parsing them. None stands for the first batch with an unusual line."""
    n_lines = 0
    with source.open() as stream:
        rest = stream.read(3).removeprefix("\ufeff".encode())
        while content := rest + (more := stream.read(BATCH_BYTES)):
            cut = content.rfind(b"\n") + 1 if more else len(content)
            content, rest = content[:cut], content[cut:]
            if len(rest) > MAX_LINE:
                yield None
            if not content:
                continue
            codes = np.frombuffer(content, np.uint8)
            ends = np.append(np.flatnonzero(codes[:-1] == ord("\n")) + 1, len(codes))
            starts = np.append(0, ends[:-1])
            # The last character of each line, before its line end. That of an empty line is before its start.
            last = ends - 1 - (codes[ends - 1] == ord("\n"))
            has_return = (codes[last] == ord("\r")) & (last >= starts)
            last -= has_return
            filled = np.flatnonzero(last >= starts)
            are_objects = (codes[starts[filled]] == ord("{")) & (codes[last[filled]] == ord("}"))
            if not are_objects.all() or (b"\r" in content and content.count(b"\r") != has_return.sum()):
                yield None
            if len(filled):
                yield _JsonLines(origin, content, starts[filled], ends[filled], n_lines + 1 + filled, read)
            n_lines += len(ends)
