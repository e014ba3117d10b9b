"""`--model`, with tiny models of random weights."""

import json

import numpy as np
import pytest
from scipy.special import softmax

from domainsim import DomainsimError
from support.outputs import CLASSES, TAGS, read, sentences, texts, write_jsonl
from support.tiny_models import WINDOW, tiny_model

pytestmark = pytest.mark.xdist_group("models")


@pytest.fixture(scope="module")
def of_texts(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("texts"), "BertForSequenceClassification", CLASSES)


@pytest.fixture(scope="module")
def of_tokens(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("tokens"), "BertForTokenClassification", TAGS)


def plain_run(folder, kind, *text, **named):
    import transformers

    inputs = transformers.AutoTokenizer.from_pretrained(folder)(*text, return_tensors="pt", **named)
    model = getattr(transformers, f"AutoModelFor{kind}Classification").from_pretrained(folder)
    return softmax(model(**inputs).logits[0].detach().numpy(), axis=-1)


def bare(records):
    return [{field: value for field, value in row.items() if field != "logits"} for row in records]


def test_each_line_of_plain_text_gets_the_models_own_output(of_texts, tmp_path):
    lines = ["Fog, text, spam", "it's text", "no"]
    (tmp_path / "new.txt").write_text("\n\n".join(lines))
    found = read(tmp_path / "new.txt", None, model=of_texts)
    assert found.texts == lines
    np.testing.assert_allclose(
        found.probs, [plain_run(of_texts, "Sequence", one) for one in lines], atol=1e-5
    )


@pytest.mark.parametrize("header", ["text,text_pair", "premise,hypothesis", "sentence1,sentence2"])
def test_both_texts_of_a_pair_reach_the_model(of_texts, header, tmp_path):
    pairs = [("fog", "no sun"), ("fog", "a text that is too long")]
    (tmp_path / "new.csv").write_text("\n".join([header, *map(",".join, pairs)]))
    expected = [plain_run(of_texts, "Sequence", *pair, truncation=True, max_length=WINDOW) for pair in pairs]
    np.testing.assert_allclose(read(tmp_path / "new.csv", None, model=of_texts).probs, expected, atol=1e-5)


@pytest.mark.parametrize("has_space", [False, True])
def test_a_word_gets_a_space_only_if_the_taggers_tokenizer_adds_one(has_space, tmp_path):
    folder = tiny_model(tmp_path, "BertForTokenClassification", TAGS)
    import transformers

    vocabulary = {piece: n for n, piece in enumerate(["<s>", "<pad>", "</s>", "<unk>", "<mask>", *"Ġab"])}
    transformers.RobertaTokenizer(vocabulary, [], add_prefix_space=has_space).save_pretrained(folder)
    expected = plain_run(folder, "Token", ["a", "b"], is_split_into_words=True)
    found = read([["a", "b"]], None, model=folder).probs
    np.testing.assert_allclose(found, expected[[1, 3] if has_space else [1, 2]], atol=1e-5)


def test_the_stated_order_of_classes_does_not_rename_the_models(of_texts):
    own, reordered = (read(["fog", "rain"], order, model=of_texts) for order in (None, CLASSES[::-1]))
    np.testing.assert_allclose(reordered.in_order(own.classes).probs, own.probs)


def test_the_stated_classes_may_differ_from_the_models_in_their_capitals(of_texts):
    own, stated = (read(["fog"], order, model=of_texts) for order in (None, ["NEWS", "Ham", "spam"]))
    np.testing.assert_allclose(stated.probs, own.probs[:, [2, 0, 1]])


def test_a_word_of_conll_gets_its_first_subwords_output(of_tokens, tmp_path):
    (tmp_path / "news.conll").write_text("Al\tB-PER\nran\tO\n\nto\tO\nRio\tB-LOC\n")
    found = read(tmp_path / "news.conll", None, model=of_tokens)
    assert [found.classes[tag] for tag in found.gold] == ["B-PER", "O", "O", "B-LOC"]
    np.testing.assert_allclose(found.probs[:2], plain_run(of_tokens, "Token", "Al ran")[[1, 3]], atol=1e-5)


@pytest.mark.parametrize("column", [2, 3, 4])
def test_the_column_of_conll_that_has_the_tags_may_be_named(of_tokens, column, command, tmp_path):
    lines = [[word, "X", "X", "X"] for word in ("Al", "ran")]
    lines[0][column - 1], lines[1][column - 1] = "B-PER", "O"
    (tmp_path / "news.conll").write_text(("".join("\t".join(line) + "\n" for line in lines) + "\n") * 20)
    (tmp_path / "new.txt").write_text("It is dry.\n")
    flags = ["--reference", tmp_path / "news.conll", "--model", of_tokens, "--tag-column", column]
    status, _, err = command("estimate", tmp_path / "new.txt", *flags)
    assert status == 0, err


@pytest.mark.parametrize(("model", "make"), [("of_texts", texts), ("of_tokens", sentences)])
def test_from_plain_text_to_an_estimate_and_again_from_the_saved_outputs(
    model, make, request, command, tmp_path
):
    reference = write_jsonl(bare(make(40)), tmp_path / "known.jsonl")
    (tmp_path / "new.txt").write_text("The fog lifted at noon, and the rain eased.\nIt is dry.\n")
    saved = tmp_path / "saved"
    flags = ["--model", request.getfixturevalue(model), "--save-outputs", saved, "--json"]
    status, out, err = command("estimate", tmp_path / "new.txt", "--reference", reference, *flags)
    assert status == 0
    assert "new.txt: 1 text longer than the model's window of 14 subwords" in err
    again = command("estimate", saved / "target.jsonl", "--reference", saved / "reference.jsonl", "--json")[1]
    assert json.loads(out)["n_examples"] == 2
    assert json.loads(again)["label_free"] == pytest.approx(json.loads(out)["label_free"])


def test_a_model_without_a_trained_head_is_refused(tmp_path):
    with pytest.raises(DomainsimError, match=r"is BertModel\. Give a classifier"):
        read(["fog"], None, model=tiny_model(tmp_path))


def test_a_models_own_code_is_never_run(tmp_path):
    folder = tiny_model(tmp_path, "BertForSequenceClassification", CLASSES)
    config = json.loads((tmp_path / "config.json").read_text())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(DomainsimError, match="needs code of its own"):
        read(["fog"], None, model=folder)
    assert not (tmp_path / "ran").exists()


def test_without_the_extra_one_message_says_how_to_install_it(command, monkeypatch, tmp_path):
    monkeypatch.setattr("domainsim.learners.encoder.pretrained.find_spec", lambda _: None)
    status, out, err = command("estimate", tmp_path, "--reference", tmp_path, "--model", "any")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "pip install 'domainsim[models]'" in err
