"""What every tagger can do."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Self

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import DomainsimError

#: Per token: a tag id, and the tagger's confidence if it has one.
Tagging = tuple[Ints, Floats | None]


class Tagger(ABC):
    """The base of all taggers. A subclass takes its settings, and implements `_fit` and `_tag`."""

    _tagset: Vocabulary | None = None

    def fit(self, train: Corpus) -> Self:
        """Learn from a tagged corpus, forgetting any earlier one."""
        _require_corpus(train, "train")
        self._fit(train, train.require_tags("training a tagger"))
        self._tagset = train.tagset
        return self

    def predict(self, test: Corpus) -> Corpus:
        """Return the text with predicted tags. Any tags that it came with are not looked at."""
        return self.predict_with_confidence(test)[0]

    def predict_with_confidence(self, test: Corpus) -> tuple[Corpus, Floats | None]:
        """Return the tagged text, and per token an uncalibrated number that rises with certainty."""
        _require_corpus(test, "test")
        if self._tagset is None:
            raise DomainsimError("the tagger is not trained. Call fit(train) first.")
        tags, confidences = self._tag(replace(test, tags=None))
        return replace(test, tags=tags, tagset=self._tagset), confidences

    def score(self, test: Corpus) -> float:
        """Return the percentage of tokens whose predicted tag is the given one."""
        predicted = self.predict(test)
        return 100 * int(correct_tokens(test, predicted).sum()) / test.n_tokens

    @abstractmethod
    def _fit(self, train: Corpus, tags: Ints) -> None: ...

    @abstractmethod
    def _tag(self, test: Corpus) -> Tagging:
        """Per token, an id from the training corpus's tag set; and any confidence, from 0 to 1."""


def _require_corpus(value: object, argument: str) -> None:
    if not isinstance(value, Corpus):
        raise DomainsimError(
            f"{argument}: a tagger needs a Corpus, not {type(value).__name__}. "
            "Make one with Corpus.from_sentences(sentences, tags=...) or read_corpus(path)."
        )


def correct_tokens(gold: Corpus, predicted: Corpus) -> Flags:
    """Per token, whether two taggings of one text agree."""
    return gold.require_tags("scoring") == predicted.with_tagset(gold.tagset).require_tags("scoring")


def correct_per_sentence(gold: Corpus, predicted: Corpus) -> Ints:
    return np.add.reduceat(correct_tokens(gold, predicted), gold.offsets[:-1], dtype=np.int64)
