"""One greedy pass, left to right. A known word chooses among the tags that it had in training."""

import numpy as np
from scipy.special import expit

from domainsim.arrays import Flags, Floats, Ints, ranges
from domainsim.config.svm import Svm
from domainsim.corpus.corpus import Corpus
from domainsim.learners.lexicon import count_lexicon, look_up
from domainsim.learners.svm.features import (
    KNOWN_TEMPLATES,
    NO_KEY,
    UNKNOWN_TEMPLATES,
    Text,
    feature_key,
    training_keys,
    word_table,
)
from domainsim.learners.svm.weights import Weights, add_scores, train_weights
from domainsim.learners.tagger import Tagger, Tagging
from domainsim.runtime.compiled import kernel

_CHUNKS = 10
_SLOPE = 2.0
_UNSEEN_TAG = 0.25


class SvmTagger(Tagger):
    def __init__(self, settings: Svm) -> None:
        self.settings = settings

    def _fit(self, train: Corpus, tags: Ints) -> None:
        self._vocabulary = train.vocabulary
        lexicon = self._lexicon = count_lexicon(train.words, tags, len(train.vocabulary))
        sizes = np.diff(lexicon.starts)

        # A tag's known-word model learns only from the ambiguous words that can take it.
        tokens = np.flatnonzero(sizes[train.words] > 1)
        words = train.words[tokens]
        rows = np.repeat(np.arange(len(tokens)), sizes[words])
        possible = lexicon.tags[ranges(lexicon.starts[words], sizes[words])]
        examples = {int(tag): rows[possible == tag] for tag in np.unique(possible)}
        keys = training_keys(KNOWN_TEMPLATES, self._text(train, sizes > 0), tags, tokens)
        self._known = train_weights(keys, tags[tokens], examples, self.settings.known_c)

        # A word stands in for an unknown one if a lexicon built without its chunk would lack it.
        widespread = _in_several_chunks(train)
        if widespread[train.words].all():  # no word is rare, so all stand in
            widespread[:] = False
        tokens = np.flatnonzero(~widespread[train.words])
        self._open_tags = np.unique(tags[tokens]).astype(np.int64)
        examples = {int(tag): np.arange(len(tokens)) for tag in self._open_tags}
        keys = training_keys(UNKNOWN_TEMPLATES, self._text(train, widespread), tags, tokens)
        self._unknown = train_weights(keys, tags[tokens], examples, self.settings.unknown_c)

    def _tag(self, test: Corpus) -> Tagging:
        lexicon, ids = self._lexicon, self._vocabulary.encode(test.vocabulary)
        sizes = look_up(np.diff(lexicon.starts), ids, 0)
        # Each word's stretch of `choices`: its own tags, or for an unknown word the open ones at the end.
        choices = np.concatenate([lexicon.tags, self._open_tags])
        starts = np.where(sizes > 0, lexicon.starts[ids], len(lexicon.tags))
        ends = np.where(sizes > 0, starts + sizes, len(choices))
        models = (KNOWN_TEMPLATES, self._known), (UNKNOWN_TEMPLATES, self._unknown)
        tags, margins = _decode(self._text(test, sizes > 0), sizes > 0, choices, starts, ends, models)
        # The lead over the runner-up gives the confidence. A rare word may have a tag that training lacks.
        counts = np.where(sizes > 0, look_up(lexicon.word_counts, ids), np.inf)
        return tags, expit(_SLOPE * margins) * (1 - _UNSEEN_TAG / (counts + 1))[test.words]

    def _text(self, corpus: Corpus, is_known: Flags) -> Text:
        ids = np.where(is_known, self._vocabulary.encode(corpus.vocabulary), -1)
        return Text(corpus.words, corpus.offsets, word_table(corpus.vocabulary, ids, self._lexicon))


def _in_several_chunks(corpus: Corpus) -> Flags:
    chunks = np.repeat(np.arange(corpus.n_sentences) * _CHUNKS // corpus.n_sentences, corpus.lengths)
    seen = np.zeros((len(corpus.vocabulary), _CHUNKS), bool)
    seen[corpus.words, chunks] = True
    return seen.sum(axis=1) > 1


@kernel
def _decode(
    text: Text,
    is_known: Flags,
    choices: Ints,
    starts: Ints,
    ends: Ints,
    models: tuple[tuple[Ints, Weights], tuple[Ints, Weights]],
) -> tuple[Ints, Floats]:
    tags, margins = np.empty(len(text.words), np.int32), np.full(len(text.words), np.inf)
    scores = np.empty(choices.max() + 1)
    for sentence in range(len(text.offsets) - 1):
        start, end = text.offsets[sentence], text.offsets[sentence + 1]
        for token in range(start, end):
            word = text.words[token]
            best = choices[starts[word]]
            if ends[word] - starts[word] > 1:
                templates, weights = models[0] if is_known[word] else models[1]
                scores[:] = 0.0
                for number in range(len(templates)):
                    key = feature_key(templates, number, text, tags, start, end, token)
                    if key != NO_KEY:
                        add_scores(weights, key, scores)
                for choice in range(starts[word] + 1, ends[word]):
                    lead = scores[best] - scores[choices[choice]]
                    margins[token] = -lead if lead < 0 else min(margins[token], lead)
                    if lead < 0:
                        best = choices[choice]
            tags[token] = best
    return tags, margins
