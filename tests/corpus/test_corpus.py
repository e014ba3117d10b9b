import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domainsim import DomainsimError, read_corpus
from domainsim.corpus.corpus import concatenate
from domainsim.corpus.store import load_corpus, save_corpus
from support.corpora import content, corpora, plain, tagged


@given(corpora(), st.data())
def test_take_equals_indexing_a_list(corpus, data):
    numbers = data.draw(st.lists(st.integers(0, corpus.n_sentences - 1), min_size=1))
    assert content(corpus.take(np.array(numbers))) == [content(corpus)[number] for number in numbers]


@given(corpora(), st.integers(1, 60))
def test_head_has_exactly_that_many_tokens(corpus, n):
    head = corpus.head(n)
    assert head.words.tolist() == corpus.words[:n].tolist()
    assert head.lengths.min() > 0
    assert head.lengths.sum() == head.n_tokens


@given(corpora(), corpora(words="fghij", tags="ZW"))
def test_concatenation_keeps_text_and_documents(first, second):
    both = concatenate([first, second], "both")
    assert content(both) == content(first) + content(second)
    assert both.document_ids.tolist() == [0] * first.n_sentences + [1] * second.n_sentences


@pytest.mark.parametrize("corpus", [tagged("Ça/X 語/Y", "\\/Z"), plain("no tags")])
def test_a_saved_corpus_loads_whole_and_saves_to_the_same_bytes(tmp_path, corpus):
    save_corpus(corpus, tmp_path / "first.npz")
    loaded = read_corpus(tmp_path / "first.npz")
    save_corpus(loaded, tmp_path / "second.npz")
    assert (content(loaded), loaded.documents) == (content(corpus), corpus.documents)
    assert (tmp_path / "first.npz").read_bytes() == (tmp_path / "second.npz").read_bytes()


def write_by_hand(path, version):
    header = {"format": "domainsim-corpus", "version": version, "name": "old", "notes": []}
    header |= {"vocabulary": ["cat", "the"], "tagset": ["D", "N"], "documents": [["text", "pets"]]}
    arrays = {"words": np.int32([1, 0]), "tags": np.uint8([0, 1]), "offsets": np.int64([0, 2])}
    np.savez(
        path,
        header=np.frombuffer(json.dumps(header).encode(), np.uint8),
        document_ids=np.int32([0]),
        **arrays,
    )


def test_format_1_opens(tmp_path):
    write_by_hand(tmp_path / "old.npz", 1)
    corpus = load_corpus(tmp_path / "old.npz")
    assert (content(corpus), corpus.domains) == ([(["the", "cat"], ["D", "N"])], ("pets",))


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    write_by_hand(tmp_path / "new.npz", 99)
    with pytest.raises(DomainsimError, match="Upgrade"):
        load_corpus(tmp_path / "new.npz")


@pytest.mark.parametrize("size", [0, 10, 300, -10])
def test_a_truncated_file_is_named(tmp_path, size):
    path = tmp_path / "cut.npz"
    save_corpus(tagged("a/X"), path)
    path.write_bytes(path.read_bytes()[:size])
    with pytest.raises(DomainsimError, match=r"cut\.npz: is damaged"):
        load_corpus(path)
