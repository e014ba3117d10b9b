"""The passes over a pool's shards: count the features, score the rows, and fetch the chosen ones.

Threads work on batches side by side, and their results are used in the pool's order. So nothing depends on
the number of threads, on the size of a batch, or on how the pool is cut into files.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from domainsim.arrays import Flags
from domainsim.errors import DomainsimError
from domainsim.io.rows.batches import Batch
from domainsim.io.shards import Shard
from domainsim.methods.selection.hashing import quick_hashes
from domainsim.methods.selection.keywords import Counts, Keywords, Matches, Scorer
from domainsim.methods.selection.score_file import SCHEMA
from domainsim.progress import task

#: A large pool's features are counted in a sample, which is one row in this many, drawn by its text.
ONE_IN = 16
#: The sample must have this many tokens, and this many for each token of the target. In a smaller one, a row
#: would noticeably lower the weights of its own rare words.
SAMPLE_TOKENS, SAMPLE_TARGETS = 1_000_000, 100
_BYTES_PER_TOKEN = 8

Item = TypeVar("Item")
Result = TypeVar("Result")


class PoolCounts:
    """The features of a sample of the pool, and those of the other rows until the sample is large enough."""

    def __init__(self, keywords: Keywords) -> None:
        self.keywords = keywords
        self.sample, self.others = Counts(keywords), Counts(keywords)
        #: With those that have no text.
        self.n_rows = 0
        self.needed_tokens = max(SAMPLE_TOKENS, SAMPLE_TARGETS * keywords.n_tokens)

    @property
    def has_enough(self) -> bool:
        return self.sample.n_tokens >= self.needed_tokens

    def scorer(self) -> Scorer:
        counts = Counts(self.keywords)
        for part in [self.sample] if self.has_enough else [self.sample, self.others]:
            counts.add_array(part.as_array())
        return Scorer.of(self.keywords, counts)


def count_pool(keywords: Keywords, shards: Sequence[Shard], jobs: int) -> PoolCounts:
    # Files this large nearly always have enough for the sample, so the other rows are not counted in vain.
    size = sum(shard.source.stored_size() for shard in shards if shard.source)
    is_large = size > _BYTES_PER_TOKEN * ONE_IN * PoolCounts(keywords).needed_tokens
    counts = _count_once(keywords, shards, jobs, only_sample=is_large)
    return _count_once(keywords, shards, jobs, False) if is_large and not counts.has_enough else counts


def _count_once(keywords: Keywords, shards: Sequence[Shard], jobs: int, only_sample: bool) -> PoolCounts:
    counts = PoolCounts(keywords)

    def match(shard: Shard, batch: Batch) -> tuple[int, Matches, Matches | None]:
        (texts,) = batch.columns([shard.text])
        in_sample = quick_hashes(texts) % ONE_IN == 0
        sample = keywords.match(texts.filter(in_sample), distinct=False)
        if only_sample or counts.has_enough:
            return len(batch), sample, None
        return len(batch), sample, keywords.match(texts.filter(~in_sample), distinct=False)

    with task("Counting words") as progress:
        for n_rows, sample, others in in_threads(lambda pair: match(*pair), _batches(shards), jobs):
            counts.sample.add(sample)
            if others:
                counts.others.add(others)
            counts.n_rows += n_rows
            progress.description = f"Counting words, at row {counts.n_rows:,}"
    return counts


def score_pool(
    scorer: Scorer, shards: Sequence[Shard], jobs: int, n_rows: int = 0, first_shard: int = 0
) -> Iterator[Any]:
    """Yield Arrow batches with the columns of a file of scores. `n_rows` is only for showing progress."""

    def score(number: int, shard: Shard, batch: Batch) -> Any:
        texts, *domains = batch.columns([shard.text, shard.domain] if shard.domain else [shard.text])
        matches = scorer.keywords.match(texts)
        columns = {
            "shard": np.full(len(batch), number),
            "domain": domains[0] if domains else pa.repeat("", len(batch)),
            "score": scorer.scores(matches).astype(np.float32),
            "tokens": matches.tokens,
            "shared": matches.shared,
            "fingerprint": matches.fingerprints,
        }
        return pa.RecordBatch.from_pydict(columns, SCHEMA)

    batches = ((n, shard, batch) for n, shard in enumerate(shards, first_shard) for batch in shard.batches())
    with task("Scoring", n_rows) as progress:
        for scores in in_threads(lambda item: score(*item), batches, jobs):
            progress.update(progress.done + len(scores))
            yield scores


def read_column(shards: Sequence[Shard], name: str, option: str, jobs: int) -> Iterator[Any]:
    """Yield the values of the field that an option names, as Arrow arrays of strings."""
    fields = [shard.field(name, option) for shard in shards]
    pairs = ((field, batch) for field, shard in zip(fields, shards, strict=True) for batch in shard.batches())
    with task(f"Reading {name}"):
        yield from in_threads(lambda pair: pair[1].columns([pair[0]])[0], pairs, jobs)


def chosen_batches(shards: Sequence[Shard], chosen: Flags) -> Generator[tuple[Shard, Batch], None, None]:
    """Yield the rows that are flagged. The flags cover all rows of all shards."""
    start = 0
    with task("Fetching the chosen rows", len(chosen)) as progress:
        for shard, batch in _batches(shards):
            if len(places := np.flatnonzero(chosen[start : start + len(batch)])):
                yield shard, batch.take(places)
            start += len(batch)
            progress.update(start)
    if start != len(chosen):
        raise DomainsimError("the pool changed while it was being read. Run the command again.")


def _batches(shards: Sequence[Shard]) -> Iterator[tuple[Shard, Batch]]:
    return ((shard, batch) for shard in shards for batch in shard.batches())


def in_threads(function: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """Yield the results in order, with only a few items in memory. Errors also come in the items' order."""
    if jobs == 1:
        yield from map(function, items)
        return
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(jobs) as threads:
        remaining = iter(items)
        while True:
            try:
                waiting.append(threads.submit(function, next(remaining)))
            except StopIteration:
                break
            except DomainsimError:
                for earlier in waiting:
                    earlier.result()
                raise
            if len(waiting) > jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
