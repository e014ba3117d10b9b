"""A row, where it comes from, and what is needed to write it out again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from domainsim.errors import DomainsimError, input_error

Record = dict[str, Any]
#: How many rows, at most, a choice of header or of fields is based on.
SAMPLE_SIZE = 1000


class NoRecordsError(DomainsimError):
    """The file is sound, but holds something other than the records that were looked for."""


class Origin(NamedTuple):
    """Where rows come from: a file, or data in memory."""

    #: What messages call it, and what the names of its documents start with.
    name: str
    stem: str
    #: What a row's number counts.
    unit: str = "line"
    in_memory: bool = False

    def place(self, number: int | None) -> str:
        return f"{self.name}, {self.unit} {number}" if number else self.name

    def error(self, problem: str, number: int | None = None) -> DomainsimError:
        return input_error(self.place(number), problem)

    def option(self, key: str) -> str:
        """Spell a reading option as the user would write it."""
        return key if self.in_memory else "--" + key.replace("_", "-")


class Row(NamedTuple):
    origin: Origin
    #: The line, row or record that messages name, from 1.
    number: int
    #: Each field's value. A sheet's cells are stripped text, and Hugging Face's class ids have their names.
    record: Record
    #: The row as it was. In CSV and JSON Lines that is its text with its line end, which a file's last row
    #: may lack. Elsewhere it is the record with its values in their stored types, or the item in a list.
    stored: Any


class Dialect(NamedTuple):
    """How a table is stored."""

    #: csv (with any delimiter), jsonl, json, parquet, arrow, xlsx or memory.
    format: str
    #: The fields' names, if the format lists them. Without a header they are "1", "2" and so on.
    columns: tuple[str, ...] = ()
    #: False for a sheet without a header, and for bare texts or lists, whose fields the reader has named.
    has_names: bool = True
    delimiter: str = ""
    #: A CSV file's header as it was, with its line end.
    header: str = ""
    #: Empty for a binary format.
    encoding: str = ""
    #: The `pyarrow.Schema` of Parquet and Arrow.
    schema: Any = None


@dataclass(frozen=True)
class Rows:
    """A table. Each pass over it reads its file anew, so that it need not fit in memory."""

    origin: Origin
    dialect: Dialect
    read: Callable[[], Iterator[Row]]
    #: The numbers of the rows above a table without a header, which were taken for its title.
    titles: tuple[int, ...] = ()

    def __iter__(self) -> Iterator[Row]:
        return self.read()
