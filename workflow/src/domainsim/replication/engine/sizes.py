"""Notice that a result was cut short after it was written, even where what is left looks whole."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from domainsim.errors import damaged
from domainsim.files import WORKFLOW_STATE, write_text


def record_sizes(outputs: Iterable[str]) -> None:
    for path in outputs:
        if record := _record_of(path):
            record.unlink(missing_ok=True)
            with suppress(OSError):  # the result itself is sound, and then only goes unchecked
                write_text(record, str(Path(path).stat().st_size))


def check_sizes(inputs: Iterable[str]) -> None:
    """Refuse a table that is smaller than its record. The records may be deleted, and then it passes."""
    for path in inputs:
        record = _record_of(path)
        written = record.read_text() if record and record.exists() else ""
        if written.isdigit() and Path(path).stat().st_size < int(written):
            raise damaged(path, "is cut short")


def _record_of(path: str) -> Path | None:
    """Only tables need one. A cut corpus file or plan cannot be opened at all."""
    is_table = Path(path).parts[0] == "results" and Path(path).suffix == ".tsv"
    return WORKFLOW_STATE / "sizes" / f"{path}.size" if is_table else None
