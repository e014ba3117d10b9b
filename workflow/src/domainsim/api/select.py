"""Choose the training rows or sentences that suit a target (section 4.2)."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from domainsim.api.arguments import is_path
from domainsim.api.reader import CorpusLike, Reader, ReadingOptions, as_reader, label_of
from domainsim.api.results import Warnings
from domainsim.api.select_corpus import select_from_corpus, spaced
from domainsim.api.select_request import Request
from domainsim.api.select_stream import select_from_shards
from domainsim.api.selection import Selection
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError, input_error
from domainsim.files import StrPath
from domainsim.io.corpora import read
from domainsim.io.guard import guarded
from domainsim.io.row_output import ROW_FORMATS
from domainsim.io.shards import Shard, shards_at, shards_in_memory
from domainsim.measures.registry import MeasureLike
from domainsim.progress import shows


@shows("Selecting")
@guarded()
def select(
    pool: "CorpusLike | Sequence[StrPath]",
    *,
    target: CorpusLike,
    method: str | None = None,
    measure: MeasureLike | None = None,
    tokens: int | None = None,
    sentences: int | None = None,
    rows: int | None = None,
    fraction: float | None = None,
    unit: str = "row",
    stratify: str | None = None,
    epsilon: float = 0,
    step: int = 1,
    seed: int = DEFAULT_SEED,
    output: StrPath | None = None,
    to: str | None = None,
    scores: StrPath | None = None,
    jobs: int | None = None,
    profile: StrPath | None = None,
    snakemake_arguments: Sequence[str] = (),
    reading: ReadingOptions = None,
    **options: Any,
) -> Selection:
    """Choose the rows or sentences of `pool` that suit `target`. The target's own text is never chosen.

    Args:
        pool: The text to choose from: a `Corpus`, a path, a list of paths, texts, token lists, a DataFrame
            or records. The method "keywords" streams tables of texts, so those need not fit in memory.
        target: Text like that which the model will meet. It needs no labels.
        method: "keywords", "sequential", "greedy", "moore-lewis" or "random". Given a budget, the default is
            "keywords". Without one, or with `measure`, `epsilon` or `step`, it is "sequential", which is the
            dissertation's and the only one that needs no budget.
        measure: For "sequential" and "greedy": the id of the distance to lower, by default "renyi:0.99".
        tokens: A budget in tokens.
        sentences: A budget in sentences.
        rows: A budget in rows.
        fraction: A budget as a share of the pool's rows, above 0 and at most 1.
        unit: "row" keeps each row of a table or item of a list whole, and "sentence" cuts them up. Any other
            pool, such as a `Corpus` or a CoNLL file, has a sentence for a row.
        stratify: A field, such as a label, whose values keep the shares that they have in the pool.
        epsilon: For "sequential": how far a kept row may raise the distance.
        step: For "sequential": the number of rows that are tried together.
        seed: The same seed gives the same order of the pool. "keywords" draws nothing at random.
        output: A file to write the chosen rows to, unchanged. For a streamed pool it may be a folder that
            exists, or a name that ends in a slash. That gets a file for each of the pool's.
        to: The format of `output`, if neither its name nor the pool's format should decide.
        scores: For "keywords": a Parquet file that keeps the scores. A later call with the same pool
            and target uses them.
        jobs: For "keywords": the number of threads, by default one for each core. It changes no result.
        profile: A Snakemake profile, such as "slurm", through which each file of the pool is scored as a job.
            `jobs` then limits how many run at once.
        snakemake_arguments: Further flags for Snakemake, with `profile`.
        reading: How to read the corpora, such as `{"text_field": "review"}`.
        options: Keys of the config's block `measure_options`, such as `lowercase=True`.

    Returns:
        A result with the `indices` of the chosen rows, as `DataFrame.iloc` takes them, and their text as a
        `corpus`; the DataFrames `sizes`, `sources` and `words`; the Series `scores`; and `warnings`. If the
        pool is a DataFrame, `rows` has its chosen rows, and `scores` has its index.

    Example:
        >>> import domainsim as ds
        >>> pool = ["Shares rose. Rates fell.", "The fog lifted. The sun shone.", "Our side won."]
        >>> result = ds.select(pool, target=["The fog thickened."], rows=1)
        >>> result.indices.tolist(), result.words["word"].tolist()
        ([1], ['fog'])
    """
    request = Request(
        method=method,
        measure=measure,
        amounts={"tokens": tokens, "sentences": sentences, "rows": rows},
        fraction=fraction,
        unit=unit,
        stratify=stratify,
        epsilon=epsilon,
        step=step,
        seed=seed,
        jobs=jobs,
        options=options,
        output=output,
        to=to,
        scores_file=scores,
        profile=profile,
        snakemake_arguments=snakemake_arguments,
    )
    reader = as_reader(reading)
    # An iterator could be read only once, and a pool that is no stream is read a second time.
    pool, target = (list(data) if isinstance(data, Iterator) else data for data in (pool, target))
    paths = _paths_in(pool)
    can_stream = request.method == "keywords" and not request.counts_sentences
    with Warnings() as warnings:
        shards = (
            _shards(pool, "pool", reader) if can_stream and request.format in (None, *ROW_FORMATS) else None
        )
        if request.profile and not (shards and paths):
            raise DomainsimError(
                "--profile needs files of rows with a text each, and a budget in rows or tokens."
            )
        if request.is_folder and not (shards and paths):
            raise input_error(
                str(request.output), "is a folder, which needs files of rows with a text each. Name a file."
            )
        if shards:
            name = label_of(paths[0], "pool") if len(paths) == 1 else "pool"
            result = select_from_shards(shards, name, _texts(target, reader), request, reader, warnings)
        else:
            if len(paths) > 1:
                corpus, verbatim = read(paths[0], reader.settings(), reader.workers, True, paths[1:])
                corpus.require_order("this command")
            else:
                corpus, verbatim = reader.with_source(paths[0] if paths else pool)
            target = reader.as_corpus(target, "target")
            result = select_from_corpus(corpus, verbatim, target, request, reader, warnings)

    if isinstance(pool, pd.DataFrame | pd.Series) and result.unit == "row":
        scores = None if result.scores is None else result.scores.set_axis(pool.index)
        result = replace(result, rows=pool.iloc[result.indices], scores=scores)
    return replace(result, warnings=warnings.messages)


def _paths_in(data: Any) -> list[StrPath]:
    """Return the paths that were given. A string counts as one if it exists, since it may be a text."""
    items = data if isinstance(data, list | tuple) else [data]
    are_paths = all(
        isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.exists(os.path.expanduser(item)))  # noqa: PTH110, PTH111
        for item in items
    )
    return list(items) if are_paths else []


def _shards(data: Any, name: str, reader: Reader) -> list[Shard] | None:
    if paths := _paths_in(data):
        return shards_at(paths, reader.settings())
    is_table = isinstance(data, Iterable) and not is_path(data) and not isinstance(data, bytes)
    return shards_in_memory(data, name, reader.settings()) if is_table else None


def _texts(target: Any, reader: Reader) -> list[str]:
    """Return the target's rows or sentences, spelt as they were written if that is known."""
    if shards := _shards(target, "target", reader):
        columns = (batch.columns([shard.text])[0] for shard in shards for batch in shard.batches())
        return [text for column in columns for text in column.to_pylist()]
    corpus, verbatim = reader.with_source(target, "target")
    is_prose = verbatim and verbatim.frame and verbatim.frame.suffix == ".txt" and corpus.tags is None
    return [text for text, _ in verbatim.sentences] if verbatim and is_prose else spaced(corpus)
