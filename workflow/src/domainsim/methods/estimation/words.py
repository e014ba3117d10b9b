"""The words of some examples, for the check of the language and for the explanations."""

import re
import zlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from domainsim.scoring.predictions import Predictions, Text

# A Chinese or Japanese character, a word, or a mark
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\w+|[^\w\s]")
#: The words of this many examples tell enough of a domain.
_MAX_EXAMPLES = 20_000
#: A domain's common words are at most this many, and each is in at least this many of its examples.
_MAX_COMMON = 300
_MIN_EXAMPLES = 3
#: The number of hexadecimal digits in a word's digest.
_DIGITS = 6


@dataclass(frozen=True, eq=False)
class Words:
    #: In lower case, for a sample of the examples that have text, in random order.
    by_example: dict[int, list[str]]

    def __bool__(self) -> bool:
        return bool(self.by_example)

    @cached_property
    def common(self) -> list[str]:
        """The digests of the commonest words, in order. A calibration keeps nothing else of the text."""
        spread = Counter(chain.from_iterable(map(dict.fromkeys, self.by_example.values())))
        return [digest(word) for word, n in spread.most_common(_MAX_COMMON) if n >= _MIN_EXAMPLES]

    def share_outside(self, digests: set[str]) -> float:
        """Return the share of the tokens whose words have none of these digests."""
        counts = Counter(chain.from_iterable(self.by_example.values()))
        return sum(n for word, n in counts.items() if digest(word) not in digests) / counts.total()

    def halves(self) -> list["Words"]:
        examples = list(self.by_example.items())
        return [Words(dict(examples[start::2])) for start in (0, 1)]


def words_of(predictions: Predictions, random: np.random.Generator) -> Words:
    sample = random.permutation(len(predictions))[:_MAX_EXAMPLES].tolist()
    split = {example: _split(predictions.texts[example]) for example in sample}
    return Words({example: words for example, words in split.items() if words})


def digest(word: str) -> str:
    return f"{zlib.crc32(word.encode(errors='replace')):08x}"[:_DIGITS]


def unpacked(digests: str) -> list[str]:
    """Split digests that were joined into one string."""
    return [digests[start : start + _DIGITS] for start in range(0, len(digests), _DIGITS)]


def likeness(first: list[str], second: list[str]) -> float:
    """Compare two rankings of words: each that they share adds 1, or less the further apart its ranks are."""
    ranks = {word: rank for rank, word in enumerate(first, 1)}
    pairs = ((ranks.get(word, 0), rank) for rank, word in enumerate(second, 1))
    return sum(min(pair) / max(pair) for pair in pairs) / max(1, len(first), len(second))


def _split(text: Text) -> list[str]:
    if isinstance(text, list):
        return [token.lower() for token in text]
    return _WORD.findall((" ".join(text) if isinstance(text, tuple) else text or "").lower())
