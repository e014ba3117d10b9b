"""Parquet, with the names of Hugging Face's class labels if the file has them."""

from domainsim.io.records.class_labels import class_names_in_schema, with_names
from domainsim.io.records.table import Origin, Record
from domainsim.io.sources import MAX_BYTES


def detect(content: bytes) -> bool:
    # The mark is followed by binary data, which tells it from a text about the gene PAR1.
    return content.startswith(b"PAR1") and (content.endswith(b"PAR1") or content[4:5] == b"\x15")


def records_in(content: bytes, origin: Origin) -> list[Record]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pyarrow.BufferReader(content))
        size = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
        # No threads, because this may be a forked worker. Older Arrow reads some lists only group by group.
        groups = (file.read_row_group(group, use_threads=False) for group in range(file.num_row_groups))
        records = [row for group in groups for row in group.to_pylist()] if size < MAX_BYTES else None
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise origin.error(f"cannot be read as Parquet ({cause}). Copy or download it again.") from error
    if records is None:
        raise origin.error(f"holds over {MAX_BYTES / 1024**3:g} GiB once unpacked. Split it in files.")

    names = class_names_in_schema(file.schema_arrow)
    return [with_names(record, names) for record in records]
