"""Respell, sample and split a corpus. `label` is what a message calls the corpus."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from domainsim.api.results import Result, Summary, TextTable
from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.domains import merge_domains
from domainsim.corpus.folds import Unit as FoldUnit
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.sampling import Unit, draw, size_of
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import counted, input_error
from domainsim.seeds import stream


@dataclass(frozen=True, eq=False, repr=False)
class Split(Result):
    corpus: Corpus
    #: Each fold's file, with the numbers of its sentences.
    folds: dict[Path, Ints]

    def _json(self) -> dict[str, Any]:
        sizes = [
            {"path": str(path), "tokens": int(self.corpus.lengths[fold].sum()), "sentences": len(fold)}
            for path, fold in self.folds.items()
        ]
        return {"folds": sizes}

    def _summary(self) -> Summary:
        rows = [(fold["path"], str(fold["tokens"]), str(fold["sentences"])) for fold in self._json()["folds"]]
        return [TextTable(["file", "tokens", "sentences"], rows)]


def replace_spaces(corpus: Corpus, replacement: str) -> Corpus:
    """Replace the spaces inside tokens, which some formats cannot hold."""
    spellings = [replacement.join(word.split()) for word in corpus.vocabulary]
    return corpus.with_vocabulary(Vocabulary(spellings), spellings)


def draw_sample(corpus: Corpus, size: int, unit: Unit, seed: int, label: str) -> Ints:
    """The numbers of randomly drawn sentences, rising."""
    available = size_of(corpus.lengths, unit)
    if size > available:
        raise input_error(label, f"has {available:,} {unit}, so {size:,} cannot be drawn. Ask for fewer.")
    return draw(corpus.lengths, size, unit, stream(seed, "sample"))


def deal_folds(corpus: Corpus, n_folds: int, by_document: bool, seed: int, label: str) -> list[Ints]:
    """The numbers of each fold's sentences."""
    unit: FoldUnit = "document" if by_document else "sentence"
    available = len(np.unique(corpus.document_ids)) if by_document else corpus.n_sentences
    if available < n_folds:
        remedy = "Ask for fewer folds, or leave out --by-document." if by_document else "Ask for fewer."
        raise input_error(label, f"has {counted(available, unit)}, too few for {n_folds} folds. {remedy}")
    # Folds are cut per domain, and the names seed the draw. With fixed names, a file's name plays no part.
    whole = replace(merge_domains(corpus, {"all": corpus.domains}), name="corpus")
    return list(cut_folds(whole, n_folds, unit, seed).parts.values())
