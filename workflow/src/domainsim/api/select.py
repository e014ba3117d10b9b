"""Choose the training sentences that suit a target (section 4.2)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from domainsim.api.arguments import as_integer, as_measure, as_number, as_text
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, TextTable, Warnings
from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED
from domainsim.errors import DomainsimError, unknown_name
from domainsim.measures.distance import apply_by_id
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.methods.selection.rivals import greedy_order, moore_lewis_order, within_budget
from domainsim.methods.selection.sequential import select_sequentially
from domainsim.progress import Task, shows, task
from domainsim.seeds import stream

METHODS = ("sequential", "greedy", "moore-lewis", "random")


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Result):
    #: The places of the chosen sentences among the pool's sentences, from 0 and rising.
    indices: Ints
    #: Those sentences, with any tags.
    corpus: Corpus
    #: The rows `pool` and `selected`, with their `sentences`, `tokens` and `distance` from the target.
    sizes: pd.DataFrame
    #: The method that chose the sentences, and the id of the distance.
    method: str
    measure: str

    def _json(self) -> dict[str, Any]:
        return {**self.sizes.to_dict("index"), "method": self.method, "measure": self.measure}

    def _summary(self) -> Summary:
        rows = [
            (row.Index, f"{row.sentences:,}", f"{row.tokens:,}", f"{row.distance:.4g}")
            for row in self.sizes.itertuples()
        ]
        return [TextTable(["", "sentences", "tokens", self.measure], rows)]


@shows("Selecting")
def select(
    pool: CorpusLike,
    *,
    target: CorpusLike,
    method: str = "sequential",
    measure: str = DEFAULT_MEASURE,
    tokens: int | None = None,
    sentences: int | None = None,
    epsilon: float = 0,
    step: int = 1,
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
) -> Selection:
    """Choose the sentences of `pool` that suit `target`.

    Args:
        pool: The sentences to choose from: a `Corpus`, a path, texts, token lists, a DataFrame or records.
        target: Text like that to be tagged. It needs no tags.
        method: "sequential", which is the dissertation's, or "greedy", "moore-lewis" or "random". The last
            three need a budget.
        measure: The id of the distance to lower.
        tokens: A budget in tokens.
        sentences: A budget in sentences.
        epsilon: For "sequential": how far a kept sentence may raise the distance.
        step: For "sequential": the number of sentences that are tried together.
        seed: The same seed gives the same order of the pool.
        reading: How to read the corpora, such as `{"text_field": "review"}`.

    Returns:
        A result with the chosen sentences as a `corpus`, their `indices`, the DataFrame `sizes`, and
        `warnings`. The indices count sentences, not rows: a text may hold several, and an empty row has none.

    Example:
        >>> import domainsim as ds
        >>> pool = [["Shares", "rose"], ["The", "fog", "lifted"], ["Rates", "fell"]]
        >>> result = ds.select(pool, target=["The fog thickened"], method="greedy", sentences=1)
        >>> result.indices.tolist(), [sentence.words for sentence in result.corpus.sentences()]
        ([1], [['The', 'fog', 'lifted']])
    """
    selector = Selector(method, measure, tokens, sentences, epsilon, step, seed)
    reader = as_reader(reading)
    with Warnings() as warnings:
        pool = reader.as_corpus(pool, "pool")
        target = reader.as_corpus(target, "target")
    return selector.choose(pool, target, warnings=warnings.messages)


class Selector:
    """The settings of a selection, which are checked before any corpus is read."""

    def __init__(
        self,
        method: str,
        measure: str,
        tokens: int | None,
        sentences: int | None,
        epsilon: float,
        step: int,
        seed: int,
    ) -> None:
        self.method = as_text(method, "method", "greedy")
        self.measure = as_measure(measure)
        self.tokens = None if tokens is None else as_integer(tokens, "tokens", at_least=1)
        self.sentences = None if sentences is None else as_integer(sentences, "sentences", at_least=1)
        self.epsilon = as_number(epsilon, "epsilon")
        self.step = as_integer(step, "step", at_least=1)
        self.seed = as_integer(seed, "seed")

        if method not in METHODS:
            raise DomainsimError(unknown_name("method", method, METHODS))
        if method != "sequential" and not (tokens or sentences):
            raise DomainsimError(
                f"the method {method} needs a budget. "
                "Give --tokens N or --sentences N (in Python, tokens=N or sentences=N)."
            )
        is_renyi_below_1 = self.measure.id.startswith("renyi") and (self.measure.parameter or 0) < 1
        if method == "greedy" and not is_renyi_below_1:
            raise DomainsimError(
                "the greedy method works with Rényi below 1 only. "
                f"Use the measure {DEFAULT_MEASURE}, or another method."
            )

    def choose(self, pool: Corpus, target: Corpus, warnings: tuple[str, ...] = ()) -> Selection:
        shuffle = stream(self.seed, "select").permutation(pool.n_sentences)
        shuffled, target = comparable([pool.take(shuffle), target])
        target_profile = Profile(target)
        token_budget = self.tokens or pool.n_tokens

        with task("Selecting", pool.n_sentences) as progress:
            order = self._best_first(shuffled, target, token_budget, progress)
        chosen = within_budget(order[: self.sentences], shuffled.lengths, token_budget)

        sizes = {
            name: {
                "sentences": corpus.n_sentences,
                "tokens": corpus.n_tokens,
                "distance": apply_by_id(self.measure.id, target_profile, Profile(corpus)),
            }
            for name, corpus in (("pool", shuffled), ("selected", shuffled.take(chosen)))
        }
        indices = np.sort(shuffle[chosen])
        return Selection(
            indices=indices,
            corpus=pool.take(indices),
            sizes=pd.DataFrame.from_dict(sizes, orient="index"),
            method=self.method,
            measure=self.measure.id,
            warnings=warnings,
        )

    def _best_first(self, shuffled: Corpus, target: Corpus, token_budget: int, progress: Task) -> Ints:
        """Sentences of the shuffled pool, in the order in which the method takes them."""
        if self.method == "sequential":
            return select_sequentially(
                shuffled, target, self.measure, MeasureOptions(), self.epsilon, self.step, progress.update
            )
        if self.method == "greedy":
            return greedy_order(shuffled, target, token_budget, self.measure.parameter or 0)
        if self.method == "moore-lewis":
            return moore_lewis_order(shuffled, target)
        return np.arange(shuffled.n_sentences)
