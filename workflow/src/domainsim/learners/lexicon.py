"""Which tags each word had in training, and how often."""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints, count_distinct, offsets_of


class Lexicon(NamedTuple):
    """An entry per (word, tag), sorted by word, then by falling count, then by tag."""

    words: Ints
    tags: Ints
    counts: Ints
    #: Per word of the vocabulary: its count, and (with one more at the end) its first entry.
    word_counts: Ints
    starts: Ints


def word_tag_keys(words: Ints, tags: Ints, n_tags: int) -> Ints:
    """One number per (word, tag) pair, which sorts by word and then tag. `divmod` by `n_tags` undoes it."""
    return words.astype(np.int64) * n_tags + tags


def count_lexicon(words: Ints, tags: Ints, n_words: int) -> Lexicon:
    n_tags = int(tags.max()) + 1
    word_counts = np.bincount(words, minlength=n_words)
    pairs, counts = np.unique(word_tag_keys(words, tags, n_tags), return_counts=True)
    entry_words, entry_tags = np.divmod(pairs, n_tags)
    # By word and then by falling count, as no count exceeds `len(words)`. Ties stay in the tags' order.
    order = np.argsort(entry_words * (len(words) + 1) - counts, kind="stable")
    starts = offsets_of(np.bincount(entry_words, minlength=n_words))
    return Lexicon(entry_words, entry_tags[order], counts[order], word_counts, starts)


def ambitags(lexicon: Lexicon, min_percent: int = 0, by_frequency: bool = True) -> Ints:
    """Per word, a number from 1 for its ambitag (the list of its tags), or -1 for a word that did not occur.

    A tag under `min_percent` of the word's tokens is left out, but never the most frequent one.
    Unless `by_frequency`, lists with the same tags in another order are one.
    """
    if not by_frequency:
        order = np.lexsort((lexicon.tags, lexicon.words))
        lexicon = lexicon._replace(tags=lexicon.tags[order], counts=lexicon.counts[order])
    ranks = np.arange(len(lexicon.words)) - lexicon.starts[lexicon.words]
    kept = (lexicon.counts * 100 >= min_percent * lexicon.word_counts[lexicon.words]) | (ranks == 0)
    numbers = np.zeros(len(lexicon.word_counts), np.int64)
    n_numbers = 1
    n_tags = int(lexicon.tags.max()) + 1
    # Read all lists one tag at a time. Words keep sharing a number for as long as their lists agree.
    for rank in range(int(ranks[kept].max()) + 1):
        entries = np.flatnonzero(kept & (ranks == rank))
        words = lexicon.words[entries]
        longer = numbers[words] * n_tags + lexicon.tags[entries]
        distinct, _ = count_distinct(longer)
        numbers[words] = n_numbers + np.searchsorted(distinct, longer)
        n_numbers += len(distinct)
    return np.where(numbers > 0, numbers, -1).astype(np.int32)


def look_up(table: Ints, ids: Ints, missing: int = -1) -> Ints:
    """Return `table[ids]`, with `missing` where an id is -1."""
    return np.append(table, table.dtype.type(missing)).take(ids)
