"""Parquet, and the Arrow files that Feather and Hugging Face's `save_to_disk` write."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from domainsim.io.rows.class_labels import class_names_in_schema, with_names
from domainsim.io.rows.row import Dialect, Origin, Row, Rows
from domainsim.io.sources import Source

_BATCH = 2000


def arrow_format(start: bytes) -> str | None:
    """Return "parquet" or "arrow" if a file's first bytes have that format's mark."""
    # The mark is followed by binary data, which tells it from a text about the gene PAR1.
    if start.startswith(b"PAR1\x15"):
        return "parquet"
    return "arrow" if start.startswith((b"ARROW1\0", b"\xff\xff\xff\xff")) else None


def arrow_rows(source: Source, format_name: str) -> Rows:
    origin = Origin(str(source), source.stem, "row")
    with _opened(source, format_name) as (schema, _):
        names = class_names_in_schema(schema)

    def read() -> Iterator[Row]:
        stored_rows = (row for batch in arrow_batches(source, format_name) for row in batch.to_pylist())
        for number, stored in enumerate(stored_rows, 1):
            yield Row(origin, number, with_names(stored, names) if names else stored, stored)

    return Rows(origin, Dialect(format_name, tuple(schema.names), schema=schema), read)


def arrow_batches(source: Source, format_name: str) -> Iterator[Any]:
    """Yield the file's rows as small Arrow batches."""
    with _opened(source, format_name) as (_, batches):
        yield from (whole.slice(at, _BATCH) for whole in batches for at in range(0, len(whole), _BATCH))


@contextmanager
def _opened(source: Source, format_name: str) -> Iterator[tuple[Any, Any]]:
    """Give the file's schema and its batches."""
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        with (
            pyarrow.OSFile(str(source.path))
            if source.is_plain
            else pyarrow.BufferReader(source.read()) as raw
        ):
            if format_name == "parquet":
                file = ParquetFile(raw, buffer_size=1024**2, pre_buffer=False)
                # No threads in a forked worker. Older Arrow reads some lists only group by group.
                groups = (
                    file.iter_batches(_BATCH, [n], use_threads=False) for n in range(file.num_row_groups)
                )
                yield file.schema_arrow, (batch for group in groups for batch in group)
            elif source.read(6) == b"ARROW1":
                file = pyarrow.ipc.open_file(raw)
                yield file.schema, map(file.get_batch, range(file.num_record_batches))
            else:
                file = pyarrow.ipc.open_stream(raw)
                yield file.schema, file
    except (pyarrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        problem = f"cannot be read as {format_name.title()} ({cause}). Copy or download it again."
        raise Origin(str(source), source.stem).error(problem) from error
