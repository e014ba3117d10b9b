"""Score a row by the target's keywords: the words, and pairs of words, that it has more often than the pool.

A feature is a token or two neighbouring tokens, and counts once in a row. Say that t rows of the target have
it, and that e would if the target had its features in the pool's proportions. Then

    weight = (t + 0.2) / (e + 0.2) − 1
    score  = the sum of the row's weights / (its tokens + the pool's mean tokens in a row)

The ratio rewards a rare word of the target far more than its logarithm would, and a model gains most from
such words. The mean length in the divisor keeps a short row from winning by one lucky word. Both constants
were chosen on the development corpora of `tests/benchmarks/bench_select_quality.py`.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.io.rows.batches import string_array
from domainsim.kernels.compiled import inline, kernel
from domainsim.methods.selection.hashing import BASE, STOP, spellings, tokenise

SMOOTHING = 0.2
#: Unrelated texts seldom share a sentence of this length, unless it is a formula that the target repeats.
TELLING_TOKENS = 10
#: The table has this many slots for each token of the target, within these limits.
_SLOTS_PER_TOKEN, _MIN_SLOTS, _MAX_SLOTS = 16, 2**18, 2**22
_PAIR, _SENTENCE = 0x1F123BB5159A55E5, 0x3C6EF372FE94F82B  # arbitrary odd numbers


class Matches(NamedTuple):
    """What some rows have of the target."""

    #: Row i has the distinct features `slots[offsets[i] : offsets[i + 1]]`.
    slots: Ints
    offsets: Ints
    #: For each row, its number of tokens and a hash of them all.
    tokens: Ints
    fingerprints: Ints
    #: For each row, its tokens in sentences that the target has too; or all, if one of those is telling.
    shared: Ints


class Keywords(NamedTuple):
    """The target, as a hash table of its features and its sentences.

    Any other feature belongs to the free slot at which the search for it ends, and shares that with others.
    """

    #: For each slot: 32 bits of its hash, or 0 if it is free, and the number of the target's rows with it.
    keys: Ints
    counts: Ints
    n_tokens: int
    lowercase: bool

    @classmethod
    def of(cls, texts: Any, lowercase: bool) -> Self:
        """Learn the features of an Arrow array of texts, in their order until half of the table is full."""
        tokens = tokenise(texts, lowercase)
        n_tokens = len(tokens.hashes)
        n_slots = min(max(2 ** (_SLOTS_PER_TOKEN * n_tokens).bit_length(), _MIN_SLOTS), _MAX_SLOTS)
        keys = np.zeros(n_slots, np.int32)
        slots = _match(*tokens, keys, n_slots // 2)[0]
        return cls(keys, np.bincount(slots, minlength=n_slots), n_tokens, lowercase)

    def match(self, texts: Any) -> Matches:
        return Matches(*_match(*tokenise(texts, self.lowercase), self.keys, 0))

    def slots_of(self, words: Sequence[str]) -> Ints:
        matches = self.match(string_array(words))
        return matches.slots[matches.offsets[:-1]]

    def digest(self) -> str:
        return hashlib.sha256(
            self.keys.tobytes() + self.counts.tobytes() + bytes([self.lowercase])
        ).hexdigest()


class Counts:
    """How many rows have each feature. Whole numbers add up alike however the rows are shared out."""

    def __init__(self, keywords: Keywords) -> None:
        self.features = np.zeros(len(keywords.keys), np.int64)
        #: Of the rows with text.
        self.n_rows = self.n_tokens = 0

    def add(self, matches: Matches) -> None:
        _count(matches.slots, self.features)
        self.n_rows += int(np.count_nonzero(matches.tokens))
        self.n_tokens += int(matches.tokens.sum())

    def as_array(self) -> Ints:
        return np.append(self.features, [self.n_rows, self.n_tokens])

    def add_array(self, other: Ints) -> None:
        """Add the counts that `as_array` gave in another process."""
        self.features += other[:-2]
        self.n_rows += int(other[-2])
        self.n_tokens += int(other[-1])


class Scorer(NamedTuple):
    keywords: Keywords
    weights: Floats
    mean_tokens: float

    @classmethod
    def of(cls, keywords: Keywords, pool: Counts) -> Self:
        expected = pool.features * (keywords.counts.sum() / max(1, pool.features.sum()))
        weights = (keywords.counts + SMOOTHING) / (expected + SMOOTHING) - 1
        return cls(keywords, weights.astype(np.float32), max(1, pool.n_tokens) / max(1, pool.n_rows))

    def scores(self, matches: Matches) -> Floats:
        return _sums(matches.slots, matches.offsets, self.weights) / (matches.tokens + self.mean_tokens)

    def word_weights(self, target: Sequence[str]) -> dict[str, float]:
        """Return the words of the target's texts that raise a score, with their weights."""
        words = list(dict.fromkeys(word for text in target for word in spellings(text)))
        slots, firsts = np.unique(self.keywords.slots_of(words), return_index=True)
        weights = dict(sorted(zip(firsts.tolist(), self.weights[slots].tolist(), strict=True)))
        return {words[place]: round(weight, 3) for place, weight in weights.items() if weight > 0}


def strongest_words(
    weights: Mapping[str, float], keywords: Keywords, chosen: Counts, limit: int
) -> list[tuple[str, float, int]]:
    """Return the words that add most to the chosen rows' scores, with their weights and numbers of rows."""
    n_rows = chosen.features[keywords.slots_of(list(weights))].tolist()
    found = [(word, weight, n) for (word, weight), n in zip(weights.items(), n_rows, strict=True) if n]
    return sorted(found, key=lambda entry: -entry[1] * entry[2])[:limit]


@kernel
def _match(
    hashes: Ints, kinds: Ints, bounds: Ints, keys: Ints, room: int
) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """Return the fields of `Matches`. Up to `room` features and sentences that the table lacks are entered."""
    n_rows = len(bounds) - 1
    slots = np.empty(2 * len(hashes) + 1, np.uint32)
    offsets, shared = np.zeros(n_rows + 1, np.int64), np.zeros(n_rows, np.int64)
    fingerprints = np.zeros(n_rows, np.int64)
    is_seen = np.zeros(len(keys), np.uint8)
    n_found = np.uint64(0)
    for row in range(n_rows):
        start, end = bounds[row], bounds[row + 1]
        previous = sentence = fingerprint = 0
        sentence_start = start
        for token in range(start, end):
            word = _mixed(hashes[np.uint64(token)])
            # The first token has no pair. It stands in for that, and counts once like any repeated feature.
            for feature in (word, previous * _PAIR + word):
                slot = _slot_of(feature, keys)
                if room and not keys[slot]:
                    keys[slot], room = _key_of(feature), room - 1
                slots[n_found] = slot
                n_found += np.uint64(1 - is_seen[slot])
                is_seen[slot] = 1
            previous = word
            sentence = (sentence + word) * _SENTENCE
            if kinds[np.uint64(token)] == STOP or token == end - 1:
                length = token + 1 - sentence_start
                entry = sentence
                if keys[_slot_of(sentence, keys)]:
                    entry += _PAIR  # which is in the table if the target repeats the sentence
                    is_telling = length >= TELLING_TOKENS and not keys[_slot_of(entry, keys)]
                    shared[row] = end - start if is_telling else min(shared[row] + length, end - start)
                if room:
                    keys[_slot_of(entry, keys)], room = _key_of(entry), room - 1
                fingerprint = _mixed(fingerprint + sentence)
                sentence, sentence_start = 0, token + 1
        offsets[row + 1], fingerprints[row] = n_found, fingerprint
        for place in range(offsets[row], offsets[row + 1]):
            is_seen[slots[np.uint64(place)]] = 0
    return slots[: offsets[-1]], offsets, bounds[1:] - bounds[:-1], fingerprints, shared


@inline
def _mixed(value: int) -> int:
    """Let every bit depend on the others."""
    value *= BASE
    return (value ^ (value >> 32 & 0xFFFFFFFF)) * BASE


@inline
def _key_of(feature: int) -> Any:
    return np.int32(feature >> 8 | 1)


@inline
def _slot_of(feature: int, keys: Ints) -> Any:
    """Return the feature's slot, or the free one where it would go."""
    key, last = _key_of(feature), np.uint64(len(keys) - 1)
    slot = np.uint64(feature >> 40) & last
    # As one product, this is a single branch that is seldom taken. Each half alone is hard to predict.
    while np.int64(keys[slot]) * np.int64(keys[slot] ^ key):
        slot = (slot + np.uint64(1)) & last
    return slot


@kernel
def _count(slots: Ints, counts: Ints) -> None:
    for slot in slots:
        counts[slot] += 1


@kernel
def _sums(slots: Ints, offsets: Ints, weights: Floats) -> Floats:
    sums = np.zeros(len(offsets) - 1)
    for row in range(len(sums)):
        total = 0.0
        for slot in slots[offsets[row] : offsets[row + 1]]:
            total += weights[slot]
        sums[row] = total
    return sums
