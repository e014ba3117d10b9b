"""M0's features. Each is a template and up to three values around the token, hashed to one 64-bit key."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.learners.lexicon import Lexicon, ambitags, look_up
from domainsim.runtime.compiled import kernel, step

#: A word's possible tags are flagged up to this many, the most frequent first.
_MAX_FLAGS = 6
# The columns of the word table. Then come the flags, and then the spelling.
_WORD, _CLASS, _FINAL_MARK, _FIRST_FLAG = range(4)
_FIRST_SPELLING = _FIRST_FLAG + _MAX_FLAGS
# Two sources that are no column: the tag given earlier, and nothing. An offset that means the last token.
_TAG, _NOTHING, _LAST = -1, -2, 99
# Values: of an unknown word, outside the sentence, and of a feature that the token does not have.
_UNKNOWN, _OUTSIDE, _ABSENT = -1, -2, -3
NO_KEY = 0

_WORD_GRAMS = [
    *((offset,) for offset in range(-2, 3)),
    (-2, -1), (-1, 0), (0, 1), (-1, 1), (1, 2), (-2, -1, 0), (-2, -1, 1), (-1, 0, 1), (-1, 1, 2), (0, 1, 2),
]  # fmt: skip
_TAG_GRAMS = [(-2,), (-1,), (-2, -1), (-1, 1), (1, 2), (-2, -1, 1), (-1, 1, 2)]


def _spelling(word: str) -> list[int]:
    """What an unknown word is judged by. Text is given by its checksum."""
    affixes = [affix * (len(word) >= n) for n in (1, 2, 3, 4) for affix in (word[:n], word[-n:])]
    capitals = sum(map(str.isupper, word))
    flags = [word[0].isupper(), word.isupper(), capitals > 0, capitals > 1, word[0].isdigit()]
    flags += [any(map(str.isdigit, word)), "." in word, "," in word, "-" in word]
    checksums = [crc32(affix.encode(errors="replace")) >> 1 if affix else _ABSENT for affix in affixes]
    return [*checksums, len(word), *(1 if flag else _ABSENT for flag in flags)]


def _final_mark(word: str) -> list[int]:
    return [ord(word) if word in (".", "?", "!") else _ABSENT]


def _templates(with_spelling: bool) -> Ints:
    """A row per feature: its name, and three pairs of source and offset."""
    named: list[tuple[object, list[tuple[int, int]]]] = [("bias", []), ("mark", [(_FINAL_MARK, _LAST)])]
    named += [(("word", gram), [(_WORD, offset) for offset in gram]) for gram in _WORD_GRAMS]
    # A position that has no tag yet gives its ambiguity class.
    named += [(("tag", gram), [(_TAG if o < 0 else _CLASS, o) for o in gram]) for gram in _TAG_GRAMS]
    for offset in (0, 1, 2):
        named.append((("class", offset), [(_CLASS, offset)]))
        named += [(("maybe", offset), [(_FIRST_FLAG + rank, offset)]) for rank in range(_MAX_FLAGS)]
    if with_spelling:
        named += [(("spelling", i), [(_FIRST_SPELLING + i, 0)]) for i in range(len(_spelling("x")))]
    names = list(dict.fromkeys(name for name, _ in named))
    padding = [(_NOTHING, 0)] * 3
    return np.array([[names.index(name), *np.ravel([*parts, *padding][:3])] for name, parts in named])


KNOWN_TEMPLATES, UNKNOWN_TEMPLATES = _templates(False), _templates(True)


class Text(NamedTuple):
    """Tokens, with the table that describes their words."""

    words: Ints
    offsets: Ints
    table: Ints


def word_table(vocabulary: Vocabulary, ids: Ints, lexicon: Lexicon) -> Ints:
    """A row per word. `ids` gives its place in the lexicon, or -1 to treat it as unknown."""
    starts, sizes = look_up(lexicon.starts, ids, 0), look_up(np.diff(lexicon.starts), ids, 0)
    flags = [
        np.where(rank < sizes, lexicon.tags.take(starts + rank, mode="clip"), _ABSENT)
        for rank in range(_MAX_FLAGS)
    ]
    classes = look_up(ambitags(lexicon, by_frequency=False), ids, _UNKNOWN)
    columns = [ids, classes, vocabulary.table(_final_mark), *flags, vocabulary.table(_spelling)]
    return np.column_stack(columns).astype(np.int32)


@step
def feature_key(
    templates: Ints, number: int, text: Text, tags: Ints, start: int, end: int, token: int
) -> int:
    """The key of one feature of a token whose sentence runs from `start` to `end`, or `NO_KEY`."""
    key = templates[number, 0] + 1
    for part in range(1, 7, 2):
        source, offset = templates[number, part], templates[number, part + 1]
        if source == _NOTHING:
            break
        position = end - 1 if offset == _LAST else token + offset
        if position < start or position >= end:
            value = _ABSENT if source >= _FIRST_FLAG else _OUTSIDE
        else:
            value = tags[position] if source == _TAG else text.table[text.words[position], source]
        if value == _ABSENT:
            return NO_KEY
        key = key * 0x2545F4914F6CDD1D
        key = (key ^ (key >> 29)) + value
    key = key * 0x2545F4914F6CDD1D
    return (key ^ (key >> 32)) | 1


@kernel
def training_keys(templates: Ints, text: Text, tags: Ints, tokens: Ints) -> Ints:
    """A row of keys for each of these tokens, which must be in rising order."""
    keys = np.empty((len(tokens), len(templates)), np.int64)
    sentence = 0
    for row, token in enumerate(tokens):
        while text.offsets[sentence + 1] <= token:
            sentence += 1
        start, end = text.offsets[sentence], text.offsets[sentence + 1]
        for number in range(len(templates)):
            keys[row, number] = feature_key(templates, number, text, tags, start, end, token)
    return keys
