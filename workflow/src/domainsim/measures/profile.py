"""What the measures need to know of a corpus, computed once however often it is compared."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from domainsim.arrays import Floats, Ints, count_distinct
from domainsim.corpus.corpus import Corpus, on_shared_vocabulary
from domainsim.corpus.vocabulary import Vocabulary, lower_cased
from domainsim.errors import DomainsimError

Summary = TypeVar("Summary")


class Profile:
    """A corpus and its summaries. Two profiles must share a vocabulary: see `comparable`."""

    def __init__(self, corpus: Corpus) -> None:
        if not corpus.n_tokens:
            raise DomainsimError(f"{corpus.name}: has no tokens to measure a distance on.")
        self.corpus = corpus
        self._summaries: dict[Hashable, Any] = {}

    @cached_property
    def word_counts(self) -> tuple[Ints, Ints]:
        """The ids of the words that occur, rising, and their counts."""
        return count_distinct(self.corpus.words)

    def summary(self, function: Callable[..., Summary], *arguments: Hashable) -> Summary:
        """Return `function(corpus, *arguments)`, which is computed only once."""
        key = (function, *arguments)
        if key not in self._summaries:
            self._summaries[key] = function(self.corpus, *arguments)
        return self._summaries[key]


def comparable(corpora: Sequence[Corpus], lowercase: bool = False) -> list[Corpus]:
    """The corpora on one vocabulary, folded to lower case if asked."""
    shared = on_shared_vocabulary(corpora)
    if not lowercase:
        return shared
    spellings = lower_cased(shared[0].vocabulary)
    vocabulary = Vocabulary(spellings)
    return [corpus.with_vocabulary(vocabulary, spellings) for corpus in shared]


def align(test: tuple[Ints, Ints], train: tuple[Ints, Ints]) -> tuple[Ints, Ints, Ints]:
    """Merge the ids and counts of two sides. Return the joint ids, and each side's counts for them."""
    ids = np.concatenate([test[0], train[0]])
    order = np.argsort(ids, kind="stable")  # merges the two sorted runs
    is_new = np.diff(ids[order], prepend=-1) != 0
    # For each id of either side, its place among the joint ids.
    places = np.empty(len(ids), np.int64)
    places[order] = np.cumsum(is_new) - 1
    counts = np.zeros((2, is_new.sum()), np.int64)
    counts[0, places[: len(test[0])]] = test[1]
    counts[1, places[len(test[0]) :]] = train[1]
    return ids[order][is_new], counts[0], counts[1]


def frequencies(test: Profile, train: Profile) -> tuple[Floats, Floats]:
    """P and Q of eq. 2.4 and 2.5, over the joint vocabulary."""
    _, in_test, in_train = align(test.word_counts, train.word_counts)
    return in_test / test.corpus.n_tokens, in_train / train.corpus.n_tokens
