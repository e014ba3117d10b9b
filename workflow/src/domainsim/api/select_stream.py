"""Select by keywords from tables of texts, which are read as a stream."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from domainsim.api.reader import Reader, as_reader
from domainsim.api.results import Warnings
from domainsim.api.select_request import Request
from domainsim.api.selection import (
    N_WORDS,
    Selection,
    check_some_fit,
    checked_strata,
    report_left_out,
    source_table,
    word_table,
)
from domainsim.arrays import Flags
from domainsim.corpus.corpus import Corpus
from domainsim.errors import counted, input_error
from domainsim.io.output import open_output
from domainsim.io.row_output import copy_rows
from domainsim.io.rows.batches import Batch, string_array
from domainsim.io.shard_output import copy_shards, shard_paths
from domainsim.io.shards import Shard
from domainsim.io.summary import listed
from domainsim.methods.selection.choosing import fill_budget, groups_of, rank_rows
from domainsim.methods.selection.keywords import Counts, Keywords, Matches, strongest_words
from domainsim.methods.selection.passes import chosen_batches, count_pool, in_threads, read_column, score_pool
from domainsim.methods.selection.score_file import ScoreFile, saved_signature, signature_of, write_scores
from domainsim.progress import task

logger = logging.getLogger(__name__)


def select_from_shards(
    shards: Sequence[Shard],
    name: str,
    target: list[str],
    request: Request,
    reader: Reader,
    warnings: Warnings,
) -> Selection:
    """`name` is what messages call the pool, and `target` has the target's texts."""
    keywords = Keywords.of(string_array(target), request.options.lowercase)
    if not keywords.n_tokens:
        raise input_error("target", "holds no text. Give text like that which your model will meet.")
    outputs = (
        shard_paths(request.output, shards, request.format) if request.output and request.is_folder else []
    )
    strata = None
    if request.stratify:
        values = read_column(shards, request.stratify, "stratify", request.jobs)
        strata = checked_strata(groups_of(values), request.stratify)

    with scores_of(shards, keywords, target, request, reader) as file:
        with task("Choosing"):
            scores, tokens, states, order = rank_rows(file, keywords.n_tokens)
        kinds = listed(f"{shard.dialect.format} [text in {shard.text.label}]" for shard in shards)
        logger.info("%s: read as %s: %s.", name, kinds, counted(len(tokens), "row"))
        report_left_out(states, name, "row", warnings)
        if not tokens.all():
            with closing(chosen_batches(shards, tokens == 0)) as found:
                first = next(found)[1].rows()[0]
            n_empty = counted(int((tokens == 0).sum()), "row")
            warnings.add(
                f"{name}: left out {n_empty} without text, the first at {first.origin.place(first.number)}."
            )
        chosen = fill_budget(order, tokens, None, request.budget(len(tokens)), strata)
        check_some_fit(chosen, name, "row")
        del order, states
        sources = source_table(groups_of(_source_names(file, shards)), tokens, chosen)
        weights = file.word_weights()

    in_chosen = Counts(keywords)
    batches = _counted(chosen_batches(shards, chosen), keywords, in_chosen, request.jobs)
    if outputs:
        copy_shards(outputs, shards, batches, request.format)
    elif request.output:
        rows = (row for _, batch in batches for row in batch.rows())
        copy_rows(request.output, rows, [shard.dialect for shard in shards], request.format, careful=False)
    deque(batches, 0)
    sizes = {
        "pool": {"rows": len(tokens), "tokens": int(tokens.sum())},
        "selected": {"rows": int(chosen.sum()), "tokens": in_chosen.n_tokens},
    }
    return Selection(
        indices=np.flatnonzero(chosen),
        unit="row",
        sizes=pd.DataFrame.from_dict(sizes, orient="index"),
        method="keywords",
        measure=None,
        sources=sources,
        words=word_table(strongest_words(weights, keywords, in_chosen, N_WORDS)),
        scores=pd.Series(scores, name="score", copy=False),
        _read_corpus=lambda: _corpus_of(shards, chosen, name),
    )


@contextmanager
def scores_of(
    shards: Sequence[Shard], keywords: Keywords, target: list[str], request: Request, reader: Reader
) -> Iterator[ScoreFile]:
    """Give the saved scores if they are those of this pool and target, or else new ones."""

    def score(file: IO[bytes], signature: str = "") -> None:
        counts = count_pool(keywords, shards, request.jobs)
        scorer = counts.scorer()
        batches = score_pool(scorer, shards, request.jobs, counts.n_rows)
        write_scores(file, batches, scorer.word_weights(target), signature)

    if not (path := request.scores_file):
        with TemporaryDirectory(prefix="domainsim-") as folder:
            with (path := Path(folder, "scores.parquet")).open("wb") as scratch:
                score(scratch)
            yield ScoreFile(path)
        return

    saved = saved_signature(path)
    with task("Checking the pool"):
        digests = list(in_threads(Shard.digest, shards, request.jobs))
    signature = signature_of(keywords.digest(), digests)
    if saved == signature:
        logger.info("%s: using the saved scores.", path)
    else:
        if saved is not None:
            logger.info(
                "%s: the pool, the target or an option has changed, so the rows are scored anew.", path
            )
        if request.profile:
            from domainsim.api.select_cluster import score_on_cluster

            score_on_cluster(shards, digests, target, signature, request, reader)
        else:
            with open_output(path) as file:
                score(file, signature)
    yield ScoreFile(path)


def _source_names(file: ScoreFile, shards: Sequence[Shard]) -> Iterator[Any]:
    """Yield each row's domain or, if it has none, the name of its file."""
    names = string_array(shard.origin.name for shard in shards)
    for batch in file.batches("shard", "domain"):
        yield pc.if_else(pc.equal(batch["domain"], ""), names.take(batch["shard"]), batch["domain"])


def _counted(
    batches: Iterator[tuple[Shard, Batch]], keywords: Keywords, counts: Counts, jobs: int
) -> Iterator[tuple[Shard, Batch]]:
    """Pass the batches on, and add their features to `counts`."""

    def match(pair: tuple[Shard, Batch]) -> tuple[tuple[Shard, Batch], Matches]:
        shard, batch = pair
        return pair, keywords.match(batch.columns([shard.text])[0])

    for pair, matches in in_threads(match, batches, jobs):
        counts.add(matches)
        yield pair


def _corpus_of(shards: Sequence[Shard], chosen: Flags, name: str) -> Corpus:
    records = [
        {"text": shard.text.of(row.record), "domain": shard.domain and shard.domain.of(row.record)}
        for shard, batch in chosen_batches(shards, chosen)
        for row in batch.rows()
    ]
    return as_reader(None).as_corpus(records, name)
