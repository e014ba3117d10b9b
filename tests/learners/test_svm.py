import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domainsim import Corpus, make_tagger
from domainsim.corpus.folds import cut_folds
from domainsim.learners.svm import decoding
from domainsim.learners.svm.index import build_index, values_of
from domainsim.learners.svm.solver import Examples, separate
from domainsim.learners.svm.spelling import ABSENT, spelling_table
from support.corpora import content, corpora
from support.plain_svm import PlainSvm, liblinear, spelling


@pytest.mark.parametrize("cost", [0.01, 0.1, 2.0])
@pytest.mark.parametrize("seed", range(3))
def test_the_solver_finds_what_liblinear_finds(seed, cost):
    random = np.random.default_rng(seed)
    matrix = random.random((400, 60)) < 0.15
    matrix[:, 0], matrix[:, 1] = False, True  # no feature has the number 0, and feature 1 is the bias
    positive = matrix @ random.normal(size=60) + random.normal(size=400) > 0
    examples = Examples.from_rows(matrix * np.arange(60), 60)

    ours = separate(examples, np.flatnonzero(positive), np.flatnonzero(~positive), cost)
    theirs = liblinear(cost).fit(matrix, positive).coef_[0]

    def objective(weights):
        margins = np.where(positive, 1, -1) * (matrix @ weights)
        return weights @ weights / 2 + cost * np.maximum(0, 1 - margins).sum()

    assert objective(ours) == pytest.approx(objective(theirs))
    assert ours == pytest.approx(theirs, abs=1e-9)
    assert np.array_equal(matrix @ ours > 1e-6, matrix @ theirs > 1e-6)


@given(st.lists(st.text("aAbÉéǅ1²٣.,-字😀\0\ud800", min_size=1, max_size=6), min_size=1, max_size=12))
def test_the_spelling_table_tells_apart_what_plain_spelling_does(words):
    table = spelling_table(tuple(words))
    for ours, plain in zip(table.T.tolist(), zip(*map(spelling, words), strict=True), strict=True):
        assert [value == ABSENT for value in ours] == [value is None for value in plain]
        assert len(set(ours)) == len(set(plain)) == len(set(zip(ours, plain, strict=True)))


def check_against_the_plain_tagger(train, test):
    """Each tag is the plain tagger's best, given the earlier ones, and has the same confidence."""
    plain = PlainSvm(content(train))
    predicted, confidences = make_tagger("svm").fit(train).predict_with_confidence(test)
    expected = []
    for words, tags in content(predicted):
        for i, word in enumerate(words):
            scores = plain.scores(words, tags, i)
            assert scores[tags[i]] == pytest.approx(max(scores.values()), abs=1e-5)
            expected.append(plain.confidence(word, scores))
    assert confidences == pytest.approx(expected, abs=1e-5)


def test_equals_the_plain_tagger_on_synthetic_text(synthetic):
    train, test = synthetic.domain("synthetic-a").head(1500), synthetic.domain("synthetic-b").head(600)
    check_against_the_plain_tagger(train, test)


@settings(max_examples=25)
@given(
    corpora(words="abC.?", tags="STUVWXYZ", max_sentences=14), corpora(words=["a", "C", "Cd", "1", ".", "!"])
)
def test_equals_the_plain_tagger_on_small_corpora_with_another_vocabulary(train, test):
    check_against_the_plain_tagger(train, test)


def test_equals_the_plain_tagger_when_words_have_more_tags_than_a_profile_lists():
    random = np.random.default_rng(1)
    words, tags = random.choice(list("abcd"), (60, 6)), random.choice(list("RSTUVWXYZ"), (60, 6))
    corpus = Corpus.from_sentences(words.tolist(), tags.tolist())
    check_against_the_plain_tagger(corpus.head(300), corpus)


@pytest.mark.parametrize(("block", "lanes"), [(1, 1), (50, 3), (10**6, 1000)])
def test_blocks_and_lanes_change_nothing(synthetic, monkeypatch, block, lanes):
    model, test = make_tagger("svm").fit(synthetic.domain("synthetic-a")), synthetic.domain("synthetic-b")
    usual, usual_confidences = model.predict_with_confidence(test)
    monkeypatch.setattr(decoding, "_BLOCK", block)
    monkeypatch.setattr(decoding, "_N_LANES", lanes)
    other, other_confidences = model.predict_with_confidence(test)
    assert np.array_equal(usual.tags, other.tags)
    assert np.array_equal(usual_confidences, other_confidences)


@pytest.mark.parametrize("size", [0, 1, 5, 3000])
def test_the_index_equals_a_dict(size):
    keys = np.random.default_rng(size).integers(-(2**63), 2**63, size + 500)
    stored = np.concatenate([keys[:size], keys[: size // 2]])  # some twice
    index = build_index(stored, np.arange(1, len(stored) + 1))
    expected = {key: value for value, key in enumerate(keys[:size].tolist(), 1)}
    assert values_of(index, keys).tolist() == [expected.get(key, 0) for key in keys.tolist()]


def test_a_job_does_not_pay_for_importing_scikit_learn():
    program = "import sys, domainsim.learners.svm.tagger; sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("genre", ["news", "learned", "fiction"])
def test_beats_the_memory_based_tagger_which_beats_the_majority(brown, genre):
    folds = cut_folds(brown.domain(genre), 5, "document", seed=1)
    train, test = folds.training_set((genre, 0), "rest"), folds.test_set((genre, 0))
    majority, memory, svm = (make_tagger(name).fit(train).score(test) for name in ("majority", "mbt", "svm"))
    assert majority < memory < svm
