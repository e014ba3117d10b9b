from collections import Counter

import numpy as np
import pytest

from domainsim import make_tagger
from domainsim.corpus.folds import cut_folds
from domainsim.learners.lexicon import count_lexicon
from domainsim.learners.svm.features import (
    KNOWN_TEMPLATES,
    UNKNOWN_TEMPLATES,
    Text,
    training_keys,
    word_table,
)
from support.corpora import content, tags_of


def plain_features(words, tags, i, classes):
    """M0's known-word features, written out."""

    def at(values, offset):
        return values[i + offset] if 0 <= i + offset < len(words) else None

    ahead = [classes[word] for word in words]
    grams = "-2|-1|0|1|2|-2 -1|-1 0|0 1|-1 1|1 2|-2 -1 0|-2 -1 1|-1 0 1|-1 1 2|0 1 2"
    features = [("bias",), *([("mark", words[-1])] if words[-1] in ".?!" else [])]
    features += [("word", g, *(at(words, int(o)) for o in g.split())) for g in grams.split("|")]
    for gram in ("-2", "-1", "-2 -1", "-1 1", "1 2", "-2 -1 1", "-1 1 2"):
        features.append(("tag", gram, *(at(tags if int(o) < 0 else ahead, int(o)) for o in gram.split())))
    for offset in (0, 1, 2):
        features += [
            ("class", offset, at(ahead, offset)),
            *(("may", offset, t) for t in at(ahead, offset) or ()),
        ]
    return features


def test_hashed_features_are_the_plain_ones_under_other_names(synthetic):
    corpus = synthetic.head(1500)
    classes = {}
    for word, tag in zip(corpus.vocabulary.decode(corpus.words), tags_of(corpus), strict=True):
        classes[word] = classes.get(word, frozenset()) | {tag}
    plain = [
        plain_features(words, tags, i, classes) for words, tags in content(corpus) for i in range(len(words))
    ]
    lexicon = count_lexicon(corpus.words, corpus.tags, len(corpus.vocabulary))
    table = word_table(corpus.vocabulary, np.arange(len(corpus.vocabulary)), lexicon)
    keys = training_keys(
        KNOWN_TEMPLATES, Text(corpus.words, corpus.offsets, table), corpus.tags, np.arange(1500)
    )

    def tokens_per_feature(rows):
        tokens = {}
        for token, features in enumerate(rows):
            for feature in filter(None, features):
                tokens[feature] = (*tokens.get(feature, ()), token)
        return Counter(tokens.values())

    assert tokens_per_feature(keys.tolist()) == tokens_per_feature(plain)


def test_decoding_picks_the_best_allowed_tag_given_its_own_earlier_ones(synthetic):
    model = make_tagger("svm").fit(synthetic.domain("synthetic-a"))
    out = model.predict(synthetic.domain("synthetic-b").head(600))
    lexicon = model._lexicon
    text = model._text(out, lexicon.word_counts > 0)
    for token, (word, tag) in enumerate(zip(out.words, out.tags, strict=True)):
        own = lexicon.tags[lexicon.words == word]
        templates, weights = (
            (KNOWN_TEMPLATES, model._known) if len(own) else (UNKNOWN_TEMPLATES, model._unknown)
        )
        scores = np.zeros(len(out.tagset))
        for key in training_keys(templates, text, out.tags, np.array([token]))[0]:
            for _, start, end in weights.slots[weights.slots[:, 0] == key] if key else ():
                scores[weights.tags[start:end]] += weights.weights[start:end]
        assert tag == max(own if len(own) else model._open_tags, key=scores.__getitem__)


@pytest.mark.parametrize("genre", ["news", "learned", "fiction"])
def test_beats_the_memory_based_tagger_which_beats_the_majority(brown, genre):
    folds = cut_folds(brown.domain(genre), 5, "document", seed=1)
    train, test = folds.training_set((genre, 0), "rest"), folds.test_set((genre, 0))
    majority, memory, svm = (make_tagger(name).fit(train).score(test) for name in ("majority", "mbt", "svm"))
    assert majority < memory < svm
