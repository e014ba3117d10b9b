"""Strings as integers."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from domainsim.arrays import Ints

Result = TypeVar("Result")


_TURKISH = set("ıİğĞ")


def lower_cased(words: Iterable[str]) -> list[str]:
    """Return the words in lower case. Unlike `str.lower`, this knows the two letters i of Turkish.

    İ always becomes i. I becomes ı in a word that has a letter which only Turkish and its kin use, and in
    one that is then spelt like another of the words.

    >>> lower_cased(["İstanbul", "Işık", "IŞIK", "It"])
    ['istanbul', 'ışık', 'ışık', 'it']
    """
    words = list(words)
    as_turkish = [word.replace("I", "ı").replace("İ", "i").lower() for word in words]
    attested = {lower for word, lower in zip(words, as_turkish, strict=True) if _TURKISH & set(word)}
    return [
        lower if lower in attested else word.lower() for word, lower in zip(words, as_turkish, strict=True)
    ]


class Vocabulary:
    """Distinct strings in code point order, which is also the byte order of their UTF-8.

    The order is canonical: comparing two ids compares their strings, and a sum over types has the
    same terms in the same order however the corpus was read.
    """

    def __init__(self, strings: Iterable[str]) -> None:
        self.strings = tuple(sorted(dict.fromkeys(strings)))
        self._derived: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.strings)

    def __iter__(self) -> Iterator[str]:
        return iter(self.strings)

    def __getitem__(self, number: int) -> str:
        return self.strings[number]

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Vocabulary) and self.strings == other.strings)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {string: number for number, string in enumerate(self.strings)}

    def encode(self, strings: Iterable[str]) -> Ints:
        """The id of each string, or -1 for one that is absent."""
        if strings == self:
            return np.arange(len(self), dtype=np.int32)
        find = self._ids.get
        return np.array([find(string, -1) for string in strings], dtype=np.int32)

    def decode(self, ids: Ints) -> list[str]:
        return [self.strings[number] for number in ids.tolist()]

    def table(self, describe: Callable[[str], Sequence[int]]) -> Ints:
        """A row of numbers per string, worked out once for all corpora with this vocabulary."""
        return self.derived(_table, describe)

    def derived(self, function: Callable[..., Result], *arguments: Hashable) -> Result:
        """`function(vocabulary, *arguments)`, remembered."""
        key = (function, *arguments)
        if key not in self._derived:
            self._derived[key] = function(self, *arguments)
        return self._derived[key]

    @cached_property
    def utf8(self) -> tuple[Ints, Ints]:
        """All strings as one array of bytes, and the offset of each in it."""
        encoded = [string.encode(errors="surrogatepass") for string in self.strings]
        offsets = np.zeros(len(encoded) + 1, np.int64)
        np.cumsum(np.fromiter(map(len, encoded), np.int64, len(encoded)), out=offsets[1:])
        return np.frombuffer(bytearray().join(encoded), np.uint8), offsets


def _table(vocabulary: Vocabulary, describe: Callable[[str], Sequence[int]]) -> Ints:
    return np.array(list(map(describe, vocabulary.strings)), np.int32)
