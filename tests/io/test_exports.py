"""Files as other tools export them, and options meant for another input. All text here is made up."""

import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.io.corpora import read as read_verbatim
from domainsim.io.options import Reading
from domainsim.io.writing import Output
from domainsim.settings import parse
from support.licensed import put

WORDS = [["The", "boats", "left", "the", "bay", "."], ["A", "boat", "sails", "in", "fog", "."]]
LEMMAS = [["the", "boat", "leave", "the", "bay", "."], ["a", "boat", "sail", "in", "fog", "."]]
TAGS = [["DT", "NNS", "VBD", "DT", "NN", "."], ["DT", "NN", "VBZ", "IN", "NN", "."]]
TAGGED = list(zip(WORDS, TAGS, strict=True))
UNTAGGED = [(words, None) for words in WORDS]
TEXTS = [" ".join(words) for words in WORDS]
RECORDS = [{"tokens": words, "tags": tags} for words, tags in TAGGED]


def rows(row, before="", after="\n"):
    text = ""
    for sentence in zip(WORDS, LEMMAS, TAGS, strict=True):
        text += before
        for n, (word, lemma, tag) in enumerate(zip(*sentence, strict=True), 1):
            text += row.format(n=n, word=word, lemma=lemma, tag=tag) + "\n"
        text += after
    return text


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def sentences(corpus):
    return [(list(words), tags and list(tags)) for words, tags in corpus.sentences()]


@pytest.fixture
def read(tmp_path):
    return lambda name, text, **options: sentences(read_corpus(put(tmp_path / name, text), **options))


CLEAN = {
    "numbers-as-floats.txt": rows("{n:.1f}\t{word}\t{tag}", after=""),
    "numbers-as-floats.csv": "id,word,tag\n" + rows("{n:.1f},{word},{tag}", after=""),
    "numbers-with-exponents.txt": rows("{n:.0E}\t{word}\t{tag}"),
    "numbers-with-exponents-and-no-breaks.txt": rows("{n:.2E}\t{word}\t{tag}", after=""),
    "short-comments.txt": rows("{word} {tag} O O", before="# id 1\n# source: web\n"),
    "heading-text.txt": "TEXT LEMMA POS\n" + rows("{word} {lemma} {tag}"),
    "heading-text.tsv": "text\tlabel\n" + rows("{word}\t{tag}"),
    "heading-text.csv": "text,pos\n" + rows("{word},{tag}", after=",\n"),
    "sets-of-lemmas.vrt": rows("{word}\t|{lemma}|\t{tag}", "<s>\n", "</s>\n"),
    "lemmas-with-suffixes.vrt": rows("{word}\t{lemma}-n\t{tag}", "<s>\n", "</s>\n"),
    "list-for-each-column.json": json.dumps({"tokens": WORDS, "tags": TAGS}),
    "dataset-viewer.json": json.dumps({"rows": [{"row_idx": 0, "row": record} for record in RECORDS]}),
    "pairs.jsonl": lines({"tokens": list(zip(*sentence, strict=True))} for sentence in TAGGED),
    "tacred.jsonl": lines({"token": words, "stanford_pos": tags} for words, tags in TAGGED),
}


@pytest.mark.parametrize("name", CLEAN)
def test_a_clean_file_reads_without_a_warning(read, caplog, name):
    assert read(name, CLEAN[name]) == TAGGED
    assert not caplog.text


@pytest.mark.parametrize(
    "text",
    [json.dumps({"text": TEXTS, "label": [0, 1]}), lines({"data": text, "label": []} for text in TEXTS)],
    ids=["list for each column", "doccano"],
)
def test_texts_in_json(read, text):
    assert read("a.json", text) == UNTAGGED


@pytest.mark.parametrize("header", ["", "word\tlemma\ttag\n"])
def test_a_lemma_may_hold_a_space(read, header):
    text = header + rows("{word}\t{lemma}\t{tag}").replace("leave", "leave behind")
    assert read("a.txt", text) == TAGGED


def test_token_rows_may_spell_their_sentence_otherwise(read):
    frame = pd.DataFrame({"sentence_id": [1, 2], "sentence": TEXTS, "token": WORDS, "upos": TAGS})
    frame["sentence"] = frame["sentence"].str.upper()
    assert read("a.csv", frame.explode(["token", "upos"]).to_csv(index=False)) == TAGGED


@pytest.mark.parametrize("title", ["Harbour", "Harbour notes", "Notes from the harbour\t"])
def test_a_title_above_the_header_is_left_out_and_counted(read, caplog, title):
    assert read("a.tsv", f"{title}\n\nword\ttag\n" + rows("{word}\t{tag}")) == TAGGED
    assert "left out 1 row above the table" in caplog.text


def test_a_header_of_unknown_names_is_no_token(read):
    assert read("a.txt", "Wort\tWortart\n" + rows("{word}\t{tag}")) == TAGGED


@pytest.mark.parametrize("altered", range(12))
def test_an_altered_sentence_cell_changes_nothing_or_is_refused(read, altered):
    frame = pd.DataFrame({"sentence_id": [1, 2], "sentence": TEXTS, "token": WORDS, "upos": TAGS})
    frame = frame.explode(["token", "upos"], ignore_index=True)
    frame.loc[altered, "sentence"] += " And so on ."
    assert read("a.csv", frame.to_csv(index=False)) == TAGGED
    with pytest.raises(DomainsimError, match="stop short of the sentence"):
        read("a.csv", frame.iloc[:, 1:].to_csv(index=False))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Stamm\tWort\tWortart\n" + rows("{lemma}\t{word}\t{tag}")),
        ("a.csv", "Stamm;Wort;POS\n" + rows("{lemma};{word};{tag}", after=";;\n")),
        ("a.csv", "word,Wort,tag\n" + rows("{lemma},{word},{tag}", after=",,\n")),
        ("a.conllup", "# global.columns = ID FORM WORT UPOS\n" + rows("{n}\t{lemma}\t{word}\t{tag}")),
    ],
    ids=["columns", "csv", "csv with a usual name", "conllup"],
)
def test_the_word_column_may_be_a_heading(read, caplog, name, text):
    assert read(name, text, word_column="wort") == TAGGED
    assert not caplog.text


def test_a_word_column_that_is_a_name_or_a_number_from_1():
    assert [Reading(word_column=given).word_column for given in (2, "2", "form")] == ["2", "2", "form"]
    for given in (0, "0", "-1", ""):
        with pytest.raises(
            DomainsimError, match="word_column: should be a column's number from 1, or its name"
        ):
            parse(Reading, {"word_column": given}, "config")


@pytest.mark.parametrize(
    ("row", "column"),
    [("{lemma}\t{word}\t{tag}", 2), ("{n} {lemma} {word} {tag}", 3), ("{lemma}\t{tag}\t{word}", 3)],
)
def test_lemmas_before_the_words_are_refused_until_the_column_is_given(read, row, column):
    with pytest.raises(DomainsimError, match=f"the lemmas of column {column}.*--word-column"):
        read("a.txt", rows(row))
    assert read("a.txt", rows(row), word_column=column) == TAGGED


@pytest.mark.parametrize("number", ["{n:.1f}", "{n:.0E}"])
def test_conllu_with_reformatted_numbers_is_refused(read, number):
    with pytest.raises(DomainsimError, match="line 1: has the token number 1"):
        read("a.conllu", rows(number + "\t{word}\t_\t{tag}\t_\t_\t0\t_\t_\t_"))


@pytest.mark.parametrize("row", ["\t0.{n}", "0.{n}\t", "{n}\t\t0.{n}", "a{n}\t\t{n}"])
def test_scores_beside_an_empty_column_are_no_words(read, row):
    with pytest.raises(DomainsimError, match=r"no column holds sentences|its lines have columns"):
        read("a.tsv", rows(row, after=""))


@pytest.mark.parametrize("tag_column", ["xpos", "UPOS", "2", "4"])
def test_a_tag_column_meant_for_conll_leaves_records_their_own_tags(read, caplog, tag_column):
    text = lines({"tokens": words, "lemmas": words, "pos": tags} for words, tags in TAGGED)
    assert read("a.jsonl", text, tag_column=tag_column) == TAGGED
    assert "--tag-column does not apply" in caplog.text


def test_entities_do_not_stand_in_for_xpos(read):
    text = lines({"tokens": words, "ner_tags": ["O"] * 6} for words in WORDS)
    assert read("a.jsonl", text, tag_column="xpos") == UNTAGGED


@pytest.mark.parametrize(
    ("name", "text", "is_unused"),
    [
        ("a.jsonl", lines(RECORDS), True),
        ("a.csv", CLEAN["heading-text.csv"], True),
        ("a.jsonl", lines({"text": text} for text in TEXTS), False),
    ],
    ids=["token lists", "token rows", "texts"],
)
def test_a_tokenizer_that_has_nothing_to_cut_gets_a_warning(read, caplog, name, text, is_unused):
    read(name, text, tokenizer="unicode")
    assert ("--tokenizer does not apply" in caplog.text) == is_unused


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0], [1]])
def test_vertical_sentences_are_written_back_in_whole_documents(tmp_path, order):
    first, second, third = (f"<s>\n{word}\tNN\n.\tSENT\n</s>\n" for word in ("Fog", "Rain", "Hail"))
    text = f'<doc genre="news">\n<text>\n{first}{second}</text>\n</doc>\n<doc genre="chat">\n{third}</doc>\n'
    output = Output(*read_verbatim(put(tmp_path / "a.vrt", text), Reading(), verbatim=True))
    root = ElementTree.fromstring(f"<all>{''.join(output.text(np.array(order)))}</all>")
    written = [(doc.get("genre"), sentence.text.split()[0]) for doc in root for sentence in doc.iter("s")]
    assert written == [[("news", "Fog"), ("news", "Rain"), ("chat", "Hail")][number] for number in order]


@pytest.mark.parametrize(
    "settings",
    [{"compression": "zstd"}, {"row_group_size": 1}, {"version": "1.0", "use_compliant_nested_type": False}],
    ids=str,
)
@pytest.mark.parametrize(
    "kind",
    [
        pyarrow.large_list(pyarrow.large_string()),
        pyarrow.list_(pyarrow.string(), 6),
        pyarrow.list_(pyarrow.dictionary(pyarrow.int32(), pyarrow.string())),
    ],
    ids=["large", "fixed size", "categories"],
)
def test_parquet_however_its_lists_are_stored(tmp_path, kind, settings):
    table = pyarrow.table({"tags": pyarrow.array(TAGS, kind), "tokens": pyarrow.array(WORDS, kind)})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet", **settings)
    assert sentences(read_corpus(tmp_path / "a.parquet")) == TAGGED


def test_parquet_with_an_index_categories_and_ids_that_are_not_filled_down(tmp_path):
    frame = pd.DataFrame(RECORDS).explode(["tokens", "tags"]).astype("category")
    frame["sentence_id"] = np.where(frame.index.duplicated(), np.nan, frame.index)
    frame.to_parquet(tmp_path / "a.parquet")
    assert sentences(read_corpus(tmp_path / "a.parquet")) == TAGGED
