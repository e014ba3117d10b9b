import json
import re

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


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sample", "{}"], "either --tokens"),
        (["sample", "{}", "--sentences", "301"], "has 300 sentences"),
        (["sample", "{}", "--sentences", "1", "-o", "{}"], "would be overwritten"),
        (["convert", "{}", "--to", "conll"], "Did you mean 'conllu'"),
        (["split", "{}", "--by-document", "-o", "{}.folds"], "1 document, too few for 5 folds"),
        (["replicate", "--study", "dissertation"], "needs bnc=PATH .*Oxford Text Archive"),
    ],
)
def test_bad_input_exits_2_and_loses_nothing(command, trees, arguments, message):
    before = trees.read_text()
    status, out, err = command(*(argument.format(trees) for argument in arguments))
    assert (status, out, trees.read_text()) == (2, "", before)
    assert re.search(message, err)
