"""Small files as common tools write them, through the command. Their text is made up."""

import json
from pathlib import Path

import pytest

INPUTS = Path(__file__).parent / "inputs"


@pytest.fixture
def sentences(command):
    """The lines of word/tag tokens that the command read from an input, and its messages."""

    def read(name, *flags):
        status, output, messages = command("convert", INPUTS / name, "--to", "conllu", *flags)
        assert status == 0, messages
        blocks = [
            [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
            for block in output.strip().split("\n\n")
        ]
        lines = [" ".join(f"{row[1]}/{row[3]}".removesuffix("/_") for row in rows) for rows in blocks]
        return lines, messages

    return read


@pytest.mark.parametrize(
    ("name", "expected"),
    [("spacy-v2.json", "The/DT ferry/NN left/VBD ./."), ("bnc2014.xml", "I/PPIS1 agree/VV0")],
)
def test_nested_formats_need_no_flag(sentences, name, expected):
    assert sentences(name)[0] == [expected]


def test_bnc_baby_has_its_own_codes(sentences):
    assert sentences("baby")[0] == ["Hello/ITJ", "Goodbye/ITJ"]


@pytest.mark.parametrize(
    ("name", "encoding", "start"),
    [("polish-cp1250.txt", "cp1250", "Prom odpłynął dziś "), ("chinese-gbk.pos", "gbk", "渡轮/n 今天/t ")],
)
def test_a_legacy_encoding_is_read_if_named_and_else_warned_of(sentences, name, encoding, start):
    lines, messages = sentences(name, "--encoding", encoding)
    assert (len(" ".join(lines).split()), len(lines), lines[0][: len(start)]) == (10, 2, start)
    assert messages.count("\n") == 1
    assert f" in {encoding}: 10 tokens, 2 sentences" in messages
    _, messages = sentences(name)
    assert "read as Windows-1252" in messages
    assert "--encoding" in messages


def test_posts_without_full_stops_are_not_joined(sentences):
    lines, _ = sentences("tweets.txt")
    assert [len(line.split()) for line in lines] == [4, 7, 5, 5]


def test_chinese_never_gets_a_bare_distance_of_one(command):
    arguments = ("distance", INPUTS / "chinese.txt", INPUTS / "chinese-b.txt", "-m", "js", "--json")
    messages = command(*arguments)[2]
    assert "has no word breaks" in messages
    assert "--tokenizer characters" in messages
    _, output, messages = command(*arguments, "--tokenizer", "characters")
    assert 0 < json.loads(output)["distances"]["js"] < 0.1
    assert "word breaks" not in messages


def test_a_file_without_sentence_breaks_gets_the_remedy(sentences):
    lines, messages = sentences("no-breaks.conll")
    assert len(" ".join(lines).split()) == 18
    assert messages.count("no sentence breaks") == 1
    assert "blank line after each sentence" in messages


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("webanno.tsv", "WebAnno TSV"),
        ("negra.export", "NEGRA export"),
    ],
)
def test_a_format_that_is_not_read_is_named(command, name, cause):
    status, output, messages = command("stats", INPUTS / name)
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert cause in messages
