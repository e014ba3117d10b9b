"""The rows of a file, held in memory so that they can be looked at column by column."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from domainsim.corpus.values import is_missing
from domainsim.errors import DomainsimError
from domainsim.io.headings import column_key
from domainsim.io.records.table import Field
from domainsim.io.rows.row import Origin, Record, Rows
from domainsim.progress import task


@dataclass(frozen=True)
class Table:
    """Records and where they came from. `origin.stem` is the domain of those that name none."""

    origin: Origin
    #: Per record, the line or row that messages name.
    numbers: list[int]
    records: list[Record]
    #: The domain of all records, whatever they say, if the caller has named one.
    domain: str | None = None
    #: The field with each record's domain, if the caller has named one.
    domain_field: str | None = None
    #: If so, the reader of corpora has already chosen the fields that the options name.
    is_corpus: bool = False

    @classmethod
    def of(cls, rows: Rows) -> Self:
        with task(f"Reading {rows.origin.name}"):
            every = list(rows)
        return cls(rows.origin, [row.number for row in every], [row.record for row in every])

    def in_domain(self, name: str) -> Self:
        return replace(self, domain=name)

    @cached_property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(field for record in self.records for field in record))

    def field(self, *keys: str) -> str | None:
        """Return the field with the first of these names that there is, however it is capitalised."""
        for key in keys:
            matches = [field for field in self.fields if column_key(field) == key]
            if len(matches) > 1:
                raise self.error(f"has both the fields {matches[0]!r} and {matches[1]!r}. Keep one.")
            if matches:
                return matches[0]
        return None

    def column(self, field: str | None) -> list[Any]:
        """Return a field's values. An empty cell is None."""
        values = [record.get(field or "") if field else None for record in self.records]
        return [value if isinstance(value, list | dict) or not _is_empty(value) else None for value in values]

    def named_column(self, name: str) -> list[Any]:
        """Return the column that an option names: by its heading, by a number from 1, or by a dotted path."""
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
        """Make an error about the whole file, or about the record with that place in `records`."""
        return self.origin.error(problem, None if record is None else self.numbers[record])


def _is_empty(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else is_missing(value)
