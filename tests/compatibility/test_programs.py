"""A program or a corpus file from commit 5bb786a keeps working. More names, flags and keys may be added."""

import json

import pytest

import domainsim
from compatibility import surface

RELEASED = json.loads((surface.RELEASED / "programs.json").read_text())


def test_the_released_names_are_still_public():
    assert set(RELEASED["names"]) <= set(domainsim.__all__)
    assert issubclass(domainsim.DomainsimError, ValueError)


def test_the_released_signatures_are_unchanged():
    assert surface.signatures() == RELEASED["signatures"]


@pytest.mark.parametrize("name", RELEASED["flags"])
def test_a_command_keeps_its_arguments_flags_and_defaults(name):
    assert set(RELEASED["flags"][name]) <= set(surface.flags()[name])


@pytest.mark.parametrize("line", RELEASED["json_keys"])
def test_a_command_keeps_its_json_keys(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    surface.write_inputs()
    assert set(RELEASED["json_keys"][line]) <= set(surface.json_keys(line))


def test_a_released_corpus_file_opens_whole():
    corpus = domainsim.read_corpus(surface.RELEASED / "corpus.npz")
    assert isinstance(corpus, domainsim.Corpus)
    assert (corpus.n_tokens, corpus.n_sentences, corpus.domains) == (11, 3, ("sea", "sky"))
    assert [(s.words, s.tags) for s in corpus.domain("sea").sentences()] == [
        (["The", "tide", "turned"], ["DT", "NN", "VBD"]),
        (["Gulls", "circled", "over", "the", "café"], ["NNS", "VBD", "IN", "DT", "NN"]),
    ]
    assert corpus.trees is not None


def test_a_released_program_gives_the_same_numbers():
    corpus = domainsim.read_corpus(path=surface.RELEASED / "corpus.npz")
    sea, sky = corpus.domain("sea"), corpus.domain(name="sky")
    # Of the sea's eight tokens the sky has only "The", unless case is ignored.
    assert domainsim.distance(test=sea, train=sky, measure="unknown-tokens") == 7 / 8
    assert domainsim.distance(sea, sky, "unknown-tokens", lowercase=True) == 6 / 8
    assert domainsim.make_tagger(name="majority").fit(corpus).score(sky) == 100
