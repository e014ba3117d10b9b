"""Small files as common tools write them, whose text is made up, and the real corpora."""

import json
from pathlib import Path

import nltk
import numpy as np
import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.corpus.sampling import domain_sizes
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.manifest import manifest
from support.corpora import shown
from support.licensed import put

INPUTS = Path(__file__).parent / "inputs"
FERRY = "The/DT ferry/NN"
#: A file and its flags; its numbers of tokens and sentences, how the text starts, and a part of a message.
EXAMPLES = {
    **dict.fromkeys(["lists.csv", "token-rows.csv", "conll2009.txt", "vertical.vrt"], ((18, 3), FERRY, "")),
    **dict.fromkeys(["treetagger.tt", "parseme.cupt --tag-column xpos"], ((18, 3), FERRY, "")),
    **dict.fromkeys(["parseme.cupt", "no-breaks.conll"], ((18, 3), "The/DET ferry/NOUN", "")),
    "hf-ner.jsonl --tag-column ner_tags": ((18, 3), "The/O ferry/O left/O Oslo/B-LOC", ""),
    "labelstudio.conll": ((18, 3), "The/O ferry/O left/O Oslo/B-LOC", ""),
    "prodigy.jsonl": ((18, 3), "The ferry", ""),
    "labelstudio.json --text-field data.text": ((18, 3), "The ferry", ""),
    "leipzig-sentences.txt --text-field 2": ((18, 3), "The ferry", ""),
    "quote-span.tsv": ((18, 3), '" The ferry', ""),
    "numpy-lists.csv": ((7, 2), "The ferry", ""),
    "hf-ud.jsonl --tag-column xpos": ((4, 1), "We/PRP ca/MD n't/RB ./.", ""),
    "spacy-v2.json": ((4, 1), "The/DT ferry/NN left/VBD ./.", ""),
    "spacy-v2.json --format jsonl": ((4, 1), FERRY, ""),
    "chunked.pos": ((10, 2), "The/DT fog/NN", ""),
    "part-minus-one.gold_conll": ((1, 1), "Hello/UH", ""),
    "nbsp-token.conll": ((17, 3), FERRY, "nbsp-token.conll, line 5"),
    "oneblank.conllu --tag-column xpos": ((5, 2), "Ja/ITJ -/_ gut/ADJD", "line 2: 1 blank tag"),
    "bnc2014.xml": ((2, 1), "I/PPIS1 agree/VV0", ""),
    "baby": ((2, 2), "Hello/ITJ Goodbye/ITJ", ""),
    "polish-cp1250.txt": ((10, 2), "Prom odpłynął dziś ", " in cp1250: 10 tokens, 2 sentences"),
    "chinese-gbk.pos": ((10, 2), "渡轮/n 今天/t ", " in gb18030: 10 tokens, 2 sentences"),
}


@pytest.mark.parametrize("line", EXAMPLES)
def test_the_command_reads_an_example(command, tmp_path, line):
    (name, *flags), (size, start, message) = line.split(), EXAMPLES[line]
    status, _, messages = command("convert", INPUTS / name, *flags, "--to", "mbt", "-o", tmp_path / "out")
    corpus = read_corpus(tmp_path / "out")
    assert (status, corpus.n_tokens, corpus.n_sentences) == (0, *size)
    assert " ".join(shown(corpus)).startswith(start)
    assert message in messages


@pytest.mark.parametrize(("name", "lengths"), [("tweets.txt", [4, 7, 5, 5]), ("hindi.txt", [5, 5, 4, 5, 5])])
def test_posts_and_hindi_are_cut_into_their_sentences(name, lengths):
    assert read_corpus(INPUTS / name).lengths.tolist() == lengths


@pytest.mark.parametrize(
    ("text", "n_tokens", "n_sentences"),
    [("I LOVE it", 3, 1), ("the NASA budget is big", 5, 1), ("က ခ။ ဂ င။", 6, 2), ("ក ខ។ គ ង។", 6, 2)],
)
def test_a_lone_line_is_text_in_any_script(tmp_path, text, n_tokens, n_sentences):
    corpus = read_corpus(put(tmp_path / "a.txt", f"{text}\n"))
    assert (corpus.n_tokens, corpus.n_sentences, corpus.tags) == (n_tokens, n_sentences, None)


@pytest.mark.parametrize(
    "text",
    [
        "book a ferry to [Oslo](city)\nis there fog near [Bergen](city) or not\n",
        "The ferry left .\nDT NN VBD .\nFog rolled over a grey sea .\nNN VBD IN DT JJ NN .\n",
    ],
)
def test_annotation_in_or_below_a_line_is_not_prose(tmp_path, text):
    with pytest.raises(DomainsimError, match="does not look like text"):
        read_corpus(put(tmp_path / "a.txt", text * 3))


@pytest.mark.parametrize("line", ["select --tokens 200", "sample --tokens 200", "split"])
def test_rows_with_a_translation_stay_whole(command, tmp_path, line):
    pool, target = INPUTS / "whole-rows" / "pool.jsonl", INPUTS / "whole-rows" / "target.txt"
    name, *flags = line.split()
    flags += ["--target", target] * (name == "select")
    assert command(name, pool, *flags, "-o", tmp_path / ("" if name == "split" else "out.jsonl"))[0] == 0
    written = {row for file in tmp_path.glob("*.jsonl") for row in file.read_text().splitlines()}
    assert set() < written <= set(pool.read_text().splitlines())


def test_chinese_goes_by_character(command):
    output = command("distance", INPUTS / "chinese.txt", INPUTS / "chinese-b.txt", "-m", "js", "--json")[1]
    assert 0 < json.loads(output)["distances"]["js"] < 0.1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("webanno.tsv", "WebAnno TSV"),
        ("pipes.iob", "does not look like text"),
        ("no-words.conllu", "the words are withheld"),
        ("negra.export", "NEGRA export"),
    ],
)
def test_what_is_not_read_gets_its_cause(command, name, cause):
    status, output, messages = command("stats", INPUTS / name)
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert cause in messages


def test_the_real_treebanks_have_their_known_sizes(mirror):
    sizes = {
        "genia_treebank_original.tar.gz": (486_631, 18_541),
        "genia-bracketed": (36_180, 1361),
        "sequoia": (70_545, 3099),
    }
    corpora = {name: read_corpus(mirror / name) for name in sizes}
    assert {name: (corpus.n_tokens, corpus.n_sentences) for name, corpus in corpora.items()} == sizes
    assert corpora["sequoia"].domains == ("Europar", "annodis", "emea", "frwiki")


def test_gum_has_the_leaves_that_nltk_finds(mirror):
    gum = extract(mirror / "gum", "gum", manifest()["gum"])
    trees = [nltk.Tree.fromstring(f"(ALL {path.read_text()})") for path in sorted(mirror.glob("gum/const/*"))]
    assert gum.tagset.decode(gum.tags) == [tag for tree in trees for _, tag in tree.pos()]
    assert domain_sizes(gum, "sentences") == {"learned": 3019, "news": 3430, "spoken": 5208}


@pytest.mark.parametrize(
    ("name", "n_tokens", "n_domains", "n_blank"),
    [("crossner", 204_558, 5, 0), ("btc", 150_388, 6, 7), ("wnut17", 101_857, 3, 0)],
)
def test_the_real_entity_corpora_have_their_known_sizes(mirror, name, n_tokens, n_domains, n_blank):
    corpus = read_corpus(mirror / "tasks" / f"{name}.tar.xz")
    assert (corpus.n_tokens + n_blank, len(corpus.domains)) == (n_tokens, n_domains)
    assert all(tag == "O" or tag[:2] in ("B-", "I-") for tag in set(corpus.tagset.decode(corpus.tags)))
    assert [note.partition(" whose")[0] for note in corpus.notes] == ["left out 7 tokens"] * bool(n_blank)


@pytest.mark.parametrize(
    ("name", "n_texts", "n_domains"),
    [("vader", 23_703, 4), ("uci-sentences", 3000, 3), ("cad-imdb", 4880, 2), ("poem-sentiment", 1101, 3)],
)
def test_the_real_text_collections_have_their_known_sizes(mirror, name, n_texts, n_domains):
    corpus = read_corpus(mirror / "tasks" / f"{name}.tar.xz", tokenizer="whitespace")  # which is quicker
    assert (len(np.unique(corpus.document_ids)), len(corpus.domains)) == (n_texts, n_domains)
    assert corpus.vocabulary.decode(np.bincount(corpus.words).argsort()[-3:]).count("the") == 1
