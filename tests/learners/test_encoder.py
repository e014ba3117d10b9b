import numpy as np
import pytest
from sklearn.linear_model import Ridge, RidgeClassifier

from domainsim import DomainsimError, make_tagger
from domainsim.learners.encoder.pretrained import Pretrained
from domainsim.learners.encoder.ridge import RidgeHead
from domainsim.learners.encoder.vectors import WordEncoder
from domainsim.learners.tagger import correct_tokens
from support.corpora import plain, tagged, tags_of, write_mbt
from support.tiny_models import tiny_model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("model"), layers=3)


def vectors_of(encoder, corpus):
    return np.concatenate(list(encoder.blocks(corpus)))


@pytest.mark.parametrize("ridge", [0.01, 1, 300])
def test_the_head_is_scikit_learns_ridge_regression(ridge):
    random = np.random.default_rng(0)
    tags = random.choice([1, 4, 5, 9], 500, p=[0.6, 0.2, 0.15, 0.05])
    x = random.normal(3, 1, (500, 12)) + random.normal(size=(10, 12))[tags]
    head = RidgeHead.fit(np.split(x, [7, 300]), tags, ridge)

    theirs = Ridge(alpha=ridge).fit(x, tags[:, None] == [1, 4, 5, 9])
    np.testing.assert_allclose(head.weights, theirs.coef_.T, atol=1e-10)
    np.testing.assert_allclose(head.intercepts, theirs.intercept_, atol=1e-10)
    predicted, confidences = head.predict_with_confidence(x)
    assert predicted.tolist() == RidgeClassifier(alpha=ridge).fit(x, tags).predict(x).tolist()
    assert predicted.tolist() == head.predict(x).tolist()
    second, best = np.sort(theirs.predict(x))[:, -2:].T
    np.testing.assert_allclose(confidences, np.minimum(best - second, 1), atol=1e-5)


@pytest.mark.parametrize("layers", [[0], [1, 2], [3]])
def test_a_vector_is_the_whole_models_state_at_the_last_subword(model, layers):
    import transformers

    inputs = transformers.AutoTokenizer.from_pretrained(model)("the fog", return_tensors="pt")
    states = transformers.AutoModel.from_pretrained(model)(**inputs, output_hidden_states=True).hidden_states
    expected = np.hstack([states[layer][0, [3, 6]].detach().numpy() for layer in layers])
    np.testing.assert_allclose(vectors_of(WordEncoder(model, layers), plain("the fog")), expected, atol=2e-3)


def test_small_blocks_and_a_full_memory_change_no_vector(model, synthetic, monkeypatch):
    corpus = synthetic.head(400)
    whole = vectors_of(WordEncoder(model, [2]), corpus)
    monkeypatch.setattr("domainsim.learners.encoder.vectors._TOKENS_PER_BLOCK", 50)
    monkeypatch.setattr("domainsim.learners.encoder.vectors._REMEMBERED_BYTES", 3000)
    blocks = list(WordEncoder(model, [2]).blocks(corpus))
    assert len(blocks) > 5
    np.testing.assert_allclose(np.concatenate(blocks), whole, atol=4e-3)


def test_taggers_share_the_sentences_that_one_has_encoded(tmp_path, monkeypatch):
    encoded, per_word = [], Pretrained.per_word

    def watched(self, sentences, *arguments):
        encoded.extend(map(" ".join, sentences))
        return per_word(self, sentences, *arguments)

    monkeypatch.setattr(Pretrained, "per_word", watched)
    settings = {"model": tiny_model(tmp_path), "layers": [1]}
    make_tagger("encoder", **settings).fit(tagged("a/X b/Y", "a/X b/Y", "c/X")).predict(plain("c", "d"))
    make_tagger("encoder", ridge=5, **settings).fit(tagged("d/X", "b/Y a/X"))
    assert encoded == ["a b", "c", "d", "b a"]


def test_the_tagger_is_a_ridge_classifier_on_the_vectors(model, synthetic):
    train, test = (synthetic.domain(name).head(1500) for name in ("synthetic-a", "synthetic-b"))
    tagger = make_tagger("encoder", model=model, layers=[0, 1], ridge=50).fit(train)
    predicted, confidences = tagger.predict_with_confidence(test)
    x, y = (vectors_of(WordEncoder(model, [0, 1]), corpus).astype(float) for corpus in (train, test))
    assert tags_of(predicted) == RidgeClassifier(alpha=50).fit(x, tags_of(train)).predict(y).tolist()
    correct = correct_tokens(test, predicted)
    assert confidences[correct].mean() > confidences[~correct].mean()


def test_the_command_tags_a_sentence_beyond_the_window_and_says_so(model, command, tmp_path):
    train = write_mbt(tagged("a/X b/Y " * 7, "b/Y a/X " * 7), tmp_path / "train.mbt")
    test = write_mbt(tagged("a/X b/Y " * 30, "b/Y"), tmp_path / "test.mbt")
    settings = ["--set", f"model={model}", "--set", "layers=0"]
    status, output, messages = command("tag", test, "--train", train, "--tagger", "encoder", *settings)
    assert (status, output) == (0, test.read_text())
    assert "1 sentence longer than the 14 subwords" in messages


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"layers": [2, 4]}, "has no layer 4. Choose layers from 0 to 3"),
        ({"layers": []}, "layers: .*at least 1 item"),
        ({"layers": [-1]}, "greater than or equal to 0"),
        ({"layers": [1], "ridge": 0}, "ridge: should be greater than 0"),
    ],
)
def test_a_wrong_setting_says_what_is_allowed(model, settings, message):
    with pytest.raises(DomainsimError, match=message):
        make_tagger("encoder", model=model, **settings)


def test_a_model_may_lack_its_pooler_but_no_layer(tmp_path):
    folder = tiny_model(tmp_path, "BertForMaskedLM")
    assert vectors_of(WordEncoder(folder, [1]), plain("a b")).shape == (2, 16)
    config = tmp_path / "config.json"
    config.write_text(config.read_text().replace('"num_hidden_layers": 1', '"num_hidden_layers": 2'))
    with pytest.raises(DomainsimError, match=r"lacks weights, such as encoder\.layer\.1"):
        WordEncoder(folder, [2])


def test_an_encoder_decoder_is_refused(model, tmp_path):
    import transformers

    transformers.T5Config().save_pretrained(tmp_path)
    with pytest.raises(DomainsimError, match="Give an encoder"):
        make_tagger("encoder", model=str(tmp_path))


def test_without_the_extra_the_command_gives_one_message(command, tmp_path, monkeypatch):
    monkeypatch.setattr("domainsim.learners.encoder.pretrained.find_spec", lambda name: None)
    text = write_mbt(tagged("a/X b/Y"), tmp_path / "text.mbt")
    status, _, messages = command("predict", text, "--train", text, "--tagger", "encoder")
    assert status == 2
    assert "pip install 'domainsim[models]'" in messages
