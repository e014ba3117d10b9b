"""Each result is set against the same model, called the usual way on one example."""

import json
from pathlib import Path

import numpy as np
import pytest

from domainsim.errors import DomainsimError
from domainsim.learners.encoder.pretrained import Pretrained, load_config
from support.tiny_models import WINDOW, tiny_model

#: Two positions go to the special tokens.
ROOM = WINDOW - 2


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="module")
def states_of(folder):
    """The last layer at each subword of some words, the special tokens included."""
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder)

    def states(words):
        inputs = tokenizer(list(words), is_split_into_words=True, return_tensors="pt")
        return model(**inputs).last_hidden_state[0].detach().numpy()

    return states


def last_layer(output):
    return output.last_hidden_state


def first_state(output):
    return output.last_hidden_state[:, 0]


@pytest.mark.parametrize(
    ("subword", "places"), [("first", [[1, 4], [1], [1, 2]]), ("last", [[3, 6], [2], [1, 6]])]
)
def test_a_word_gets_the_state_of_its_subword(folder, states_of, subword, places):
    sentences = [["the", "fog"], ["no"], ["a", "storm"]]
    model = Pretrained(folder, "AutoModel")
    found = model.per_word(sentences, last_layer, subword)
    for words, vectors, wanted in zip(sentences, found, places, strict=True):
        np.testing.assert_allclose(vectors, states_of(words)[wanted], atol=1e-5)
    assert (model.window, model.n_long) == (ROOM, 0)


def test_a_word_that_the_tokenizer_drops_is_unknown(folder, states_of):
    (found,) = Pretrained(folder, "AutoModel").per_word([["a", "\u200b", "b"]], last_layer, "last")
    np.testing.assert_allclose(found, states_of(["a", "[UNK]", "b"])[1:-1], atol=1e-5)


def test_a_word_of_a_long_sentence_is_read_where_it_has_most_context(folder, states_of):
    words = list("abcdefghijklmnopqrstuvwxy")  # two full windows, which share l, m and n
    model = Pretrained(folder, "AutoModel")
    (found,) = model.per_word([words], last_layer, "last")
    left, right = states_of(words[:ROOM])[1:-1], states_of(words[-ROOM:])[1:-1]
    np.testing.assert_allclose(found[:12], left[:12], atol=1e-5)
    np.testing.assert_allclose(found[13:], right[2:], atol=1e-5)
    assert model.n_long == 1


def test_no_word_is_left_out_at_any_length(folder):
    """The first layer's input is the sum of a subword's and a position's vector, so it tells the letter."""
    model = Pretrained(folder, "AutoModel", output_hidden_states=True)
    sentences = [list(("abc" * 30)[:length]) for length in range(1, 90)]
    found = model.per_word(sentences, lambda output: output.hidden_states[0], "first")
    known = model.per_word([[letter] * ROOM for letter in "abc"], lambda out: out.hidden_states[0], "first")
    for words, vectors in zip(sentences, found, strict=True):
        for word, vector in zip(words, vectors, strict=True):
            assert np.abs(known["abc".index(word)] - vector).max(axis=1).min() < 1e-5
    assert model.n_long == 89 - ROOM


def test_a_long_text_gets_the_mean_of_its_windows(folder, states_of):
    letters = list("abcdefghijklmnopqrst")
    model = Pretrained(folder, "AutoModel")
    found = model.per_text(["the fog", " ".join(letters), ""], first_state)
    halves = (states_of(letters[:10])[0] + states_of(letters[10:])[0]) / 2
    np.testing.assert_allclose(found, [states_of(["the", "fog"])[0], halves, states_of([""])[0]], atol=1e-5)
    assert model.n_long == 1


def test_empty_input_gives_empty_output(folder):
    model = Pretrained(folder, "AutoModel")
    assert [vectors.shape for vectors in model.per_word([[], ["a"]], last_layer, "last")] == [
        (0, 16),
        (1, 16),
    ]
    assert model.per_word([], last_layer, "last") == []
    assert len(model.per_text([], first_state)) == 0


def test_a_model_saved_in_half_precision_runs_in_full(folder, tmp_path):
    import transformers

    transformers.AutoModel.from_pretrained(folder).half().save_pretrained(tiny_model(tmp_path))
    (found,) = Pretrained(str(tmp_path), "AutoModel").per_text(["the fog"], first_state)
    assert (found != found.astype(np.float16)).any()


def test_weights_that_the_saved_model_lacks_are_listed(folder):
    assert Pretrained(folder, "AutoModel").missing_weights == []
    classifier = Pretrained(folder, "AutoModelForSequenceClassification")
    assert classifier.missing_weights == ["classifier.bias", "classifier.weight"]


@pytest.mark.parametrize("load", [load_config, lambda name: Pretrained(name, "AutoModel")])
def test_a_models_own_code_is_never_run(tmp_path, load):
    folder = Path(tiny_model(tmp_path / "model"))
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    config = json.loads((folder / "config.json").read_text())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(DomainsimError, match="needs code of its own"):
        load(str(folder))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("lost", "message"),
    [("model.*", "cannot be loaded"), ("tokenizer*", "has no tokenizer"), ("*", "cannot be")],
)
def test_a_folder_that_lacks_a_part_gets_one_message(tmp_path, lost, message):
    folder = tiny_model(tmp_path)
    for path in tmp_path.glob(lost):
        path.unlink()
    with pytest.raises(DomainsimError, match=message):
        Pretrained(folder, "AutoModel")


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("domainsim.learners.encoder.pretrained.find_spec", lambda name: None)
    with pytest.raises(DomainsimError, match=r"pip install 'domainsim\[models\]'"):
        Pretrained("any", "AutoModel")
