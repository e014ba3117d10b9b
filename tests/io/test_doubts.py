"""The summary line, and the warnings of a read that makes no sense."""

import logging
import random

import pytest

import domainsim as ds
from domainsim.io.doubts import doubts_about
from support.licensed import put
from support.samples import SAMPLES

WORDS = ["the", "crew", "blamed", "the", "thick", "fog", "and", "then", "sold", "us", "new", "tickets"]
MANY = [f"w{number}" for number in range(600)]


def doubts(sentences, tags=None):
    return list(doubts_about(ds.Corpus.from_sentences(sentences, tags)))


@pytest.mark.parametrize(
    ("sentences", "tags", "warning"),
    [
        ([WORDS], [["O"] * 12], "one tag only, 'O'"),
        ([WORDS], [[word.removesuffix("ed") for word in WORDS]], "nearly as many tags as words"),
        ([MANY[:40]], [[str(number) for number in range(40)]], "nearly as many tags as words"),
        ([MANY], None, "no sentence breaks"),
        ([[*WORDS, "."] * 3], None, "no sentence breaks"),
        ([[*WORDS, "."] * 6] * 3, None, "too few sentence breaks"),
        ([MANY, WORDS], None, "too few sentence breaks"),
        ([["<p>", *WORDS, "</p>"]] * 2, None, "look like markup"),
        ([[*WORDS, "<", "br", "/", ">"]] * 2, None, "look like markup"),
        ([[r"\pard\plain", *WORDS, r"\par"]] * 2, None, "look like markup"),
        ([["1", "0", "obj", "/Type", "/Font", "endobj"]] * 2, None, "look like markup"),
        ([["\x1b[32mok\x1b[0m", *WORDS]] * 4, None, "look like markup"),
        ([["['The',", "'old',", "'thick',", "'fog']"]], None, "look like markup"),
    ],
)
def test_what_makes_no_sense_gets_one_warning(sentences, tags, warning):
    (doubt,) = doubts(sentences, tags)
    assert warning in doubt


@pytest.mark.parametrize(
    "text",
    [
        "the <unk> blamed the <unk> for <unk> and <unk>",
        "> > > > see you at the pier",
        "wow ! ! ! no way ? ? ?",
        "see https://example.org/a/very/long/address/that/goes/on/and/on/without/any/space",
    ],
)
def test_unusual_but_sound_text_gets_none(text):
    assert doubts([text.split()]) == []


@pytest.mark.parametrize("name", ["brown.zip", "masc_tagged.zip", "gum/const", "sequoia", "genia-bracketed"])
def test_real_corpora_and_their_small_samples_get_none(mirror, caplog, name):
    corpus = ds.read_corpus(mirror / name)
    assert [message for message in caplog.messages if "left out" not in message] == []
    sentences = list(corpus.sentences())
    rng = random.Random(1)
    for size in [3, 10, 30, 100] * 5:
        assert doubts(*zip(*rng.sample(sentences, size), strict=True)) == []


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sound_file_gets_one_line(command, tmp_path, name):
    status, _, messages = command(
        "stats", put(tmp_path / "a", SAMPLES[name].replace("Go\nthere!", "Go there!"))
    )
    assert (status, messages.count("\n")) == (0, 1)
    assert " in utf-8: 7 tokens, 2 sentences, " in messages


def test_the_summary_has_the_format_columns_encoding_counts_and_what_was_left_out(tmp_path, caplog):
    put(tmp_path / "a.conll", SAMPLES["columns"].encode("utf-16"))
    put(tmp_path / "logo.png", b"\0\1")
    ds.read_corpus(tmp_path)
    assert "read as" not in caplog.text
    with caplog.at_level(logging.INFO):
        ds.read_corpus(tmp_path)
    (summary,) = (record.message for record in caplog.records if record.levelno == logging.INFO)
    assert summary.startswith(f"{tmp_path}: read as columns [word 1, tag 2")
    assert summary.endswith("in utf-16: 7 tokens, 2 sentences, 6 tags; left out 1 file.")


def test_data_in_memory_is_checked_too(caplog):
    ds.distance([["<p>", "fog", "</p>"]] * 2, ["the fog lifts"], "js")
    (warning,) = caplog.messages
    assert "look like markup" in warning


def test_a_doubt_is_not_stored_with_the_corpus(tmp_path, caplog):
    assert ds.read_corpus(put(tmp_path / "a", "fog/X " * 20)).notes == ()
    assert "one tag only" in caplog.text
