"""A corpus made of lists in a program."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from domainsim import Corpus, DomainsimError, read_corpus
from domainsim.digests import sources

WORDS = [["The", "fog"], ["Rain", "falls"]]
TAGS = [["DT", "NN"], ["NN", "VBZ"]]


@pytest.mark.parametrize(
    "container",
    [list, tuple, iter, np.array, lambda items: pd.Series(items, index=[7, 3])],
    ids=["list", "tuple", "iterator", "array", "series"],
)
def test_any_sequence_will_do(container):
    corpus = Corpus.from_sentences(container(WORDS), container(TAGS), container(["news", "chat"]))
    assert list(corpus.sentences()) == list(zip(WORDS, TAGS, strict=True))
    assert list(corpus.domain("chat").sentences()) == [(WORDS[1], TAGS[1])]


def test_sentences_with_one_document_name_and_domain_share_a_document():
    corpus = Corpus.from_sentences([["w"]] * 4, domains=list("xxxy"), documents=[1, 2, 1, 1])
    assert corpus.documents == (("1", "x"), ("2", "x"), ("1", "y"))
    assert corpus.document_ids.tolist() == [0, 1, 0, 2]
    assert Corpus.from_sentences(WORDS, domains="news", documents="a").documents == (("a", "news"),)
    assert Corpus.from_sentences(WORDS).document_ids.tolist() == [0, 1]


def test_tokens_are_normalised_as_in_a_file(tmp_path):
    words = ["cafe\u0301", " fog\n", "New\u00a0York", "a\ud800", 3, "nan"]
    (tmp_path / "a.jsonl").write_text(json.dumps({"tokens": words}))
    expected = [(["caf\u00e9", "fog", "New York", "a?", "3", "nan"], None)]
    assert list(Corpus.from_sentences([words]).sentences()) == expected
    assert list(read_corpus(tmp_path / "a.jsonl").sentences()) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sentences": "The fog"}, "sentences: is of type str"),
        ({"sentences": None}, "sentences: is missing"),
        ({"sentences": pd.DataFrame({"tokens": WORDS})}, "sentences: is of type DataFrame"),
        ({"sentences": []}, "sentences: is empty"),
        ({"sentences": [["a"], "The fog"]}, "sentences[1]: is a string"),
        ({"sentences": [["a"], []]}, "sentences[1]: is empty"),
        ({"sentences": [["a"], np.nan]}, "sentences[1]: is missing"),
        ({"sentences": [{"a", "b"}]}, "sentences[0]: is of type set"),
        ({"sentences": [["a", " "]]}, "sentences[0][1]: is empty"),
        ({"sentences": [[("a", "DT")]]}, "sentences[0][0]: is of type tuple"),
        ({"sentences": [[b"a"]]}, "sentences[0][0]: is of type bytes"),
        *[
            ({"sentences": [["a", missing]]}, "sentences[0][1]: is missing")
            for missing in (None, np.nan, np.float32("nan"), pd.NA, pd.NaT)
        ],
        ({"tags": TAGS[:1]}, "tags: has 1 list for 2 sentences"),
        ({"tags": [["DT", "NN"], ["NN"]]}, "sentences[1]: has 2 tokens but 1 tag"),
        ({"tags": [["DT", None], ["NN", "VBZ"]]}, "tags[0][1]: is missing"),
        ({"domains": ["news"]}, "domains: has 1 name for 2 sentences"),
        ({"domains": ["news", np.nan]}, "domains[1]: is missing"),
        ({"documents": ""}, "documents: is empty"),
    ],
)
def test_wrong_input_is_named(arguments, message):
    with pytest.raises(DomainsimError, match=re.escape(message)):
        Corpus.from_sentences(**{"sentences": WORDS, **arguments})


def test_editing_a_reader_does_not_change_the_digest_of_the_corpus_type():
    assert not [path for path in sources("domainsim.corpus.corpus") if path.parent.name in ("io", "formats")]
