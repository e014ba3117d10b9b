"""What an unknown word is judged by, worked out for a whole vocabulary at once."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from domainsim.arrays import Flags, Ints, offsets_of

#: The value of a feature that a word does not have.
ABSENT = -3
_LONGEST_AFFIX = 4
_SCRAMBLE = 0x2545F4914F6CDD1D


@lru_cache(maxsize=2)  # the vocabularies of a training text and of a test text
def spelling_table(words: tuple[str, ...]) -> Ints:
    """A row per word: checksums of its affixes, its length, and flags that are 1 or `ABSENT`."""
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    characters = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
    offsets = offsets_of(lengths)
    first, last = offsets[:-1], offsets[1:] - 1
    alphabet = np.flatnonzero(np.bincount(characters))

    def each_character(has_property: Callable[[str], bool]) -> Flags:
        by_code = np.zeros(alphabet[-1] + 1, bool)
        by_code[alphabet] = [has_property(chr(code)) for code in alphabet]
        return by_code[characters]

    def count_per_word(flags: Flags) -> Ints:
        return np.add.reduceat(flags, first, dtype=np.int32)

    is_capital, is_digit = each_character(str.isupper), each_character(str.isdigit)
    capitals = count_per_word(is_capital)
    flags = [
        is_capital[first],
        np.fromiter(map(str.isupper, words), bool, len(words)),
        capitals > 0,
        capitals > 1,
        is_digit[first],
        count_per_word(is_digit) > 0,
        *(count_per_word(characters == ord(mark)) > 0 for mark in ".,-"),
    ]
    prefixes = _affix_checksums(characters, first, 1, lengths)
    suffixes = _affix_checksums(characters, last, -1, lengths)
    columns = [*prefixes, *suffixes, lengths, *(np.where(flag, 1, ABSENT) for flag in flags)]
    return np.stack(columns, axis=1, dtype=np.int32)


def _affix_checksums(characters: Ints, origins: Ints, direction: int, lengths: Ints) -> list[Ints]:
    """For each size of affix, a 31-bit checksum per word of that many characters from its origin."""
    checksums = []
    state = np.zeros(len(origins), np.uint64)
    for size in range(1, _LONGEST_AFFIX + 1):
        added = characters.take(origins + direction * (size - 1), mode="clip")
        state = ((state ^ (state >> 29)) + added) * _SCRAMBLE
        checksums.append(np.where(lengths >= size, (state >> 33).astype(np.int32), ABSENT))
    return checksums
