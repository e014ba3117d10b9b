"""The result of `select`, and the parts of it that a streamed pool and one in memory share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from domainsim.api.results import Result, Summary, TextTable, Warnings, records
from domainsim.arrays import Flags, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError, counted, input_error
from domainsim.methods.selection.choosing import (
    DUPLICATE,
    ELIGIBLE,
    MAX_GROUPS,
    OWN_TEXT,
    Groups,
    totals,
)

N_WORDS = 15
_SOURCES_SHOWN = 10


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Result):
    #: The places of the chosen rows in the pool, from 0 and rising. If `unit` is "sentence", of sentences.
    indices: Ints
    unit: str
    #: The rows `pool` and `selected`, with their sizes and, unless the pool was streamed, their `distance`
    #: from the target.
    sizes: pd.DataFrame
    #: The method that chose, and the id of the distance, which is None for a streamed pool.
    method: str
    measure: str | None
    #: For each domain, or else each file: how many it has in the `pool`, and how many were `selected`.
    sources: pd.DataFrame
    #: For the method "keywords": each `word` that added most to the scores of the chosen rows, its `weight`,
    #: and the number of those `rows` that have it.
    words: pd.DataFrame
    #: For the method "keywords": each row's score, on the pool's own index if it has one. Higher is better.
    scores: pd.Series | None
    _read_corpus: Callable[[], Corpus] = field(kw_only=True)
    #: If the pool is a DataFrame or a Series and `unit` is "row": the chosen rows, with their index.
    rows: Any = None

    @cached_property
    def corpus(self) -> Corpus:
        """The chosen text, with any tags. That of a streamed pool is read when it is first asked for."""
        return self._read_corpus()

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle has the corpus itself, and does not depend on the pool."""
        return {**vars(self), "corpus": self.corpus, "_read_corpus": None}

    def _json(self) -> dict[str, Any]:
        return {
            **self.sizes.to_dict("index"),
            "unit": self.unit,
            "method": self.method,
            "measure": self.measure,
            "sources": records(self.sources),
            "words": records(self.words),
        }

    def _summary(self) -> Summary:
        headings = [str(self.measure if name == "distance" else name) for name in self.sizes]
        rows = [
            (name, *(f"{size:.4g}" if isinstance(size, float) else f"{size:,}" for size in sizes))
            for name, *sizes in self.sizes.itertuples()
        ]
        summary: Summary = [TextTable(["", *headings], rows)]
        if len(self.sources) > 1:
            shown = self.sources.head(_SOURCES_SHOWN).itertuples(index=False)
            rows = [(name, f"{n:,}", f"{chosen:,}", f"{chosen / max(1, n):.0%}") for name, n, chosen in shown]
            summary += ["", TextTable(["source", f"{self.unit}s", "selected", "share"], rows)]
        if len(self.sources) > _SOURCES_SHOWN:
            summary.append(f"--json lists the other {len(self.sources) - _SOURCES_SHOWN:,}.")
        if len(self.words):
            summary += ["", f"The words that drew them most: {', '.join(self.words['word'])}."]
        return summary


def source_table(sources: Groups, tokens: Ints, chosen: Flags) -> pd.DataFrame:
    """Count each source's rows with text, and its chosen rows. The source that gave most comes first."""
    in_pool, selected = (
        totals(sources.ids, len(sources.names), flags, tokens, tokens)[:, 0] for flags in (tokens > 0, chosen)
    )
    table = pd.DataFrame({"source": sources.names, "pool": in_pool, "selected": selected})
    return table[in_pool > 0].sort_values("selected", ascending=False, kind="stable", ignore_index=True)


def word_table(words: Sequence[tuple[str, float, int]] = ()) -> pd.DataFrame:
    return pd.DataFrame(words, columns=["word", "weight", "rows"])


def checked_strata(strata: Groups, name: str) -> Groups:
    if len(strata.names) > MAX_GROUPS:
        raise DomainsimError(
            f"--stratify: {name} has over {MAX_GROUPS:,} values. Name a field such as a label."
        )
    return strata


def report_left_out(states: Ints, name: str, unit: str, warnings: Warnings) -> None:
    """Say how many rows with text are not on offer, and why. A pool with none on offer is refused."""
    n_eligible, n_own, n_repeated = (
        int(np.count_nonzero(states == state)) for state in (ELIGIBLE, OWN_TEXT, DUPLICATE)
    )
    if not n_eligible:
        problem = "holds only the target's own text" if n_own else "holds no text"
        raise input_error(name, f"{problem}. Give other text to choose from.")
    if n_own:
        warnings.add(f"{name} holds the target's own text, so {counted(n_own, unit)} will be left out.")
    if n_repeated:
        warnings.add(f"{name}: left out {counted(n_repeated, unit)} with the same text as an earlier one.")


def check_some_fit(chosen: Flags, name: str, unit: str) -> None:
    if not chosen.any():
        raise input_error(name, f"has no {unit} that fits in the budget. Give a larger one.")
