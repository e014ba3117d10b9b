from collections import Counter
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given

from domainsim import DomainsimError, make_tagger
from domainsim.digests import sources
from domainsim.learners.registry import TAGGERS
from support.corpora import content, corpora, plain, tagged, tags_of
from support.tiny_models import tiny_model


@given(corpora(), corpora(words="efghij"))
def test_majority_equals_counting_by_hand(train, test):
    pairs = Counter(zip(train.vocabulary.decode(train.words), tags_of(train), strict=True))
    overall = Counter(tags_of(train))
    expected = [
        min(overall, key=lambda tag: (-pairs[word, tag], -overall[tag], tag))
        for word in test.vocabulary.decode(test.words)
    ]
    assert tags_of(make_tagger("majority").fit(train).predict(test)) == expected


@pytest.fixture(scope="module", params=TAGGERS)
def new_tagger(request, tmp_path_factory):
    if request.param == "encoder":
        return partial(make_tagger, "encoder", model=tiny_model(tmp_path_factory.mktemp("model")), layers=[0])
    return partial(make_tagger, request.param)


class TestEveryTagger:
    def test_never_sees_the_test_tags(self, new_tagger, synthetic):
        model, test = new_tagger().fit(synthetic.domain("synthetic-a")), synthetic.domain("synthetic-b")
        assert content(model.predict(replace(test, tags=test.tags[::-1]))) == content(model.predict(test))

    def test_forgets_an_earlier_corpus(self, new_tagger, synthetic):
        first, second = synthetic.domain("synthetic-a"), synthetic.domain("synthetic-b")
        assert new_tagger().fit(first).fit(second).score(first) == new_tagger().fit(second).score(first)

    def test_scores_in_percent_across_tag_sets(self, new_tagger):
        model = new_tagger().fit(tagged(*["a/X b/Y"] * 3))
        assert model.score(tagged("a/X b/Y", "a/X b/New")) == 75

    def test_learns_from_one_token(self, new_tagger):
        assert tags_of(new_tagger().fit(tagged("a/X")).predict(plain("a b"))) == ["X", "X"]

    def test_needs_tags_and_training(self, new_tagger):
        with pytest.raises(DomainsimError, match="has no tags"):
            new_tagger().fit(plain("a b"))
        with pytest.raises(DomainsimError, match="has no tags"):
            new_tagger().fit(tagged("a/X")).score(plain("a"))
        with pytest.raises(DomainsimError, match="not trained"):
            new_tagger().predict(plain("a"))


def test_misspelt_names_get_the_nearest():
    with pytest.raises(DomainsimError, match="Did you mean 'majority'"):
        make_tagger("majorty")
    with pytest.raises(DomainsimError, match="Did you mean 'known_pattern'"):
        make_tagger("mbt", knwon_pattern="dfa")


@pytest.mark.parametrize("name", [None, 3, ["mbt"]])
def test_a_name_must_be_a_string(name):
    with pytest.raises(DomainsimError, match=r"must be a string.*majority, mbt, svm"):
        make_tagger(name)


def test_a_tagger_without_settings_refuses_any():
    with pytest.raises(DomainsimError, match="known_pattern"):
        make_tagger("majority", known_pattern="dfa")


@pytest.mark.parametrize("method", ["fit", "predict", "predict_with_confidence", "score"])
@pytest.mark.parametrize("value", [None, "train.conllu", [["a", "b"]]])
def test_what_is_no_corpus_is_told_how_to_become_one(method, value):
    trained = make_tagger("majority").fit(tagged("a/X"))
    with pytest.raises(DomainsimError, match=r"Corpus\.from_sentences.*read_corpus"):
        getattr(trained, method)(value)


@pytest.mark.parametrize("name", TAGGERS)
def test_a_taggers_digest_covers_its_own_settings_and_no_others(name):
    covered = sources("domainsim.learners.registry", TAGGERS[name].code)
    is_covered = {other: sources(e.settings) <= covered for other, e in TAGGERS.items() if e.settings}
    assert is_covered == {other: other == name for other in is_covered}
