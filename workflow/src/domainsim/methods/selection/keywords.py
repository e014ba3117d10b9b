"""Score a row by the target's keywords: the words, and pairs of words, that it has more often than the pool.

A feature is a token or two neighbouring tokens. Say that the target has one t times, and would have it e
times if its features had the pool's proportions. Then

    weight = (t + 0.2) / (e + 0.2) − 1
    score  = the sum over the row's distinct features / (its tokens + the pool's mean tokens in a row)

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
from domainsim.methods.selection.hashing import BASE, STOP, Tokens, spellings, tokenise

SMOOTHING = 0.2
#: Unrelated texts seldom share a sentence of this length, unless it is a formula that the target repeats.
TELLING_TOKENS = 10
#: The table has this many slots for each token of the target, within these limits.
_SLOTS_PER_TOKEN, _MIN_SLOTS, _MAX_SLOTS = 16, 2**18, 2**22
_PAIR, _SENTENCE = 0x1F123BB5159A55E5, 0x3C6EF372FE94F82B  # arbitrary odd numbers


class Matches(NamedTuple):
    """What some rows have of the target."""

    #: Row i has the features `slots[offsets[i] : offsets[i + 1]]`.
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

    #: For each slot: 32 bits of its hash, or 0 if it is free, and how often the target has its feature.
    keys: Ints
    counts: Ints
    n_tokens: int
    lowercase: bool

    @classmethod
    def of(cls, texts: Any, lowercase: bool) -> Self:
        """Learn the features of an Arrow array of texts: all, or the first million different ones."""
        tokens = tokenise(texts, lowercase)
        n_tokens = len(tokens.hashes)
        n_slots = min(max(2 ** (_SLOTS_PER_TOKEN * n_tokens).bit_length(), _MIN_SLOTS), _MAX_SLOTS)
        keys = np.zeros(n_slots, np.int32)
        _enter(*_features(*tokens)[:2], keys)
        slots = _matches(tokens, keys, distinct=False).slots
        return cls(keys, np.bincount(slots, minlength=n_slots), n_tokens, lowercase)

    def match(self, texts: Any, distinct: bool = True) -> Matches:
        """With `distinct`, a feature is listed once for a row, however often the row has it."""
        return _matches(tokenise(texts, self.lowercase), self.keys, distinct)

    def slots_of(self, words: Sequence[str]) -> Ints:
        matches = self.match(string_array(words))
        return matches.slots[matches.offsets[:-1]]

    def digest(self) -> str:
        return hashlib.sha256(
            self.keys.tobytes() + self.counts.tobytes() + bytes([self.lowercase])
        ).hexdigest()


class Counts:
    """How often each feature occurs. Whole numbers add up alike however the rows are shared out."""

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
        """Return the weights of the words that the target has at least twice as often as the pool."""
        words = list(dict.fromkeys(word for text in target for word in spellings(text)))
        slots, firsts = np.unique(self.keywords.slots_of(words), return_index=True)
        weights = dict(sorted(zip(firsts.tolist(), self.weights[slots].tolist(), strict=True)))
        return {words[place]: round(weight, 3) for place, weight in weights.items() if weight >= 1}


def strongest_words(
    weights: Mapping[str, float], keywords: Keywords, chosen: Counts, limit: int
) -> list[tuple[str, float, int]]:
    """Return the words that add most to the chosen rows' scores, with their weights and numbers of rows."""
    n_rows = chosen.features[keywords.slots_of(list(weights))].tolist()
    found = [(word, weight, n) for (word, weight), n in zip(weights.items(), n_rows, strict=True) if n]
    return sorted(found, key=lambda entry: -entry[1] * entry[2])[:limit]


def _matches(tokens: Tokens, keys: Ints, distinct: bool) -> Matches:
    features, sentences, ends = _features(*tokens)
    slots, offsets = _slots(features, tokens.offsets, keys, distinct)
    return Matches(slots, offsets, np.diff(tokens.offsets), *_rows(sentences, ends, tokens.offsets, keys))


@kernel
def _features(hashes: Ints, kinds: Ints, bounds: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the hashes of the features and of the sentences, and the token before which each sentence ends.

    Token i is feature 2i + 1. Its pair with the token before it, which a row's first lacks, is feature 2i.
    """
    features = np.empty(2 * len(hashes), np.int64)
    sentences, ends = np.empty(len(hashes) + 1, np.int64), np.empty(len(hashes) + 1, np.int64)
    n_sentences = np.uint64(0)
    for row in range(len(bounds) - 1):
        previous = sentence = 0
        for token in range(bounds[row], bounds[row + 1]):
            word = _mixed(hashes[np.uint64(token)])
            features[np.uint64(2 * token)] = previous * _PAIR + word
            features[np.uint64(2 * token + 1)] = previous = word
            sentence = (sentence + word) * _SENTENCE
            sentences[n_sentences], ends[n_sentences] = sentence, token + 1
            is_end: Any = np.int64((kinds[np.uint64(token)] == STOP) | (token + 1 == bounds[row + 1]))
            n_sentences += np.uint64(is_end)
            sentence &= is_end - 1
    return features, sentences[: np.int64(n_sentences)], ends[: np.int64(n_sentences)]


@kernel
def _enter(features: Ints, sentences: Ints, keys: Ints) -> None:
    """Fill up to a quarter of the table with the first features, and another with the first sentences."""
    room = len(keys) // 4
    for feature in features:
        slot = _slot_of(feature, keys)
        if room and not keys[slot]:
            keys[slot], room = _key_of(feature), room - 1
    for sentence in sentences[: len(keys) // 4]:
        entry = _repeated(sentence) if keys[_slot_of(sentence, keys)] else sentence
        keys[_slot_of(entry, keys)] = _key_of(entry)


@kernel
def _slots(features: Ints, bounds: Ints, keys: Ints, distinct: bool) -> tuple[Ints, Ints]:
    # The look-ups have a loop to themselves, in which a processor can wait for many of them at once.
    slots = np.empty(len(features), np.uint32)
    for place in range(len(features)):
        slots[place] = _slot_of(features[place], keys)
    offsets = np.zeros(len(bounds), np.int64)
    is_seen = np.zeros(len(keys), np.uint8)
    n_kept = np.uint64(0)
    for row in range(len(bounds) - 1):
        for place in range(2 * bounds[row] + 1, 2 * bounds[row + 1]):
            slots[n_kept] = slot = slots[np.uint64(place)]
            n_kept += np.uint64(1 - is_seen[slot])
            is_seen[slot] = distinct
        offsets[row + 1] = n_kept
        for place in range(offsets[row], offsets[row + 1]):
            is_seen[slots[np.uint64(place)]] = 0
    return slots[: offsets[-1]], offsets


@kernel
def _rows(sentences: Ints, ends: Ints, bounds: Ints, keys: Ints) -> tuple[Ints, Ints]:
    """Return the `fingerprints` and `shared` of `Matches`."""
    fingerprints, shared = np.zeros(len(bounds) - 1, np.int64), np.zeros(len(bounds) - 1, np.int64)
    row = start = 0
    for place, sentence in enumerate(sentences):
        while bounds[row + 1] < ends[place]:
            row += 1
        fingerprints[row] = _mixed(fingerprints[row] + sentence)
        length, start, whole = ends[place] - start, ends[place], bounds[row + 1] - bounds[row]
        if keys[_slot_of(sentence, keys)]:
            is_telling = length >= TELLING_TOKENS and not keys[_slot_of(_repeated(sentence), keys)]
            shared[row] = whole if is_telling else min(shared[row] + length, whole)
    return fingerprints, shared


@inline
def _repeated(sentence: int) -> int:
    """Return the entry that says that the target has a sentence more than once."""
    return sentence + _PAIR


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
