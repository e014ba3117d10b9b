"""Write some of a pool's rows to a folder, with a file for each of the pool's own."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path, PurePosixPath

from domainsim.errors import input_error
from domainsim.io.guard import claim
from domainsim.io.output import format_of, together
from domainsim.io.row_output import copy_rows, stored_format
from domainsim.io.rows.batches import Batch
from domainsim.io.shards import Shard


def shard_paths(folder: Path, shards: Sequence[Shard], format: str | None) -> list[Path]:
    """Return where each shard's rows go. A folder with other files in it is refused."""
    paths = []
    for shard in shards:
        assert shard.source
        name = PurePosixPath(shard.source.name)
        if format or shard.dialect.format == "arrow":  # which is never written
            name = name.with_suffix(f".{format or 'parquet'}")
        else:  # with any suffix of compression
            name = name.with_name(Path(shard.source.member or shard.source.path).name)
        paths.append(folder / name)
    if len(set(paths)) < len(paths):
        raise input_error(
            folder, "cannot hold two shards of one name. Give the folder that has both, or name a file."
        )
    for path in paths:
        claim(path, careful=True)
    others = {path for path in folder.rglob("[!.]*") if path.is_file()}.difference(paths)
    if others:
        raise input_error(
            min(others), "is not among the shards, but would be read with them. Name another folder."
        )
    return paths


def copy_shards(
    paths: Sequence[Path], shards: Sequence[Shard], batches: Iterable[tuple[Shard, Batch]], format: str | None
) -> None:
    """Write all files or none. A shard without batches gets a file without rows, to replace an older one."""
    path_of = dict(zip(shards, paths, strict=True))

    def copy(shard: Shard, pairs: Iterable[tuple[Shard, Batch]]) -> None:
        path = path_of.pop(shard)
        rows = (row for _, batch in pairs for row in batch.rows())
        copy_rows(
            path, rows, [shard.dialect], format_of(path) or stored_format([shard.dialect]), careful=True
        )

    with together():
        for shard, pairs in groupby(batches, key=lambda pair: pair[0]):
            copy(shard, pairs)
        for shard in shards:
            if shard in path_of:
                copy(shard, ())
