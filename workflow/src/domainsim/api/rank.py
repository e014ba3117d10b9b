"""Order training corpora for a target."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.typing import DataFrameGroupBy, SeriesGroupBy

from domainsim.api.arguments import as_flag, as_integer, as_measure, as_text, is_path
from domainsim.api.groups import groups_in_corpus
from domainsim.api.reader import Corpora, CorpusLike, Reader, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, TextTable, Warnings, records
from domainsim.corpus.corpus import Corpus
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED
from domainsim.errors import DomainsimError, counted
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import MeasureLike
from domainsim.methods.leakage import own_sentences
from domainsim.methods.ranking import candidate_distances
from domainsim.methods.selection.choosing import MAX_GROUPS
from domainsim.progress import shows
from domainsim.replication.report.record import ranking_record
from domainsim.settings import parse


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Result):
    #: A row per candidate, best first. `whole` is the distance to all of it and `equal_size` that to samples
    #: of one size. `distance` repeats the one that gave the order.
    ranking: pd.DataFrame
    #: The id of the distance.
    measure: str
    #: How often this way of ranking put the best corpus first in our study, and the points `lost` otherwise.
    record: pd.DataFrame

    def _json(self) -> dict[str, Any]:
        return {"ranking": records(self.ranking), "measure": self.measure, "record": records(self.record)}

    def _summary(self) -> Summary:
        rows = [
            (row.corpus, f"{row.tokens:,}", f"{row.whole:.4g}", f"{row.equal_size:.4g}")
            for row in self.ranking.itertuples()
        ]
        summary: Summary = [TextTable(["corpus", "tokens", self.measure, "at equal size"], rows)]
        if not self.record.empty:
            summary.append("")
        for row in self.record.itertuples():
            lost = f"; else it lost {row.lost:.2f} points" if row.lost else ""
            summary.append(
                f"On {row.corpus} the first was best for {row.hits} of {row.targets} targets{lost}."
            )
        return summary


@shows("Ranking")
def rank(
    target: CorpusLike,
    candidates: Corpora,
    *,
    by: str | None = None,
    measure: MeasureLike = DEFAULT_MEASURE,
    equal_size: bool = False,
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
    **options: Any,
) -> Ranking:
    """Order training corpora for `target`, best first.

    A larger corpus tends to rank higher: it lacks fewer of the target's words, which helps a tagger too.
    A candidate that holds the target is ranked without that text.

    Args:
        target: The text to be tagged: a `Corpus`, a path, texts, token lists, a DataFrame or records.
        candidates: A dict of names and corpora, a list of paths, a pandas `groupby`, or one corpus whose
            domains are ranked.
        by: A field of the one table that `candidates` is. The rows with each of its values are a candidate.
        measure: The distance's id, or a function of your own, as in `distance`.
        equal_size: Rank samples of one size instead, which says what kind of text to get more of.
        seed: The same seed gives the same samples.
        reading: How to read the corpora, such as `{"text_field": "review"}`.
        options: Keys of the config's block `measure_options`, such as `lowercase=True`.

    Returns:
        A result with the DataFrames `ranking` and `record`, and `warnings`.

    Example:
        >>> import domainsim as ds
        >>> candidates = {"sport": ["The home side won."], "weather": ["The fog will lift."]}
        >>> ds.rank(["The fog lifted."], candidates).ranking["corpus"].tolist()
        ['weather', 'sport']
    """
    parsed = as_measure(measure)
    if parsed.family.direction == "none":
        raise DomainsimError(f"{parsed.id} does not say which corpus is nearer. Rank with another measure.")
    equal_size = as_flag(equal_size, "equal_size")
    seed = as_integer(seed, "seed")
    by = None if by is None else as_text(by, "by", "genre")
    settings = parse(MeasureOptions, options, "rank")
    reader = as_reader(reading)

    with Warnings() as warnings:
        target = reader.as_corpus(target, "target", or_counts=True)
        corpora = _named_candidates(candidates, by, reader, warnings)
        corpora = _without_target(corpora, target, warnings)
    to_whole, to_samples = candidate_distances(target, list(corpora.values()), parsed, seed, settings)
    ranking = pd.DataFrame(
        {
            "corpus": list(corpora),
            "distance": to_samples if equal_size else to_whole,
            "tokens": [corpus.n_tokens for corpus in corpora.values()],
            "whole": to_whole,
            "equal_size": to_samples,
        }
    )
    record = ranking_record(f"{parsed.id}, equal size" if equal_size else parsed.id)
    if settings != MeasureOptions():  # the record was measured with the default options
        record = []
    return Ranking(
        ranking=ranking.sort_values("distance", kind="stable", ignore_index=True),
        measure=parsed.id,
        record=pd.DataFrame(record, columns=["corpus", "hits", "targets", "lost"]),
        warnings=warnings.messages,
    )


def _named_candidates(
    candidates: Any, by: str | None, reader: Reader, warnings: Warnings
) -> dict[str, Corpus]:
    if isinstance(candidates, DataFrameGroupBy | SeriesGroupBy):
        candidates = {
            ", ".join(map(str, key)) if isinstance(key, tuple) else str(key): rows for key, rows in candidates
        }
    if by is None:
        return reader.as_named_corpora(candidates, "candidates", by_domain=True, or_counts=True)

    are_paths = isinstance(candidates, list | tuple) and all(map(is_path, candidates))
    if (are_paths and len(candidates) != 1) or (isinstance(candidates, Mapping) and by not in candidates):
        raise DomainsimError("--by: groups the rows of one table. Give one file, folder or DataFrame.")
    corpus, verbatim = reader.with_source(candidates[0] if are_paths else candidates, "candidates")
    names, ids = groups_in_corpus(corpus, verbatim, by, "by")
    if len(names) > MAX_GROUPS:
        raise DomainsimError(f"--by: {by} has over {MAX_GROUPS:,} values. Name a field such as a genre.")
    groups = {names[group]: corpus.take(np.flatnonzero(ids == group)) for group in np.unique(ids)}
    if unnamed := groups.pop("", None):
        warnings.add(f"{counted(unnamed.n_sentences, 'sentence')} without a value for {by} will be left out.")
    return groups


def _without_target(candidates: dict[str, Corpus], target: Corpus, warnings: Warnings) -> dict[str, Corpus]:
    others = {}
    for name, corpus in candidates.items():
        own = own_sentences(target, corpus)
        if own.all():
            warnings.add(f"{name} is the target's own text, and is left out.")
            continue
        if own.any():
            warnings.add(f"{name} is ranked without the target's own {counted(own.sum(), 'sentence')}.")
        others[name] = corpus.take(np.flatnonzero(~own)) if own.any() else corpus
    if not others:
        raise DomainsimError("the candidates hold only the target's own text. Give other corpora to rank.")
    return others
