"""What `predict` refuses, warns of and marks as unreliable. The corpora are synthetic."""

import codecs
import json
import re

import pytest

import domainsim as ds
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import DomainsimError
from domainsim.methods.prediction import interval
from support.corpora import write_mbt
from support.licensed import put

FUNCTION_WORDS = {"the", "a", "of", "in", "to", "with", "and", "is", "it", ".", ","}
CYRILLIC = {letter: letter - ord("a") + 0x430 for letter in range(ord("a"), ord("z") + 1)}


@pytest.fixture(scope="module")
def train(synthetic):
    return synthetic.domain("synthetic-a")


@pytest.fixture(scope="module")
def target(synthetic):
    return synthetic.domain("synthetic-b")


def respelt(corpus, change):
    spellings = list(map(change, corpus.vocabulary))
    return corpus.with_vocabulary(Vocabulary(spellings), spellings)


def retagged(corpus):
    spellings = [tag.lower() for tag in corpus.tagset]
    return corpus.with_tagset(Vocabulary(spellings), spellings)


def test_ordinary_text_is_reliable_and_gets_no_warning(train, target):
    result = ds.predict(target, train=train)
    assert (result.reliable, result.causes, result.warnings) == (True, (), ())
    assert result.to_dict()["reliable"] is True


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (str.upper, "uses capitals differently"),
        (str.title, "uses capitals differently"),
        (str.lower, "hardly any capitals"),
        (lambda word: codecs.encode(word, "rot13"), "another language"),
        (lambda word: word.translate(CYRILLIC), "another script"),
        (lambda word: word if word in FUNCTION_WORDS else f"{word}x", "words are unknown"),
    ],
)
def test_strange_spelling_is_marked_with_its_cause_and_covered(train, target, change, cause):
    strange = respelt(target, change)
    result = ds.predict(strange, train=train)
    assert result.to_dict()["reliable"] is False
    assert [cause in text for text in result.causes] == [True]
    assert [cause in text for text in result.warnings] == [True]
    assert result.low <= ds.make_tagger("mbt").fit(train).score(strange) <= result.high


@pytest.mark.parametrize(
    "tokenise",
    [
        lambda words: re.sub(r" (\W)", r"\1", " ".join(words)).split(),
        lambda words: list("".join(words)),
        lambda words: ["".join(words)],
        lambda words: [token for word in words for token in (word, "|")],
    ],
    ids=["at spaces", "into characters", "not at all", "with separators"],
)
def test_other_tokenisation_is_named(train, target, tokenise):
    result = ds.predict([tokenise(sentence.words) for sentence in target.sentences()], train=train)
    assert ["--tokenizer" in cause for cause in result.causes] == [True]


def test_capitals_are_no_cause_if_it_was_calibrated_on_them(synthetic, train, target):
    calibration = respelt(synthetic.domain("synthetic-c"), str.upper)
    capitals = respelt(target, str.upper)
    result = ds.predict(capitals, train=train, calibrate=calibration)
    assert result.reliable
    assert result.accuracy == pytest.approx(ds.make_tagger("mbt").fit(train).score(capitals), abs=5)


def test_a_tagger_that_never_saw_capitals_is_not_trusted_with_them(train, target):
    assert "capitals" in ds.predict(target, train=respelt(train, str.lower)).causes[0]


def test_the_command_says_that_it_is_not_reliable(command, train, target, tmp_path):
    arguments = [
        write_mbt(respelt(target, str.upper), tmp_path / "loud"),
        "--train",
        write_mbt(train, tmp_path / "a"),
    ]
    status, out, err = command("predict", *arguments)
    assert (status, "not reliable" in out, "capitals" in err) == (0, True, True)
    assert json.loads(command("predict", *arguments, "--json")[1])["reliable"] is False


def test_training_text_is_noticed_even_with_other_sentence_breaks(train, target):
    seen, new = (corpus.vocabulary.decode(corpus.words) for corpus in (train, target))
    result = ds.predict([seen[:1500], new[:500]], train=train)
    assert not result.reliable
    assert re.search(r"7[56]% of the target is training text", result.warnings[-1])
    assert ds.predict([seen[:500], new[:1500]], train=train).reliable


def test_calibration_text_with_other_tags_is_not_reliable(synthetic, train, target):
    result = ds.predict(target, train=train, calibrate=retagged(synthetic.domain("synthetic-c")))
    assert not result.reliable
    assert re.search("tag sets do not match.*calibration text.*'nn'", result.warnings[0])


def test_a_targets_other_tags_get_a_warning_and_change_nothing_else(train, target):
    result = ds.predict(retagged(target), train=train)
    assert re.search("tag sets do not match.*the target", *result.warnings)
    assert result.to_dict() == ds.predict(target, train=train).to_dict()


def test_entity_tags_get_a_wider_interval(synthetic, target, monkeypatch):
    spellings = ["NAME" if tag == "NNP" else "O" for tag in synthetic.tagset]
    entities = synthetic.with_tagset(Vocabulary(spellings), spellings)
    text = [sentence.words for sentence in target.sentences()]
    widened = ds.predict(text, train=entities.domain("synthetic-a"))
    assert "counts every O" in repr(widened)
    monkeypatch.setattr(interval, "NEW_DOMAIN_OF_ENTITIES", interval.NEW_DOMAIN)
    assert widened.low < ds.predict(text, train=entities.domain("synthetic-a")).low - 1


@pytest.mark.parametrize("name", ["tag", "selftrain", "significance"])
def test_other_commands_warn_of_other_tags(command, train, target, tmp_path, name):
    training = write_mbt(train, tmp_path / "train")
    same = write_mbt(target, tmp_path / "same")
    for text, warns in ((same, False), (write_mbt(retagged(target), tmp_path / "other"), True)):
        arguments = {
            "tag": [text, "--train", training],
            "selftrain": [same, "--train", training, "--target", text, "--run", "-o", tmp_path / f"{warns}"],
            "significance": [same, same, text],
        }
        status, _, err = command(name, *arguments[name])
        assert (status, "tag sets do not match" in err) == (0, warns), err


@pytest.mark.parametrize("flag", ["--train", "--calibrate"])
def test_text_with_one_tag_is_refused_by_that_tag(command, train, target, tmp_path, flag):
    one_tag = put(
        tmp_path / "one-tag.conll", "The O\nferry O\nleft O\n. O\n\nThe O\ncrew O\nslept O\n. O\n\n"
    )
    flags = {"--train": write_mbt(train, tmp_path / "train"), flag: one_tag}
    target = write_mbt(target, tmp_path / "target")
    status, out, err = command("predict", target, *(item for pair in flags.items() for item in pair))
    assert (status, out, "every token has the tag 'O'" in err) == (2, "", True)


def test_one_giant_sentence_is_told_from_too_little_text(train, target):
    giant = ds.Corpus.from_sentences(
        [train.vocabulary.decode(train.words)], [train.tagset.decode(train.tags)]
    )
    with pytest.raises(DomainsimError, match="read as 1 sentence, so it seems to lack sentence breaks"):
        ds.predict(target, train=giant)
    with pytest.raises(DomainsimError, match="too few to calibrate on"):
        ds.predict(target, train=train.head(train.offsets[3]))
