"""The jobs of `workflow/rules/select_shards.smk`, which make the passes of one process a shard at a time."""

from pathlib import Path

import numpy as np
from pydantic import BaseModel

from domainsim.errors import input_error
from domainsim.files import read_json, replacing
from domainsim.io.options import Reading
from domainsim.io.rows.batches import string_array
from domainsim.io.shards import Shard, open_shard
from domainsim.io.sources import Source
from domainsim.methods.selection.keywords import Keywords
from domainsim.methods.selection.passes import PoolCounts, count_pool, score_pool
from domainsim.methods.selection.score_file import write_scores


class ShardFile(BaseModel):
    """Where a job finds its shard. `name` and `member` are those of its `Source`."""

    name: str
    path: Path
    member: str | None
    size: int
    digest: str

    def open(self, reading: Reading) -> Shard:
        shard = open_shard(Source(self.name, self.path, self.member), reading)
        if not shard or shard.digest() != self.digest:
            raise input_error(self.path, "has changed since the run began. Run the command again.")
        return shard


def count_shard(
    target: Path, counts: Path, shard: ShardFile, lowercase: bool, reading: Reading, threads: int
) -> None:
    _save(count_pool(_keywords(target, lowercase), [shard.open(reading)], threads), counts)


def add_counts(target: Path, parts: list[Path], counts: Path, lowercase: bool) -> None:
    _save(_sum_of(parts, _keywords(target, lowercase)), counts)


def score_shard(
    target: Path,
    counts: Path,
    scores: Path,
    shard: ShardFile,
    number: int,
    lowercase: bool,
    reading: Reading,
    threads: int,
) -> None:
    scorer = _sum_of([counts], _keywords(target, lowercase)).scorer()
    batches = score_pool(scorer, [shard.open(reading)], threads, first_shard=number)
    with replacing(scores) as scratch, scratch.open("wb") as file:
        write_scores(file, batches, scorer.word_weights(read_json(target)) if number == 0 else {})


def _keywords(target: Path, lowercase: bool) -> Keywords:
    return Keywords.of(string_array(read_json(target)), lowercase)


def _save(counts: PoolCounts, path: Path) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, sample=counts.sample.as_array(), others=counts.others.as_array())


def _sum_of(paths: list[Path], keywords: Keywords) -> PoolCounts:
    """A shard leaves `others` unfinished only if its sample is enough, and then that of the pool is too."""
    total = PoolCounts(keywords)
    for path in paths:
        with np.load(path) as part:
            total.sample.add_array(part["sample"])
            total.others.add_array(part["others"])
    return total
