"""The pieces that `select`, `sample` and `split` keep whole: a table's rows, or else sentences."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.io.verbatim import Verbatim


@dataclass(frozen=True)
class Units:
    corpus: Corpus
    #: "row" or "sentence".
    kind: str
    #: Rows without text count too, so that a row's number is its place in the table.
    count: int
    #: For each sentence, the number of its unit. These never fall.
    ids: Ints

    @classmethod
    def of(cls, corpus: Corpus, verbatim: Verbatim | None, kind: str = "row") -> Self:
        if kind == "row" and verbatim and len(verbatim.row_ids) == len(verbatim.sentences):
            return cls(corpus, "row", len(verbatim.rows), np.asarray(verbatim.row_ids, np.int64))
        return cls(corpus, "sentence", corpus.n_sentences, np.arange(corpus.n_sentences))

    def total(self, per_sentence: Ints | None = None) -> Ints:
        """Return each unit's sum of a figure of its sentences, or by default their number."""
        return np.bincount(self.ids, per_sentence, self.count).astype(np.int64)

    @cached_property
    def sizes(self) -> dict[str, Ints]:
        """The size of each unit, in each of the ways in which an amount can be asked for."""
        return {
            "tokens": self.total(self.corpus.lengths),
            "sentences": self.total(),
            "rows": np.ones(self.count, np.int64),
        }

    def size_of(self, units: Ints) -> dict[str, int]:
        names = ["rows"] * (self.kind == "row") + ["sentences", "tokens"]
        return {name: int(self.sizes[name][units].sum()) for name in names}

    def sentences_of(self, units: Ints) -> Ints:
        return np.flatnonzero(np.isin(self.ids, units))

    def joined(self) -> tuple[Ints, Corpus]:
        """Return the numbers of the units that have text, and a corpus with each of them as one sentence."""
        numbers, firsts = np.unique(self.ids, return_index=True)
        corpus = self.corpus
        if len(numbers) == corpus.n_sentences:
            return numbers, corpus
        offsets = np.append(corpus.offsets[firsts], corpus.n_tokens)
        return numbers, replace(corpus, offsets=offsets, document_ids=corpus.document_ids[firsts], trees=None)
