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
    [
        ("polish-cp1250.txt", "cp1250", "Prom odpłynął dziś "),
        ("chinese-gbk.pos", "gb18030", "渡轮/n 今天/t "),
    ],
)
def test_a_legacy_encoding_is_found_and_named(sentences, name, encoding, start):
    lines, messages = sentences(name)
    assert (len(" ".join(lines).split()), len(lines), lines[0][: len(start)]) == (10, 2, start)
    assert f" in {encoding}: 10 tokens, 2 sentences" in messages


def test_posts_without_full_stops_are_not_joined(sentences):
    lines, _ = sentences("tweets.txt")
    assert [len(line.split()) for line in lines] == [4, 7, 5, 5]


def test_chinese_goes_by_character(command):
    output = command("distance", INPUTS / "chinese.txt", INPUTS / "chinese-b.txt", "-m", "js", "--json")[1]
    assert 0 < json.loads(output)["distances"]["js"] < 0.1


def test_hindi_has_its_punctuation_set_apart(sentences):
    assert [len(line.split()) for line in sentences("hindi.txt")[0]] == [5, 5, 4, 5, 5]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("webanno.tsv", "WebAnno TSV"),
        ("pipes.iob", "does not look like text"),
        ("negra.export", "NEGRA export"),
    ],
)
def test_a_format_that_is_not_read_is_named(command, name, cause):
    status, output, messages = command("stats", INPUTS / name)
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert cause in messages
