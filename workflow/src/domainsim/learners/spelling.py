"""The spelling of every word of a vocabulary at once. As in MBT, a word is its UTF-8 bytes."""

import numpy as np

from domainsim.arrays import Flags, Ints
from domainsim.corpus.vocabulary import Vocabulary


def byte_at(vocabulary: Vocabulary, place: int, from_end: bool, padding: int) -> Ints:
    """The byte that lies `place` bytes from the start or the end, or `padding` for a shorter word."""
    text, offsets = vocabulary.utf8
    positions = offsets[1:] - 1 - place if from_end else offsets[:-1] + place
    return np.where(np.diff(offsets) > place, text.take(positions, mode="clip"), padding)


def contains(vocabulary: Vocabulary, first: str, last: str) -> Flags:
    """Whether the word has an ASCII character in this range."""
    text, offsets = vocabulary.utf8
    return np.logical_or.reduceat((text >= ord(first)) & (text <= ord(last)), offsets[:-1])


def starts_with(vocabulary: Vocabulary, first: str, last: str) -> Flags:
    text, offsets = vocabulary.utf8
    return (text[offsets[:-1]] >= ord(first)) & (text[offsets[:-1]] <= ord(last))
