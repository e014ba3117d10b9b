"""Choose the training rows or sentences that suit a target (section 4.2)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from domainsim.api.arguments import as_integer, as_measure, as_number, as_text, wrong_argument
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, TextTable, Warnings
from domainsim.arrays import Flags, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED
from domainsim.errors import DomainsimError, counted, input_error, unknown_name
from domainsim.io.units import Units
from domainsim.measures.distance import apply_by_id
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.methods.leakage import own_sentences
from domainsim.methods.selection.rivals import greedy_order, moore_lewis_order
from domainsim.methods.selection.sequential import select_sequentially
from domainsim.progress import Task, shows, task
from domainsim.seeds import stream

METHODS = ("sequential", "greedy", "moore-lewis", "random")
#: A row is left out if it has this many tokens of the target's own text, or no others.
_LEAK = 5


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Result):
    #: The places of the chosen rows in the pool, from 0 and rising. If `unit` is "sentence", of sentences.
    indices: Ints
    unit: str
    #: The chosen text, with any tags.
    corpus: Corpus
    #: The rows `pool` and `selected`, with their sizes and their `distance` from the target.
    sizes: pd.DataFrame
    #: The method that chose, and the id of the distance.
    method: str
    measure: str

    def _json(self) -> dict[str, Any]:
        return {
            **self.sizes.to_dict("index"),
            "unit": self.unit,
            "method": self.method,
            "measure": self.measure,
        }

    def _summary(self) -> Summary:
        rows = [
            (name, *(f"{size:,}" for size in sizes), f"{distance:.4g}")
            for name, *sizes, distance in self.sizes.itertuples()
        ]
        return [TextTable(["", *self.sizes.columns[:-1], self.measure], rows)]


@shows("Selecting")
def select(
    pool: CorpusLike,
    *,
    target: CorpusLike,
    method: str = "sequential",
    measure: str | None = None,
    tokens: int | None = None,
    sentences: int | None = None,
    rows: int | None = None,
    fraction: float | None = None,
    unit: str = "row",
    epsilon: float = 0,
    step: int = 1,
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
) -> Selection:
    """Choose the rows or sentences of `pool` that suit `target`. The target's own text is never chosen.

    Args:
        pool: The text to choose from: a `Corpus`, a path, texts, token lists, a DataFrame or records.
        target: Text like that to be tagged. It needs no tags.
        method: "sequential", which is the dissertation's, or "greedy", "moore-lewis" or "random". The last
            three need a budget.
        measure: For "sequential" and "greedy": the id of the distance to lower, by default "renyi:0.99".
        tokens: A budget in tokens.
        sentences: A budget in sentences.
        rows: A budget in rows.
        fraction: A budget as a share of the pool's rows, above 0 and at most 1.
        unit: "row" keeps each row of a table or item of a list whole, and "sentence" cuts them up. Any other
            pool, such as a `Corpus` or a CoNLL file, has a sentence for a row.
        epsilon: For "sequential": how far a kept row may raise the distance.
        step: For "sequential": the number of rows that are tried together.
        seed: The same seed gives the same order of the pool.
        reading: How to read the corpora, such as `{"text_field": "review"}`.

    Returns:
        A result with the `indices` of the chosen rows, as `DataFrame.iloc` takes them, their text as a
        `corpus`, the DataFrame `sizes`, and `warnings`.

    Example:
        >>> import domainsim as ds
        >>> pool = ["Shares rose. Rates fell.", "The fog lifted. The sun shone.", "Our side won."]
        >>> result = ds.select(pool, target=["The fog thickened."], method="greedy", rows=1)
        >>> result.indices.tolist(), result.corpus.n_sentences
        ([1], 2)
    """
    budget = {"tokens": tokens, "sentences": sentences, "rows": rows}
    selector = Selector(method, measure, budget, fraction, epsilon, step, seed)
    if as_text(unit, "unit", "row") not in ("row", "sentence"):
        raise DomainsimError(unknown_name("unit", unit, ("row", "sentence")))
    reader = as_reader(reading)
    with Warnings() as warnings:
        units = Units.of(*reader.with_source(pool), unit)
        return selector.choose(units, reader.as_corpus(target, "target"), warnings)


class Selector:
    """The settings of a selection, which are checked before any corpus is read."""

    def __init__(
        self,
        method: str,
        measure: str | None,
        budget: dict[str, int | None],
        fraction: float | None,
        epsilon: float,
        step: int,
        seed: int,
    ) -> None:
        self.method = as_text(method, "method", "greedy")
        self.measure = as_measure(DEFAULT_MEASURE if measure is None else measure)
        self.budget = {name: as_integer(n, name, at_least=1) for name, n in budget.items() if n is not None}
        self.fraction = None if fraction is None else as_number(fraction, "fraction")
        self.epsilon = as_number(epsilon, "epsilon")
        self.step = as_integer(step, "step", at_least=1)
        self.seed = as_integer(seed, "seed")

        if self.fraction is not None and not 0 < self.fraction <= 1:
            raise wrong_argument("fraction", "above 0 and at most 1", fraction)
        if method not in METHODS:
            raise DomainsimError(unknown_name("method", method, METHODS))
        if method == "sequential":
            return
        if not self.budget and not fraction:
            raise DomainsimError(
                f"the method {method} needs a budget. Give --tokens, --sentences, --rows or --fraction."
            )
        if epsilon or step != 1:
            raise DomainsimError(f"--epsilon and --step are for the method sequential, not for {method}.")
        if method != "greedy" and measure is not None:
            raise DomainsimError(
                f"the method {method} uses no measure. Leave out -m, or use sequential or greedy."
            )
        if not self.measure.id.startswith("renyi") or (self.measure.parameter or 0) >= 1:
            raise DomainsimError(
                "the greedy method works with Rényi below 1 only. "
                f"Use the measure {DEFAULT_MEASURE}, or another method."
            )

    def choose(self, pool: Units, target: Corpus, warnings: Warnings) -> Selection:
        budget = dict(self.budget)
        if self.fraction:
            budget["rows"] = min(budget.get("rows", pool.count), max(1, round(self.fraction * pool.count)))
        numbers, joined = pool.joined()
        shuffle = stream(self.seed, "select").permutation(len(numbers))
        shuffle = shuffle[_eligible(pool, target, budget, warnings)[numbers[shuffle]]]
        shuffled, whole, target = comparable([joined.take(shuffle), pool.corpus, target])

        # No choice within the budget has more tokens than this, so the greedy method can stop there.
        n_longest = min(budget.get(name, pool.count) for name in ("rows", "sentences"))
        most_tokens = int(np.sort(shuffled.lengths)[-n_longest:].sum())
        with task("Selecting", len(shuffle)) as progress:
            best_first = self._best_first(shuffled, target, budget.get("tokens", most_tokens), progress)
        chosen = numbers[shuffle[best_first]]
        for name, amount in budget.items():
            chosen = chosen[np.cumsum(pool.sizes[name][chosen]) <= amount]

        profile = Profile(target)
        sizes = {
            name: {
                **pool.size_of(units),
                "distance": apply_by_id(
                    self.measure.id, profile, Profile(whole.take(pool.sentences_of(units)))
                ),
            }
            for name, units in (("pool", np.arange(pool.count)), ("selected", chosen))
        }
        return Selection(
            indices=np.sort(chosen),
            unit=pool.kind,
            corpus=pool.corpus.take(pool.sentences_of(chosen)),
            sizes=pd.DataFrame.from_dict(sizes, orient="index"),
            method=self.method,
            measure=self.measure.id,
            warnings=warnings.messages,
        )

    def _best_first(self, shuffled: Corpus, target: Corpus, token_budget: int, progress: Task) -> Ints:
        """Return places in the shuffled pool, in the order in which the method takes them."""
        if self.method == "sequential":
            return select_sequentially(
                shuffled, target, self.measure, MeasureOptions(), self.epsilon, self.step, progress.update
            )
        if self.method == "greedy":
            return greedy_order(shuffled, target, token_budget, self.measure.parameter or 0)
        if self.method == "moore-lewis":
            return moore_lewis_order(shuffled, target)
        return np.arange(shuffled.n_sentences)


def _eligible(pool: Units, target: Corpus, budget: dict[str, int], warnings: Warnings) -> Flags:
    """Flag the units that may be chosen: they have text, that is not the target's, and fit in the budget."""
    name, tokens = pool.corpus.name, pool.sizes["tokens"]
    own_tokens = pool.total(pool.corpus.lengths * own_sentences(target, pool.corpus))
    eligible = own_tokens < np.minimum(tokens, _LEAK)
    if not eligible.any():
        raise input_error(name, "holds only the target's own text. Give other text to choose from.")
    if n_own := int((~eligible & (tokens > 0)).sum()):
        warnings.add(f"{name} holds the target's own text, so {counted(n_own, pool.kind)} will be left out.")
    for counting, amount in budget.items():
        eligible &= pool.sizes[counting] <= amount
    if not eligible.any():
        raise input_error(name, f"has no {pool.kind} that fits in the budget. Give a larger one.")
    return eligible
