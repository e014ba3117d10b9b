"""Cut each domain into folds, and pair them for training and testing (3.4.2)."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.store import load_with_extra, save_corpus
from domainsim.errors import DomainsimError, counted
from domainsim.files import StrPath
from domainsim.seeds import stream

Unit = Literal["sentence", "document"]
TrainOn = Literal["one", "rest"]
#: A domain and the number of one of its folds, from 0.
Part = tuple[str, int]


@dataclass(frozen=True)
class Folds:
    """A corpus, and the fold of each of its sentences."""

    corpus: Corpus
    fold_ids: Ints

    @cached_property
    def count(self) -> int:
        return int(self.fold_ids.max()) + 1

    @cached_property
    def parts(self) -> dict[Part, Ints]:
        """The sentence numbers of every fold of every domain."""
        parts = {}
        for domain in self.corpus.domains:
            sentences = self.corpus.sentences_of(domain)
            for fold in range(self.count):
                parts[domain, fold] = sentences[self.fold_ids[sentences] == fold]
        return parts

    def test_set(self, part: Part) -> Corpus:
        return self.corpus.take(self.parts[part])

    def training_sentences(self, part: Part, train_on: TrainOn) -> Ints:
        """That fold alone, or the rest of its domain."""
        if train_on == "one":
            return self.parts[part]
        return np.setdiff1d(self.corpus.sentences_of(part[0]), self.parts[part])

    def training_set(self, part: Part, train_on: TrainOn) -> Corpus:
        return self.corpus.take(self.training_sentences(part, train_on))

    def tests_for(self, training: Part, train_on: TrainOn) -> list[Part]:
        """Every fold that shares no sentence with that training set, those of its own domain included."""
        if train_on == "one":
            return [part for part in self.parts if part != training]
        # The training set is the rest of that fold's domain, so of its domain only the fold itself is unseen.
        training_domain, _ = training
        return [part for part in self.parts if part == training or part[0] != training_domain]

    def save(self, path: StrPath) -> None:
        save_corpus(self.corpus, path, fold_ids=self.fold_ids)

    @classmethod
    def load(cls, path: StrPath) -> Folds:
        corpus, extra = load_with_extra(path)
        return cls(corpus, extra["fold_ids"])


def cut_folds(corpus: Corpus, count: int, unit: Unit, seed: int) -> Folds:
    """Deal each domain's sentences, or whole documents, into `count` folds of nearly equal size."""
    check_foldable(corpus, count, unit)
    fold_ids = np.empty(corpus.n_sentences, np.int32)
    for domain in corpus.domains:
        sentences = corpus.sentences_of(domain)
        groups = _groups(corpus, sentences, unit)
        _, group_ids, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        fold_of_group = _deal(sizes, count, stream(seed, corpus.name, domain, "folds"))
        fold_ids[sentences] = fold_of_group[group_ids]
    return Folds(corpus, fold_ids)


def check_foldable(corpus: Corpus, count: int, unit: Unit) -> None:
    for domain in corpus.domains:
        sentences = corpus.sentences_of(domain)
        size = len(np.unique(_groups(corpus, sentences, unit)))
        if size < count:
            raise DomainsimError(
                f"{corpus.name}: domain {domain!r} has {counted(size, unit)}, too few for "
                f"{count} folds by {unit}. Use fewer folds, or leave the domain out."
            )


def fewest_documents(corpus: Corpus) -> int:
    """Return the number of documents in the domain that has fewest."""
    return min(len(np.unique(corpus.document_ids[corpus.sentences_of(name)])) for name in corpus.domains)


def _groups(corpus: Corpus, sentences: Ints, unit: Unit) -> Ints:
    """A number for each sentence, shared by the sentences that must stay in one fold."""
    return sentences if unit == "sentence" else corpus.document_ids[sentences]


def _deal(sizes: Ints, count: int, random: np.random.Generator) -> Ints:
    """The fold of each group: in random order, each goes to the fold that is smallest so far."""
    order = random.permutation(len(sizes))
    folds = np.empty(len(sizes), np.int32)
    fold_sizes = [0] * count
    for group, size in zip(order.tolist(), sizes[order].tolist(), strict=True):
        smallest = fold_sizes.index(min(fold_sizes))
        folds[group] = smallest
        fold_sizes[smallest] += size
    return folds
