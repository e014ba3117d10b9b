"""One greedy pass over each sentence, left to right.

A token's tag depends on the tags before it, and the known-word model is too large for the processor's cache,
so tagging one token at a time would mostly wait for memory. Instead the text is cut into lanes of whole
sentences. Each round takes the next ambiguous known word of every lane, and looks up all their features
together. The tags do not depend on the lanes.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.lexicon import Lexicon
from domainsim.learners.svm.features import (
    LEXICON_ID,
    N_CONTEXTS,
    N_PROFILES,
    PROFILE_0,
    UNKNOWN,
    WINDOW_SIZE,
    Text,
    Words,
    context_key,
    describe_text,
    fill_window,
    spelling_key,
)
from domainsim.learners.svm.index import find_values
from domainsim.learners.svm.models import DenseModel, PackedModel, weight_in
from domainsim.learners.svm.training import Scores

_N_LANES = 64
#: About how many tokens are described and tagged at a time.
_BLOCK = 16_384
# A lane's columns: its next token, that token's sentence, and the token at which the lane ends.
_TOKEN, _SENTENCE, _END = range(3)
# The lead over the runner-up gives the confidence, through a logistic curve with this slope.
_SLOPE = 2.0
# A word seen n times has a tag that training lacks with about this chance, divided by n + 1.
_UNSEEN_TAG = 0.25
#: How many dense rows are added in one sweep over the scores.
_ROWS_AT_ONCE = 4


class Model(NamedTuple):
    lexicon: Lexicon
    #: Its columns are the tags.
    known: PackedModel
    #: Its columns are `open_tags`, the tags that an unknown word can get.
    unknown: DenseModel
    open_tags: Ints


class _Output(NamedTuple):
    tags: Ints
    confidences: Floats


class _Batch(NamedTuple):
    """Working space for a round. A case is one of its tokens, and a choice is a tag that a case can take."""

    #: Per case.
    tokens: Ints
    windows: Ints
    #: Per choice.
    cases: Ints
    tags: Ints
    scores: Scores
    #: Per template and case.
    keys: Ints
    row_starts: Ints
    work: Ints
    #: Per choice, for one template.
    cells: Ints


class _Unknown(NamedTuple):
    """Working space for one unknown word."""

    window: Ints
    keys: Ints
    work: Ints
    row_starts: Ints
    scores: Scores


def decode(model: Model, corpus: Corpus, words: Words) -> tuple[Ints, Floats]:
    """Per token, its tag and the confidence in it."""
    tags, confidences = np.empty(corpus.n_tokens, np.int32), np.empty(corpus.n_tokens)
    batch, unknown = _working_space(model, words)
    borders = np.searchsorted(corpus.offsets, [*range(0, corpus.n_tokens, _BLOCK), corpus.n_tokens])
    for first, last in pairwise(np.unique(borders)):
        offsets = corpus.offsets[first : last + 1]
        block = slice(offsets[0], offsets[-1])
        text = describe_text(corpus.words[block], offsets - offsets[0], words)
        _decode(
            model, text, _cut_lanes(text.offsets), batch, unknown, _Output(tags[block], confidences[block])
        )
    return tags, confidences


def _cut_lanes(offsets: Ints) -> Ints:
    borders = np.searchsorted(offsets, np.arange(_N_LANES + 1) * offsets[-1] // _N_LANES)
    return np.column_stack([offsets[borders[:-1]], borders[:-1], offsets[borders[1:]]])


def _working_space(model: Model, words: Words) -> tuple[_Batch, _Unknown]:
    max_choices = _N_LANES * np.diff(model.lexicon.starts).max()
    batch = _Batch(
        tokens=np.empty(_N_LANES, np.int64),
        windows=np.empty((_N_LANES, WINDOW_SIZE), np.int64),
        cases=np.empty(max_choices, np.uint32),
        tags=np.empty(max_choices, np.int32),
        scores=np.empty(max_choices, np.float32),
        keys=np.empty(N_CONTEXTS * _N_LANES, np.int64),
        row_starts=np.empty(N_CONTEXTS * _N_LANES, np.uint32),
        work=np.empty(N_CONTEXTS * _N_LANES, np.uint64),
        cells=np.empty(max_choices, np.int64),
    )
    n_features = N_CONTEXTS + words.spellings.shape[1]
    unknown = _Unknown(
        window=np.empty(WINDOW_SIZE, np.int64),
        keys=np.empty(n_features, np.int64),
        work=np.empty(n_features, np.uint64),
        row_starts=np.empty(n_features + _ROWS_AT_ONCE, np.uint32),
        scores=np.empty(model.unknown.profile_scores.shape[2], np.float32),
    )
    return batch, unknown


@kernel
def _decode(model: Model, text: Text, lanes: Ints, batch: _Batch, unknown: _Unknown, output: _Output) -> None:
    while True:
        n_cases = _advance(model, text, lanes, batch, unknown, output)
        if n_cases == 0:
            return
        n_choices = _list_choices(model, text, batch, n_cases)
        _score_choices(model.known, batch, n_cases, n_choices)
        _tag_cases(model.lexicon, text, batch, n_cases, output)


@inline
def _advance(model: Model, text: Text, lanes: Ints, batch: _Batch, unknown: _Unknown, output: _Output) -> int:
    """Tag each lane up to its next ambiguous known word, and make that a case. Returns how many."""
    lexicon = model.lexicon
    n_cases = 0
    for lane in range(len(lanes)):
        while lanes[lane, _TOKEN] < lanes[lane, _END]:
            token, sentence = lanes[lane, _TOKEN], lanes[lane, _SENTENCE]
            start, end = text.offsets[sentence], text.offsets[sentence + 1]
            lanes[lane, _TOKEN] += 1
            lanes[lane, _SENTENCE] += token + 1 == end

            word = text.table[token, LEXICON_ID]
            if word == UNKNOWN:
                fill_window(text, output.tags, start, end, token, unknown.window)
                _score_unknown(model.unknown, text, token, unknown)
                best, output.confidences[token] = _choose(unknown.scores, 0, len(model.open_tags))
                output.tags[token] = model.open_tags[best]
            elif lexicon.starts[word + 1] - lexicon.starts[word] == 1:
                output.tags[token] = lexicon.tags[lexicon.starts[word]]
                output.confidences[token] = _coverage(lexicon, word)
            else:
                fill_window(text, output.tags, start, end, token, batch.windows[n_cases])
                batch.tokens[n_cases] = token
                n_cases += 1
                break
    return n_cases


@inline
def _list_choices(model: Model, text: Text, batch: _Batch, n_cases: int) -> int:
    """List every tag that each case can take, and return the number of these choices."""
    n_choices = 0
    for case in range(n_cases):
        word = text.table[batch.tokens[case], LEXICON_ID]
        for entry in range(model.lexicon.starts[word], model.lexicon.starts[word + 1]):
            batch.cases[n_choices] = case
            batch.tags[n_choices] = model.lexicon.tags[entry]
            n_choices += 1
    return n_choices


@inline
def _score_choices(model: PackedModel, batch: _Batch, n_cases: int, n_choices: int) -> None:
    for template in range(N_CONTEXTS):
        keys = batch.keys[template * n_cases :]
        for case in range(n_cases):
            keys[case] = context_key(template, batch.windows[case])
    find_values(model.row_index, batch.keys[: N_CONTEXTS * n_cases], batch.work, batch.row_starts)

    for choice in range(n_choices):
        batch.scores[choice] = 0
        for distance in range(N_PROFILES):
            profile = batch.windows[batch.cases[choice], PROFILE_0 + distance]
            batch.scores[choice] += model.profile_scores[distance, profile, batch.tags[choice]]
    for template in range(N_CONTEXTS):
        row_starts = batch.row_starts[template * n_cases :]
        # As in `find_values`, the reads that may miss the cache have a short loop of their own.
        for choice in range(n_choices):
            batch.cells[choice] = row_starts[batch.cases[choice]] + batch.tags[choice]
        for choice in range(n_choices):
            batch.cells[choice] = model.cells[np.uint64(batch.cells[choice])]
        for choice in range(n_choices):
            batch.scores[choice] += weight_in(batch.cells[choice], batch.tags[choice])


@inline
def _tag_cases(lexicon: Lexicon, text: Text, batch: _Batch, n_cases: int, output: _Output) -> None:
    first = 0
    for case in range(n_cases):
        token = batch.tokens[case]
        word = text.table[token, LEXICON_ID]
        last = first + lexicon.starts[word + 1] - lexicon.starts[word]
        best, confidence = _choose(batch.scores, first, last)
        output.tags[token] = batch.tags[best]
        output.confidences[token] = confidence * _coverage(lexicon, word)
        first = last


@inline
def _score_unknown(model: DenseModel, text: Text, token: int, space: _Unknown) -> None:
    """Score every open tag."""
    rows, scores = space.row_starts, space.scores
    for template in range(N_CONTEXTS):
        space.keys[template] = context_key(template, space.window)
    for column in range(text.spellings.shape[1]):
        space.keys[N_CONTEXTS + column] = spelling_key(text, token, column)
    find_values(model.row_index, space.keys, space.work, rows)

    # Drop the empty rows, but for a few that fill the last sweep.
    n_rows = 0
    for feature in range(len(space.keys)):
        row_start = rows[feature]
        rows[n_rows] = row_start
        n_rows += row_start != 0
    for spare in range(_ROWS_AT_ONCE):
        rows[n_rows + spare] = 0

    own = model.profile_scores[0, space.window[PROFILE_0]]
    following = model.profile_scores[1, space.window[PROFILE_0 + 1]]
    last = model.profile_scores[2, space.window[PROFILE_0 + 2]]
    for column in range(len(scores)):
        scores[column] = own[column] + following[column] + last[column]
    for row in range(0, n_rows, _ROWS_AT_ONCE):
        first, second = model.weights[rows[row] :], model.weights[rows[row + 1] :]
        third, fourth = model.weights[rows[row + 2] :], model.weights[rows[row + 3] :]
        for column in range(len(scores)):
            scores[column] += (first[column] + second[column]) + (third[column] + fourth[column])


@inline
def _choose(scores: Scores, start: int, end: int) -> tuple[int, float]:
    """The place of the highest score in a stretch (the earliest, in a tie), and the confidence in it."""
    best, highest, runner_up = start, scores[start], np.float32(-np.inf)
    for place in range(start + 1, end):
        score = scores[np.uint64(place)]
        if score > runner_up:
            runner_up = min(highest, score)
            if score > highest:
                best, highest = place, score
    return best, 1 / (1 + np.exp(_SLOPE * (runner_up - highest)))


@inline
def _coverage(lexicon: Lexicon, word: int) -> float:
    """The chance that a known word's right tag is among those that it had in training."""
    return 1 - _UNSEEN_TAG / (lexicon.word_counts[word] + 1)
