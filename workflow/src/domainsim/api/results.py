"""What all results share: a form for programs, a form for people, and the warnings that go with them."""

import io
import json
import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import zip_longest
from string import Formatter
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Self

from domainsim.printable import printable, printable_line

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger("domainsim")


class TextTable(NamedTuple):
    """A table whose cells are already formatted. Columns are aligned right, except those in `left`."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)

    @classmethod
    def of(cls, rows: Iterable[Mapping[str, Any]], columns: Mapping[str, str], missing: str = "") -> Self:
        """Fill in each heading's template, such as "{tokens:,}", for each row. None is shown as `missing`."""

        def cell(template: str, row: Mapping[str, Any]) -> str:
            is_missing = any(row[name] is None for _, name, _, _ in Formatter().parse(template) if name)
            return missing if is_missing else template.format_map(row)

        return cls(list(columns), [[cell(template, row) for template in columns.values()] for row in rows])


#: Lines of text and tables, from top to bottom.
Summary = list[str | TextTable]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result(ABC):
    """What a command found. Its `repr` is what the command prints, followed by the warnings."""

    #: What the command would say on standard error: text that was left out, and reasons for doubt.
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`, as a new dict of plain JSON types."""
        return json.loads(json.dumps(self._json()))

    def __repr__(self) -> str:
        text = io.StringIO()
        write_summary([*self._summary(), *(f"Warning: {warning}" for warning in self.warnings)], text)
        return text.getvalue().rstrip("\n")

    def _json(self) -> dict[str, Any]:
        """By default every field that has a value, with a table as its records."""
        values = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "warnings"}
        return {
            name: records(value) if hasattr(value, "notna") else value
            for name, value in values.items()
            if value is not None
        }

    @abstractmethod
    def _summary(self) -> Summary: ...


def print_result(result: Result, as_json: bool, file: IO[str]) -> None:
    """As a command prints it. The warnings are left out, because the command has logged them."""
    if as_json:
        text = json.dumps(result.to_dict(), indent=2, ensure_ascii=False, allow_nan=False)
        print(printable(text), file=file)
    else:
        write_summary(result._summary(), file)


def write_summary(summary: Summary, file: IO[str]) -> None:
    for part in summary:
        if isinstance(part, str):
            print(printable(part), file=file)
        else:
            _write_table(part, file)


def _write_table(content: TextTable, file: IO[str]) -> None:
    """Padded here, since Rich's own tables take a second for each few thousand rows."""
    from rich.cells import cell_len

    rows = [list(map(printable_line, row)) for row in (content.headings, *content.rows)]
    columns = []
    for number, cells in enumerate(zip_longest(*rows, fillvalue="")):
        sizes = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
        width = max(sizes)
        pad = str.ljust if number in content.left else str.rjust
        columns.append([pad(cell, width + len(cell) - size) for cell, size in zip(cells, sizes, strict=True)])
    heading, *lines = map("   ".join, zip(*columns, strict=True))
    dash = "─" if (getattr(file, "encoding", None) or "utf").lower().startswith("utf") else "-"
    print(heading, dash * cell_len(heading), *lines, sep="\n", file=file)


def records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    """The rows as dicts of Python's own types, with None for a missing value."""
    return table.astype(object).where(table.notna(), None).to_dict("records")


class Warnings(logging.Handler):
    """Collects the warnings that the library logs inside a `with` block, to be kept in a result.

    While a handler is attached, Python does not print them by default. They still reach the handlers that a
    program has set up, such as the command's.
    """

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._messages: list[str] = []
        self._thread = threading.get_ident()

    def __enter__(self) -> Self:
        logger.addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        logger.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if threading.get_ident() == self._thread:  # another thread's warnings belong to another call
            self._messages.append(record.getMessage())

    def add(self, message: str) -> None:
        """Log a warning, and keep it even if the program has turned logging off."""
        self._messages.append(message)
        logger.warning("%s", message)

    @property
    def messages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._messages))
