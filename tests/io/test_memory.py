"""Data in memory reads as the same records in a JSON Lines file do."""

import json
import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from domainsim import Corpus, DomainsimError, read_corpus
from domainsim.io.memory import read_data
from domainsim.io.options import Reading

TEXTS = ["The fog lifts. It isn't cold, though.", "Cafe\u0301s open at nine."]
WORDS = [["The", "fog"], ["Rain", "falls", "."]]
TAGS = [["DT", "NN"], ["NN", "VBZ", "."]]
COLUMNS = {"tokens": WORDS, "tags": TAGS, "domain": ["news", "chat"]}
RECORDS = pd.DataFrame(COLUMNS).to_dict("records")
TEXT_RECORDS = [{"text": text} for text in TEXTS]
UNNAMED_RECORDS = [{"tokens": words, "tags": tags} for words, tags in zip(WORDS, TAGS, strict=True)]


class Dataset(list):
    """What is used of a Hugging Face dataset: it iterates as records, and describes its fields."""

    features = {
        "tokens": SimpleNamespace(feature=SimpleNamespace(dtype="string")),
        "pos_tags": SimpleNamespace(feature=SimpleNamespace(names=["NN", "DT", ".", "VBZ"])),
        "domain": SimpleNamespace(names=["chat", "news"]),
    }
    column_names = list(features)


DATASET = Dataset(
    [
        {"tokens": WORDS[0], "pos_tags": [1, 0], "domain": 1},
        {"tokens": WORDS[1], "pos_tags": np.array([0, 3, 2]), "domain": np.int64(0)},
    ]
)


def from_memory(data, **options):
    return read_data(data, Reading(**options), "data")[0]


def contents(corpus):
    # The first document stands for the file itself, and has no sentences.
    return corpus.name, list(corpus.sentences()), corpus.documents[1:], corpus.document_ids.tolist()


@pytest.mark.parametrize("options", [{}, {"domains": "one"}])
@pytest.mark.parametrize(
    ("data", "records"),
    [
        (TEXTS, TEXT_RECORDS),
        (np.array(TEXTS), TEXT_RECORDS),
        (pd.Series(TEXTS, index=[5, 2]), TEXT_RECORDS),
        (WORDS, [{"tokens": words} for words in WORDS]),
        (pd.Series(map(np.array, WORDS)), [{"tokens": words} for words in WORDS]),
        ([list(zip(*sentence, strict=True)) for sentence in zip(WORDS, TAGS, strict=True)], UNNAMED_RECORDS),
        (list(Corpus.from_sentences(WORDS, TAGS).sentences()), UNNAMED_RECORDS),
        (RECORDS, RECORDS),
        (COLUMNS, RECORDS),
        (pd.DataFrame(COLUMNS), RECORDS),
        (pd.DataFrame({**COLUMNS, "tokens": map(np.array, WORDS), "tags": map(tuple, TAGS), 0: 1}), RECORDS),
        (DATASET, RECORDS),
    ],
)
def test_it_equals_the_file(tmp_path, data, records, options):
    path = tmp_path / "data.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    assert contents(from_memory(data, **options)) == contents(read_corpus(path, **options))


def test_a_generator_is_read_once():
    assert [sentence.words for sentence in from_memory(iter(WORDS)).sentences()] == WORDS


def test_the_text_field_can_be_named_and_does_not_hinder_bare_texts():
    assert from_memory({"review": ["so foggy"]}, text_field="review").n_tokens == 2
    assert from_memory(["so foggy"], text_field="review").n_tokens == 2


def test_an_option_for_files_gets_a_warning(caplog):
    from_memory(WORDS, word_column=2)
    assert "word-column does not apply to data in memory" in caplog.text


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, pd.NaT])
def test_a_missing_value_never_becomes_text(missing, caplog):
    corpus = from_memory({"text": ["fog", missing], "domain": [missing, "news"]})
    assert (list(corpus.vocabulary), corpus.domains) == (["fog"], ("data",))
    assert "left out 1 record without text (first: data, record 2)" in caplog.text
    assert list(from_memory(["fog", missing]).vocabulary) == ["fog"]
    assert from_memory([[("The", "DT"), ("fog", missing)]]).tags is None
    with pytest.raises(DomainsimError, match="data, record 1: has a token that is empty"):
        from_memory([["fog", missing]])


def test_nan_in_a_file_is_missing_too(tmp_path):
    path = tmp_path / "data.jsonl"
    path.write_text('{"tokens": ["fog"], "tags": [NaN], "domain": NaN}')
    corpus = read_corpus(path)
    assert (corpus.tags, corpus.domains) == (None, ("data",))


def test_a_class_id_without_a_name_is_missing():
    corpus = from_memory(Dataset([{"tokens": ["fog"], "pos_tags": [-1], "domain": -1}]))
    assert (corpus.tags, corpus.domains) == (None, ("data",))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (3, "data: is of type int"),
        (None, "data: is missing"),
        (b"fog", "data: is of type bytes"),
        ({"fog", "rain"}, "data: is of type set"),
        ([], "data: holds no sentences"),
        ([None, " "], "data: holds no sentences (left out 2 records"),
        (["fog", 3], "data, record 2: is of type int"),
        (["fog", {"text": "rain"}], "data, record 1: is of type str, but others are records"),
        ([("The", "DT"), ("fog", "NN")], "data: is a flat list of pairs"),
        ([[("The", "DT", "B-NP")]], "data, record 1: has a token that is empty or no text"),
        ({"text": "fog"}, "its column 'text' is of type str"),
        ({"text": TEXTS, "domain": ["news"]}, "'text' has 2 rows, 'domain' has 1 row"),
        ({"train": DATASET}, "Choose one, as with ['train']"),
        (pd.DataFrame({"note": TEXTS}), "but: note. Name the text field with text_field"),
        (pd.DataFrame([TEXTS], columns=["text", "text"]), "several columns called 'text'"),
    ],
)
def test_wrong_data_is_refused(data, message):
    with pytest.raises(DomainsimError, match=re.escape(message)):
        from_memory(data)
