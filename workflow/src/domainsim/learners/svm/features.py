"""M0's features. Each is a template and up to three values, hashed to one 64-bit key. There are three kinds.

Context features combine the words and tags in a window of five tokens.
Profile features say which tags the token and the next two can take. A word's profile is its ambiguity class
(the set of its tags in training) and its most frequent tags. Many words share one.
Spelling features are for unknown words only.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.lexicon import Lexicon, ambitags
from domainsim.learners.svm.spelling import ABSENT, spelling_table

#: In place of the key of a feature that a token does not have.
NO_KEY = 0
# The values for an unknown word and for a place outside the sentence. As indices, they give the last rows.
UNKNOWN, _OUTSIDE = -1, -2

# The places in a token's window, named by distance from the token (M for minus): five words, the two tags
# already given, the next two words' ambiguity classes, the sentence's final mark, a constant, and the
# profiles of the token and the next two.
_WORD_M2, _WORD_M1, _WORD_0, _WORD_1, _WORD_2, _TAG_M2, _TAG_M1, _CLASS_1, _CLASS_2, _MARK, _ZERO = range(11)
PROFILE_0 = _ZERO + 1
N_PROFILES = 3
WINDOW_SIZE = PROFILE_0 + N_PROFILES

#: The first template reads nothing, so every token has that feature: it is the bias.
_CONTEXTS = [
    (), (_MARK,),
    (_WORD_M2,), (_WORD_M1,), (_WORD_0,), (_WORD_1,), (_WORD_2,),
    (_WORD_M2, _WORD_M1), (_WORD_M1, _WORD_0), (_WORD_0, _WORD_1), (_WORD_M1, _WORD_1), (_WORD_1, _WORD_2),
    (_WORD_M2, _WORD_M1, _WORD_0), (_WORD_M2, _WORD_M1, _WORD_1), (_WORD_M1, _WORD_0, _WORD_1),
    (_WORD_M1, _WORD_1, _WORD_2), (_WORD_0, _WORD_1, _WORD_2),
    (_TAG_M2,), (_TAG_M1,), (_TAG_M2, _TAG_M1), (_TAG_M1, _CLASS_1), (_CLASS_1, _CLASS_2),
    (_TAG_M2, _TAG_M1, _CLASS_1), (_TAG_M1, _CLASS_1, _CLASS_2),
]  # fmt: skip
#: A row per context template: the three places in the window that it reads.
_TEMPLATES = np.array([(*places, _ZERO, _ZERO, _ZERO)[:3] for places in _CONTEXTS], np.uint8)
N_CONTEXTS = len(_TEMPLATES)
_MARK_TEMPLATE = _CONTEXTS.index((_MARK,))
# The other templates are numbered on from there.
_FIRST_CLASS = N_CONTEXTS
_FIRST_POSSIBLE_TAG = _FIRST_CLASS + N_PROFILES
_FIRST_SPELLING = _FIRST_POSSIBLE_TAG + N_PROFILES

#: A profile lists a word's possible tags up to this many, the most frequent first.
_MAX_POSSIBLE_TAGS = 6
_FINAL_MARKS = (".", "?", "!")
# A key is the sum of the template's number and the values, each times its own large odd number.
_TEMPLATE_FACTOR = 0x2545F4914F6CDD1D
_VALUE_FACTORS = 0x5851F42D4C957F2D, 0x3C6EF372FE94F82B, 0x6A09E667F3BCC909


class Profiles(NamedTuple):
    #: Per word of the lexicon, and then for `_OUTSIDE` and `UNKNOWN`: its ambiguity class and its profile.
    classes: Ints
    numbers: Ints
    #: Indexed by distance from the token and by profile: the keys of its features.
    keys: Ints


def find_profiles(lexicon: Lexicon) -> Profiles:
    classes = np.append(ambitags(lexicon, by_frequency=False), [_OUTSIDE, UNKNOWN])
    words = np.flatnonzero(lexicon.word_counts)
    entries = lexicon.starts[words, None] + np.arange(_MAX_POSSIBLE_TAGS)
    exists = entries < lexicon.starts[words + 1, None]
    possible_tags = np.where(exists, lexicon.tags.take(entries, mode="clip"), ABSENT)

    # With few tags the class tells them all. With more, a word gets a profile of its own.
    has_more = np.diff(lexicon.starts)[words] > _MAX_POSSIBLE_TAGS
    identities = np.where(has_more, -1 - words, classes[words])
    _, examples, word_profiles = np.unique(identities, return_index=True, return_inverse=True)
    numbers = np.full(len(classes), UNKNOWN)
    numbers[words] = word_profiles
    numbers[_OUTSIDE] = _OUTSIDE

    profile_classes = np.append(classes[words[examples]], [_OUTSIDE, UNKNOWN])
    profile_tags = np.vstack([possible_tags[examples], np.full((2, _MAX_POSSIBLE_TAGS), ABSENT)])
    distances = np.arange(N_PROFILES)[:, None, None]
    class_keys = _keys_of_values(_FIRST_CLASS + distances, profile_classes[:, None])
    tag_keys = _keys_of_values(_FIRST_POSSIBLE_TAG + distances, profile_tags)
    return Profiles(classes, numbers, np.concatenate([class_keys, tag_keys], axis=2))


def _keys_of_values(templates: Ints, values: Ints) -> Ints:
    """The keys of features with one value each."""
    keys = (templates + 1) * _TEMPLATE_FACTOR + values.astype(np.int64) * _VALUE_FACTORS[0]
    return np.where(values == ABSENT, NO_KEY, keys)


class Words(NamedTuple):
    """A row per word of a corpus's vocabulary."""

    #: With the columns below.
    table: Ints
    spellings: Ints


LEXICON_ID, _CLASS, _PROFILE, _FINAL_MARK = range(4)


def describe_words(vocabulary: Vocabulary, lexicon_ids: Ints, profiles: Profiles) -> Words:
    """Tabulate a vocabulary. `lexicon_ids` has each word's place in the lexicon, or `UNKNOWN`."""
    marks = np.full(len(vocabulary), ABSENT)
    for number, word in enumerate(vocabulary.encode(_FINAL_MARKS)):
        if word >= 0:
            marks[word] = number
    columns = [lexicon_ids, profiles.classes[lexicon_ids], profiles.numbers[lexicon_ids], marks]
    return Words(np.stack(columns, axis=1, dtype=np.int32), spelling_table(vocabulary.strings))


class Text(NamedTuple):
    """Some sentences as the kernels see them, with each token's row of the `Words` at hand."""

    offsets: Ints
    table: Ints
    #: A row per unknown token. For those tokens, `spelling_rows` says which.
    spellings: Ints
    spelling_rows: Ints


def describe_text(tokens: Ints, offsets: Ints, words: Words) -> Text:
    table = words.table.take(tokens, axis=0)
    unknown = np.flatnonzero(table[:, LEXICON_ID] == UNKNOWN)
    spelling_rows = np.zeros(len(tokens), np.int32)
    spelling_rows[unknown] = np.arange(len(unknown))
    return Text(offsets, table, words.spellings.take(tokens[unknown], axis=0), spelling_rows)


@inline
def fill_window(text: Text, tags: Ints, start: int, end: int, token: int, window: Ints) -> None:
    """Write the values around a token, whose sentence runs from `start` up to `end`, into `window`."""
    for place in range(WINDOW_SIZE):
        window[place] = _OUTSIDE
    table = text.table
    if token - 2 >= start:
        window[_WORD_M2] = table[token - 2, LEXICON_ID]
        window[_TAG_M2] = tags[token - 2]
    if token - 1 >= start:
        window[_WORD_M1] = table[token - 1, LEXICON_ID]
        window[_TAG_M1] = tags[token - 1]
    window[_WORD_0] = table[token, LEXICON_ID]
    window[PROFILE_0] = table[token, _PROFILE]
    if token + 1 < end:
        window[_WORD_1] = table[token + 1, LEXICON_ID]
        window[_CLASS_1] = table[token + 1, _CLASS]
        window[PROFILE_0 + 1] = table[token + 1, _PROFILE]
    if token + 2 < end:
        window[_WORD_2] = table[token + 2, LEXICON_ID]
        window[_CLASS_2] = table[token + 2, _CLASS]
        window[PROFILE_0 + 2] = table[token + 2, _PROFILE]
    window[_MARK] = table[end - 1, _FINAL_MARK]
    window[_ZERO] = 0


@inline
def context_key(template: int, window: Ints) -> int:
    key = (template + 1) * _TEMPLATE_FACTOR
    key += window[_TEMPLATES[template, 0]] * _VALUE_FACTORS[0]
    key += window[_TEMPLATES[template, 1]] * _VALUE_FACTORS[1]
    return key + window[_TEMPLATES[template, 2]] * _VALUE_FACTORS[2]


@inline
def spelling_key(text: Text, token: int, column: int) -> int:
    value = text.spellings[text.spelling_rows[token], column]
    key = (_FIRST_SPELLING + column + 1) * _TEMPLATE_FACTOR + value * _VALUE_FACTORS[0]
    return NO_KEY if value == ABSENT else key


def training_keys(text: Text, tags: Ints, tokens: Ints, profiles: Profiles, with_spelling: bool) -> Ints:
    """A row for each of these tokens, with the keys of all its features. Spelling needs unknown tokens."""
    sentences = np.searchsorted(text.offsets, tokens, side="right") - 1
    n_spellings = text.spellings.shape[1] if with_spelling else 0
    keys = np.empty((len(tokens), N_CONTEXTS + profiles.keys[:, 0].size + n_spellings), np.int64)
    window = np.empty(WINDOW_SIZE, np.int64)
    _fill_keys(text, tags, tokens, sentences, profiles.keys, n_spellings, window, keys)
    return keys


@kernel
def _fill_keys(
    text: Text,
    tags: Ints,
    tokens: Ints,
    sentences: Ints,
    profile_keys: Ints,
    n_spellings: int,
    window: Ints,
    keys: Ints,
) -> None:
    for row in range(len(tokens)):
        token, sentence = tokens[row], sentences[row]
        fill_window(text, tags, text.offsets[sentence], text.offsets[sentence + 1], token, window)
        for template in range(N_CONTEXTS):
            keys[row, template] = context_key(template, window)
        if window[_MARK] == ABSENT:  # so no model has a weight for that key
            keys[row, _MARK_TEMPLATE] = NO_KEY
        filled = N_CONTEXTS
        for distance in range(N_PROFILES):
            for column in range(profile_keys.shape[2]):
                keys[row, filled] = profile_keys[distance, window[PROFILE_0 + distance], column]
                filled += 1
        for column in range(n_spellings):
            keys[row, filled + column] = spelling_key(text, token, column)
