import json
import os

import pytest

from domainsim import read_corpus
from support.corpora import content
from support.licensed import bracketed, put


@pytest.fixture
def trees(tmp_path, synthetic):
    return put(
        tmp_path / "trees.ptb", "".join(f"{tree}\n" for tree in bracketed(synthetic.domain("synthetic-a")))
    )


@pytest.mark.parametrize("to", ["mbt", "conllu", "text"])
@pytest.mark.parametrize("tagged", [True, False])
@pytest.mark.parametrize("token", ["<utt>", ",", "10 000", "_", "#", "a/b", "("])
def test_a_token_survives_a_writer_or_is_refused_by_name(command, tmp_path, to, tagged, token):
    sentences = [[token], [token, "is", "here", "."]]
    records = [{"tokens": words, **({"tags": ["X"] * len(words)} if tagged else {})} for words in sentences]
    source = put(tmp_path / "in.jsonl", "\n".join(map(json.dumps, records)))
    status, _, err = command("convert", source, "--to", to, "-o", tmp_path / "out")
    refused = token in ("<utt>", "10 000") and (to == "text" or (to == "mbt" and not tagged))
    assert (status, (tmp_path / "out").exists()) == (2 * refused, not refused)
    if refused:
        assert repr(token) in err
    else:
        keeps_tags = tagged and to != "text"
        assert content(read_corpus(tmp_path / "out")) == [
            (w, ["X"] * len(w) if keeps_tags else None) for w in sentences
        ]


def test_spaces_in_tokens_can_be_replaced(command, tmp_path):
    source = put(tmp_path / "in.jsonl", '{"tokens": ["10 000", "cats"]}')
    assert command("convert", source, "--to", "text", "--spaces", "_")[1] == "10_000 cats\n"


def test_a_sample_keeps_the_trees_and_follows_the_seed(command, trees, tmp_path):
    first, again, other = (
        command("sample", trees, "--sentences", 10, "--seed", seed)[1] for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(first.splitlines()) == 10
    assert set(first.splitlines()) <= set(trees.read_text().splitlines())
    command("sample", trees, "--tokens", 200, "--to", "mbt", "-o", tmp_path / "out")
    assert 200 <= read_corpus(tmp_path / "out").n_tokens < 200 + read_corpus(trees).lengths.max()


def test_the_folds_hold_every_sentence_once(command, trees, tmp_path):
    _, out, _ = command("split", trees, "--folds", 3, "-o", tmp_path / "folds", "--json")
    assert [fold["sentences"] for fold in json.loads(out)["folds"]] == [100] * 3
    lines = [line for path in (tmp_path / "folds").iterdir() for line in path.read_text().splitlines()]
    assert sorted(lines) == sorted(trees.read_text().splitlines())
    assert (
        "fold-3.ptb: is left from another split"
        in command("split", trees, "--folds", 2, "-o", tmp_path / "folds")[2]
    )


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize(
    ("marker", "sentence"),
    [
        ("# newdoc id = {}\n", "1\tw{}\t_\tN\tN\t_\t0\troot\t_\t_\n\n"),
        ("-DOCSTART- X\n\n", "w{} NN\ngo VB\n\n"),
    ],
    ids=["conllu", "columns"],
)
def test_a_sample_keeps_its_documents_apart(command, tmp_path, marked, marker, sentence):
    texts = [marker.format(number) * marked + sentence.format(number) * 5 for number in range(8)]
    for number, text in enumerate(["".join(texts)] if marked else texts):
        source = put(tmp_path / "in" / f"{number}.txt", text)
    command("sample", source.parent, "--sentences", 15, "-o", tmp_path / "out")
    drawn = read_corpus(tmp_path / "out")
    pairs = {(words[0], d) for (words, _), d in zip(drawn.sentences(), drawn.document_ids, strict=True)}
    if marked or "newdoc" in marker:
        assert 1 < len(pairs) == len({word for word, _ in pairs}) == len(set(drawn.document_ids))
    else:
        assert "DOCSTART" not in (tmp_path / "out").read_text()
    assert command("sample", source, "--sentences", 40 if marked else 5)[1] == source.read_text()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("the DT\ncat NN\n\n", "the DT B\ndog NN I\n\n"),
        ("1 the DT\n2 cat NN\n\n", "the DT B\ndog NN I\n\n"),
        ("word\ttag\nthe\tDT\ncat\tNN\n\n", "word\ttag\nthe\tDT\ndog\tNN\n\n"),
        ("the\ncat\n<utt>\n", "the DT\ndog NN\n<utt>\n"),
    ],
)
def test_files_with_other_columns_are_written_as_one_that_reads_back(command, tmp_path, one, other):
    put(tmp_path / "in/a.txt", one)
    put(tmp_path / "in/b.txt", other)
    line = ["sample", tmp_path / "in", "--sentences", 2, "-o", tmp_path / "out"]
    status, _, err = command(*line)
    assert (status == 2 and "would lose" in err) == (" B" in other)
    command(*line, "--to", "conllu")
    assert content(read_corpus(tmp_path / "out")) == content(read_corpus(tmp_path / "in"))


def test_half_a_surrogate_pair_is_written_as_its_escape(command, tmp_path):
    source = put(tmp_path / "in.jsonl", '{"text": "so .", "user": "\\ud83d"}\n')
    assert command("sample", source, "--sentences", 1)[1] == source.read_text()


def test_output_to_the_file_that_is_standard_output_does_not_replace_it(
    command, trees, tmp_path, monkeypatch
):
    log, fstat = put(tmp_path / "log", "earlier\n"), os.fstat
    monkeypatch.setattr(os, "fstat", lambda number: log.stat() if number == 1 else fstat(number))
    _, out, _ = command("sample", trees, "--sentences", 1, "-o", log)
    assert (out.count("\n"), log.read_text()) == (1, "earlier\n")


@pytest.mark.parametrize(
    "files",
    [
        ['{"text": "a cat", "tags": ["pets"]}\n', '{"text": "a dog"}\n'],
        ["# global.columns = ID FORM UPOS\n# newdoc id = 1\n1\tcat\tN\n\n"],
    ],
    ids=["topic tags", "CoNLL-U Plus"],
)
def test_a_sample_of_everything_is_the_input(command, tmp_path, files):
    for number, text in enumerate(files):
        put(tmp_path / f"{number}.txt", text)
    assert command("sample", tmp_path, "--sentences", len(files))[1] == "".join(files)


def test_distance_saves_nothing_if_one_of_its_files_is_an_input(command, trees, tmp_path):
    words = put(tmp_path / "d/distances.tsv", "text\tlabel\nThe fog came in.\tx\n")
    status, _, err = command("distance", words, trees, "--explain", "-o", words.parent)
    assert (status, "is part of the input" in err, list(words.parent.iterdir())) == (2, True, [words])
