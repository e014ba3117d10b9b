"""Sample and split a corpus. `label` is what a message calls the corpus."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from domainsim.api.results import Result, Summary, TextTable
from domainsim.arrays import Ints
from domainsim.corpus.domains import merge_domains
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.sampling import draw
from domainsim.errors import counted, input_error
from domainsim.io.units import Units
from domainsim.seeds import stream


@dataclass(frozen=True, eq=False, repr=False)
class Split(Result):
    #: Each fold's file, with its numbers of sentences and tokens, and of rows if it has those.
    sizes: dict[Path, dict[str, int]]

    def _json(self) -> dict[str, Any]:
        return {"folds": [{"path": str(path), **size} for path, size in self.sizes.items()]}

    def _summary(self) -> Summary:
        rows = [[str(path), *(f"{n:,}" for n in size.values())] for path, size in self.sizes.items()]
        return [TextTable(["file", *next(iter(self.sizes.values()))], rows)]


def draw_sample(units: Units, counting: str, amount: int, seed: int, label: str) -> Ints:
    """Draw units at random until they hold `amount` tokens, sentences or rows, and return their numbers."""
    sizes = units.sizes[counting]
    if amount > sizes.sum():
        problem = f"has {sizes.sum():,} {counting}, so {amount:,} cannot be drawn. Ask for fewer."
        raise input_error(label, problem)
    counted_units = np.flatnonzero(sizes)
    return counted_units[draw(sizes[counted_units], amount, "tokens", stream(seed, "sample"))]


def deal_folds(units: Units, n_folds: int, by_document: bool, seed: int, label: str) -> list[Ints]:
    """Return the numbers of each fold's units. Every unit is in one fold, even a row without text."""
    numbers, corpus = units.joined()
    available = len(np.unique(corpus.document_ids)) if by_document else len(numbers)
    if available < n_folds:
        remedy = "Ask for fewer folds, or leave out --by-document." if by_document else "Ask for fewer."
        held = counted(available, "document" if by_document else units.kind)
        raise input_error(label, f"has {held}, too few for {n_folds} folds. {remedy}")
    # Folds are cut per domain, and the names seed the draw. With fixed names, a file's name plays no part.
    whole = replace(merge_domains(corpus, {"all": corpus.domains}), name="corpus")
    folds = np.empty(units.count, np.int64)
    folds[numbers] = cut_folds(whole, n_folds, "document" if by_document else "sentence", seed).fold_ids
    without_text = np.flatnonzero(units.sizes["tokens"] == 0)
    folds[without_text] = (len(numbers) + np.arange(len(without_text))) % n_folds
    return [np.flatnonzero(folds == fold) for fold in range(n_folds)]
