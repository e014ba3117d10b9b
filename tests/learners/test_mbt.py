import numpy as np
import pytest

from domainsim import DomainsimError, make_tagger
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.learners.knn.settings import Mbt
from domainsim.learners.patterns import parse_pattern
from support.corpora import content, corpus_of, tagged, tags_of
from support.oracles import run_mbt

LONG = {"known_pattern": "dddddwfWwaaaaa", "unknown_pattern": "dddwFwaaachnpsss"}
VARIANTS = {
    "default": {},
    "long": LONG,
    "thresholds": {**LONG, "ambitag_percent": 20, "frequent_words": 7, "rare_count": 1},
    "no-thresholds": {**LONG, "ambitag_percent": 0, "frequent_words": 0, "rare_count": 0},
    "left-ambitags": {"known_pattern": "adWa", "unknown_pattern": "sspawdFcw"},
    "two-memories": {"known": {"algorithm": "ib1"}, "unknown": {"k": 3}},
    "two-trees": {"unknown": {"algorithm": "igtree"}},
}


def assert_agrees(folder, train, test, variant, differing=0):
    ours = tags_of(make_tagger("mbt", **variant).fit(train).predict(test))
    theirs = run_mbt(folder, train, test, Mbt(**variant))
    assert len(theirs) == test.n_tokens
    assert sum(one != other for one, other in zip(ours, theirs, strict=True)) <= differing


@pytest.mark.parametrize("name", VARIANTS)
def test_agrees_with_mbt(tmp_path, synthetic, name):
    assert_agrees(tmp_path, synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b"), VARIANTS[name])


def test_agrees_with_mbt_under_mvdm_but_for_rounding(tmp_path, synthetic):
    """mbt reloads its case base and sums in another order than timbl does, which can split a shell."""
    train, test = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b")
    variant = {"unknown": {"metric": "mvdm", "k": 5, "vote": "inverse-distance"}}
    assert_agrees(tmp_path, train, test, variant, differing=test.n_tokens // 1000)


@pytest.mark.parametrize("name", ["default", "long"])
def test_agrees_with_mbt_on_text_that_is_not_ascii(tmp_path, synthetic, name):
    table = str.maketrans({"a": "é", "B": "É", "o": "ж", "k": "語", "u": "-", "d": "=", "z": "🙂"})
    spellings = ["==" if word == "the" else word.translate(table) for word in synthetic.vocabulary]
    corpus = synthetic.with_vocabulary(Vocabulary(spellings), spellings)
    assert_agrees(tmp_path, corpus.domain("synthetic-c"), corpus.domain("synthetic-d"), VARIANTS[name])


@pytest.mark.parametrize("name", ["default", "long"])
@pytest.mark.parametrize("n_tokens", [1000, 12_000, pytest.param(500_000, marks=pytest.mark.slow)])
def test_agrees_with_mbt_on_brown(tmp_path, brown, n_tokens, name):
    shuffled = brown.take(np.random.default_rng(0).permutation(brown.n_sentences))
    test = shuffled.take(np.arange(brown.n_sentences - 1000, brown.n_sentences))
    assert_agrees(tmp_path, shuffled.head(n_tokens), test, VARIANTS[name])


@pytest.mark.parametrize(
    ("pattern", "features"),
    [
        ("ddfa", "d-2 d-1 a0 a1"),
        ("dFapsss", "p0 d-1 a1 s2 s1 s0"),
        ("dddddwfWwaaaaa", "w-1 w0 w1 d-5 d-4 d-3 d-2 d-1 a0 a1 a2 a3 a4 a5"),
        ("dddwFwaaachnpsss", "p0 w-1 w1 d-3 d-2 d-1 a1 a2 a3 s2 s1 s0 h0 c0 n0"),
        ("dWa", "w0 d-1 a1"),
    ],
)
def test_features_come_in_mbts_order(pattern, features):
    assert [f"{f.kind}{f.offset or f.byte}" for f in parse_pattern(pattern)] == features.split()


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [("ddx", "'x'"), ("dda", "one focus"), ("fF", "one focus"), ("fd", "right"), ("F", "no feature")],
)
def test_bad_patterns_are_refused(pattern, cause):
    with pytest.raises(DomainsimError, match=cause):
        make_tagger("mbt", known_pattern=pattern)


def test_a_corpus_without_rare_words_still_tags_unknown_ones():
    model = make_tagger("mbt").fit(tagged(*["the/D cat/N"] * 9))
    assert tags_of(model.predict(tagged("the/? hat/?"))) == ["D", "N"]


def test_answers_do_not_depend_on_a_shared_vocabulary(synthetic):
    train, test = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b")
    apart = make_tagger("mbt", **LONG).fit(corpus_of(content(train))).predict(corpus_of(content(test)))
    assert content(apart) == content(make_tagger("mbt", **LONG).fit(train).predict(test))
