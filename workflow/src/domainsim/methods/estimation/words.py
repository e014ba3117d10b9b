"""The words of some examples, for the distances and the explanations."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from domainsim.arrays import Floats
from domainsim.scoring.predictions import Predictions, Text

# A Chinese or Japanese character, a word, or a mark
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\w+|[^\w\s]")
#: The words of this many examples tell enough of a domain.
_MAX_EXAMPLES = 20_000


@dataclass(frozen=True, eq=False)
class Words:
    #: In lower case, for a sample of the examples that have text, in random order.
    by_example: dict[int, list[str]]

    def __bool__(self) -> bool:
        return bool(self.by_example)

    def tokens(self) -> list[str]:
        return list(chain.from_iterable(self.by_example.values()))


def words_of(predictions: Predictions, random: np.random.Generator) -> Words:
    sample = random.permutation(len(predictions))[:_MAX_EXAMPLES].tolist()
    split = {example: _split(predictions.texts[example]) for example in sample}
    return Words({example: words for example, words in split.items() if words})


def aligned_frequencies(test: Counter[str], train: Counter[str]) -> tuple[Floats, Floats]:
    """Relative frequencies over the joint vocabulary, as the divergences take them."""
    vocabulary = list(test | train)
    test_counts, train_counts = (np.array([one[word] for word in vocabulary]) for one in (test, train))
    return test_counts / test_counts.sum(), train_counts / train_counts.sum()


def unknown_share(tokens: Sequence[str], known: Counter[str]) -> float:
    return sum(known[token] <= 0 for token in tokens) / len(tokens)


def _split(text: Text) -> list[str]:
    if isinstance(text, list):
        return [token.lower() for token in text]
    return _WORD.findall((" ".join(text) if isinstance(text, tuple) else text or "").lower())
