"""The stored scores of a pool: a Parquet file with a row for each of the pool's rows, in their order.

The schema's metadata `domainsim` is JSON, with the `format`, its `version`, a `signature` of all that the
scores follow from, and the `words` that raise a score most, with their weights.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from domainsim.errors import damaged, input_error

FORMAT, VERSION = "scores of select", 1
#: Raise this whenever the same pool and target would get other scores, so that saved ones are made anew.
METHOD_VERSION = 1
SCHEMA = pa.schema(
    {
        "shard": pa.int32(),
        "domain": pa.large_string(),
        "score": pa.float32(),
        "tokens": pa.int32(),
        "shared": pa.int32(),
        "fingerprint": pa.int64(),
    }
)
_ROWS_PER_GROUP = 2**16


def signature_of(target_digest: str, shard_digests: Sequence[str]) -> str:
    return hashlib.sha256(json.dumps([METHOD_VERSION, target_digest, *shard_digests]).encode()).hexdigest()


def write_scores(
    file: IO[bytes], batches: Iterable[Any], words: Mapping[str, float], signature: str = ""
) -> None:
    about = json.dumps({"format": FORMAT, "version": VERSION, "signature": signature, "words": words})
    schema = SCHEMA.with_metadata({"domainsim": about})
    repetitive = ["shard", "domain", "shared"]
    with pq.ParquetWriter(file, schema, use_dictionary=repetitive, write_page_checksum=True) as writer:
        waiting = SCHEMA.empty_table()
        for batch in batches:
            waiting = pa.concat_tables([waiting, pa.Table.from_batches([batch], SCHEMA)])
            if len(waiting) >= _ROWS_PER_GROUP:
                writer.write_table(waiting)
                waiting = SCHEMA.empty_table()
        writer.write_table(waiting)


def saved_signature(path: Path) -> str | None:
    """Return None if the file is missing or empty. Any file but one of scores is refused, and so kept."""
    if not path.exists() or not path.stat().st_size:
        return None
    try:
        about = json.loads(pq.read_schema(path).metadata[b"domainsim"])
        is_ours, version, signature = about["format"] == FORMAT, int(about["version"]), about["signature"]
    except (pa.ArrowException, OSError, KeyError, TypeError, ValueError):
        is_ours = False
    if not is_ours:
        raise input_error(path, "is not a whole file of scores, and would be overwritten. Name another file.")
    if version > VERSION:
        raise input_error(path, f"has version {version} of the format of scores. Upgrade domainsim.")
    return str(signature)


class ScoreFile:
    """Reads a column at a time, since a pool may have many millions of rows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.n_rows: int = pq.read_metadata(path).num_rows

    def word_weights(self) -> dict[str, float]:
        return json.loads(pq.read_schema(self.path).metadata[b"domainsim"])["words"]

    def batches(self, *columns: str) -> Iterator[Any]:
        try:
            with pq.ParquetFile(self.path, page_checksum_verification=True) as file:
                for group in range(file.num_row_groups):
                    table = file.read_row_group(group, columns or None, use_threads=False)
                    yield from table.replace_schema_metadata().to_batches()
        except (pa.ArrowException, OSError):
            raise damaged(self.path) from None

    def column(self, name: str) -> Any:
        values = np.empty(self.n_rows, SCHEMA.field(name).type.to_pandas_dtype())
        start = 0
        for batch in self.batches(name):
            values[start : start + len(batch)] = batch[name]
            start += len(batch)
        return values
