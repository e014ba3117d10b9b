"""Text that a folder holds twice."""

import shutil

import pytest

from domainsim import read_corpus
from support.corpora import content
from support.licensed import put
from support.samples import SAMPLES, expected


@pytest.mark.parametrize("packing", [None, "zip"])
def test_a_clone_of_a_treebank_is_counted_once(tmp_path, packing):
    clone = tmp_path / "UD_Toy"
    for name in ("xx_toy-ud-test.conllu", "not-to-release/sources/a.conllu", "not-to-release/all.conllu"):
        put(clone / name, SAMPLES["conllu"])
    put(clone / "eval.log", "Size 0.5\nSplit 0.3\n\nTags 0.8\nGenres 0.1\n")
    put(clone / "stats.xml", "<?xml version='1.0'?><treebank/>")
    corpus = read_corpus(shutil.make_archive(clone, packing, tmp_path, clone.name) if packing else clone)
    assert content(corpus) == expected("conllu")
    assert any("2 files under not-to-release/" in note for note in corpus.notes)
    assert content(read_corpus(clone / "not-to-release/sources")) == expected("conllu")


def lines(numbers):
    return "".join(f"ferry/NN {number}/CD left/VBD\n" for number in numbers)


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"a.pos": lines(range(5)), "backup/a.pos": lines(range(5))}, "15 tokens in 1 file"),
        ({"all.pos": lines(range(9)), "dev.pos": lines([7, 8]), "train.pos": lines(range(7))}, "in 2 files"),
        ({"a.conllu": SAMPLES["conllu"], "a.mbt": SAMPLES["mbt"]}, "a.mbt repeats a.conllu"),
    ],
)
def test_the_same_text_twice_is_warned_of(tmp_path, caplog, files, warning):
    for name, text in files.items():
        put(tmp_path / name, text)
    read_corpus(tmp_path)
    assert warning in caplog.text


def test_a_few_shared_sentences_are_no_repeat(tmp_path, caplog):
    put(tmp_path / "a.pos", lines([*range(10), *range(10)]))
    put(tmp_path / "b.pos", lines(range(7, 20)))
    read_corpus(tmp_path)
    assert not caplog.records
