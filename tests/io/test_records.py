"""Records and tables, as the tools that people use write them. All text here is made up."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domainsim import DomainsimError, read_corpus
from domainsim.io.corpora import read as read_verbatim
from domainsim.io.memory import read_data
from domainsim.io.options import Reading
from domainsim.io.records.cells import parse_list
from domainsim.io.writing import Output
from support.corpora import content
from support.licensed import put

INPUTS = Path(__file__).parent / "inputs"
TAGGED = ["We/PRP left/VBD ./.", "Fog/NN came/VBD down/RP"]
PLAIN = ["We left it late .", "Fog came down again ."]
TEXTS = ["We left it late.", "Fog came down again."]
LISTS = pd.DataFrame(
    {
        "tokens": [["We", "left", "."], ["Fog", "came", "down"]],
        "tags": [["PRP", "VBD", "."], ["NN", "VBD", "RP"]],
    }
)
ROWS = (
    LISTS.explode(["tokens", "tags"])
    .set_axis(["word", "tag"], axis=1)
    .rename_axis("sentence_id")
    .reset_index()
)
OBJECTS = [
    [{"text": word, "id": 0, "pos": tag} for word, tag in zip(words, tags, strict=True)]
    for words, tags in LISTS.to_numpy()
]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def shown(corpus):
    return [
        " ".join(map("{}/{}".format, words, tags) if tags else words) for words, tags in corpus.sentences()
    ]


@pytest.fixture
def read(tmp_path):
    return lambda name, text, **options: read_corpus(put(tmp_path / name, text), **options)


@pytest.mark.parametrize(
    ("name", "flags", "n_tokens", "n_sentences", "start"),
    [
        ("lists.csv", [], 18, 3, "The/DT ferry/NN"),
        ("numpy-lists.csv", [], 7, 2, "The/_ ferry/_"),
        ("token-rows.csv", [], 18, 3, "The/DT ferry/NN"),
        ("hf-ner.jsonl", ["--tag-column", "ner_tags"], 18, 3, "The/O ferry/O left/O Oslo/B-LOC"),
        ("hf-ud.jsonl", ["--tag-column", "xpos"], 4, 1, "We/PRP ca/MD n't/RB ./."),
        ("prodigy.jsonl", [], 18, 3, "The/_ ferry/_"),
        ("labelstudio.json", ["--text-field", "data.text"], 18, 3, "The/_ ferry/_"),
        ("leipzig-sentences.txt", ["--text-field", "2"], 18, 3, "The/_ ferry/_"),
        ("quote-span.tsv", [], 18, 3, '"/_ The/_ ferry/_'),
        ("spacy-v2.json", ["--format", "jsonl"], 4, 1, "The/DT ferry/NN"),
    ],
)
def test_the_command_reads_the_example_files(command, name, flags, n_tokens, n_sentences, start):
    status, output, _ = command("convert", INPUTS / name, "--to", "conllu", *flags)
    rows = [line.split("\t") for line in output.splitlines() if "\t" in line]
    assert (status, len(rows), output.count("# sent_id")) == (0, n_tokens, n_sentences)
    assert " ".join(f"{row[1]}/{row[3]}" for row in rows).startswith(start)


CASES = {
    "python-lists": ("a.csv", LISTS.to_csv(), {}, TAGGED),
    "lists-between-tabs": ("a.tsv", LISTS.to_csv(sep="\t", index=False), {}, TAGGED),
    "json-lists": ("a.csv", LISTS.map(json.dumps).to_csv(), {}, TAGGED),
    "numpy-lists": ("a.csv", LISTS.map(np.array).to_csv(), {}, TAGGED),
    "numpy-reprs": ("a.csv", LISTS.map(lambda items: repr(np.array(items, object))).to_csv(), {}, TAGGED),
    "numpy-strings": ("a.csv", LISTS.map(lambda items: list(np.array(items))).to_csv(), {}, TAGGED),
    "tags-between-spaces": ("a.csv", LISTS.map(" ".join).to_csv(), {}, TAGGED),
    "pairs-in-a-cell": ("a.csv", "sentence\n\"[('We', 'PRP'), ('go', 'VB')]\"\n", {}, ["We/PRP go/VB"]),
    "brackets-in-text": ("a.csv", "text\n[deleted]\n[1] is a note\n", {}, ["[deleted]", "[1] is a note"]),
    "token-rows": ("a.csv", ROWS.to_csv(), {}, TAGGED),
    "token-rows-between-tabs": ("a.tsv", ROWS.to_csv(sep="\t", index=False), {}, TAGGED),
    "token-rows-in-json": ("a.jsonl", ROWS.to_json(orient="records", lines=True), {}, TAGGED),
    "token-rows-by-id": ("a.csv", ROWS.rename(columns={"sentence_id": "id"}).to_csv(), {}, TAGGED),
    "token-rows-by-number": ("a.csv", ROWS[["word", "tag"]].assign(id=[1, 2, 3] * 2).to_csv(), {}, TAGGED),
    "token-rows-by-gap": ("a", "word,tag\nWe,A\ngo,B\n,\nNo,C\nway,D\n", {}, ["We/A go/B", "No/C way/D"]),
    "token-rows-with-a-chance-gap": ("a.csv", ROWS.to_csv().replace("PRP\n", "PRP\n\n"), {}, TAGGED),
    "token-rows-of-documents": (
        "a.csv",
        "doc_id,sentence_id,token,pos\na,1,We,A\n,,go,B\n,2,No,C\nb,1,NA,D\n,,null,E\nc,1,So,F\n",
        {},
        ["We/A go/B", "No/C", "NA/D null/E", "So/F"],
    ),
    "token-rows-without-header": (
        "a.csv",
        ROWS.to_csv(index=False, header=False),
        {"text_field": "2", "tag_column": "3"},
        TAGGED,
    ),
    "a-word-of-each-sentence": (
        "a.csv",
        f"sentence,word,label\n{TEXTS[0]},left,1\n{TEXTS[1]},Fog,0\n",
        {},
        PLAIN,
    ),
    "a-word-of-each-list": ("a.jsonl", '{"tokens": ["We", "go"], "word": "go", "label": 1}', {}, ["We go"]),
    "token-rows-with-their-sentence": (
        "a.csv",
        ROWS.assign(sentence=["We left."] * 3 + ["Fog came down"] * 3).iloc[:, 1:].to_csv(),
        {},
        TAGGED,
    ),
    "token-rows-by-word-column": (
        "a.csv",
        "sent,word,lemma\n1,We,we\n1,went,go\n",
        {"word_column": 3},
        ["we go"],
    ),
    "semicolons-without-header": ("a.txt", f"1;0,5;{TEXTS[0]}\n2;1;{TEXTS[1]}\n", {}, PLAIN),
    "one-column": ("a.tsv", "text\nWell, we left it.\n", {}, ["Well , we left it ."]),
    "numbers-that-start-prose": (
        "a.txt",
        "1,000 of us left .\n2,000 of us came .\n",
        {},
        ["1,000 of us left .", "2,000 of us came ."],
    ),
    "token-objects": ("a.jsonl", lines({"text": "x", "tokens": one} for one in OBJECTS), {}, TAGGED),
    "token-objects-by-path": (
        "a.jsonl",
        lines({"doc": {"items": one}} for one in OBJECTS),
        {"text_field": "doc.items", "tag_column": "pos"},
        TAGGED,
    ),
    "stanza": ("a.json", json.dumps(OBJECTS, indent=2), {}, TAGGED),
    "corenlp": ("a.json", json.dumps({"sentences": [{"tokens": one} for one in OBJECTS]}), {}, TAGGED),
    "white-space-token": ("a.jsonl", '{"tokens": ["a", "\\n"], "tags": ["X", "_SP"]}', {}, ["a/X"]),
    "integer-tags": ("a.jsonl", '{"tokens": ["a", "b"], "ner_tags": [0, 3]}', {}, ["a/0 b/3"]),
    "tags-by-number": ("a.jsonl", '{"tokens": ["a"], "p": ["X"], "q": ["Y"]}', {"tag_column": "3"}, ["a/Y"]),
    "root-without-head": ("a.jsonl", '{"tokens": ["We", "go"], "head": [2, null]}', {}, ["We go"]),
    "count-of-tokens": ("a.jsonl", lines({"tokens": 5, "text": text} for text in TEXTS), {}, PLAIN),
    "label-studio": ("a.json", json.dumps([{"data": {"text": text}} for text in TEXTS]), {}, PLAIN),
    "item-of-a-list": (
        "a.jsonl",
        lines({"turns": [{"say": "Hi"}, {"say": text}]} for text in TEXTS),
        {"text_field": "turns.1.say"},
        PLAIN,
    ),
    "list-of-sentences": ("a.jsonl", json.dumps({"text": TEXTS}), {}, PLAIN),
    "array-of-texts": ("a.json", json.dumps(TEXTS, indent=1), {}, PLAIN),
    "texts-with-entities": ("a.json", json.dumps([[text, {"entities": []}] for text in TEXTS]), {}, PLAIN),
    "printed-lists": ("a.txt", "['We', 'go']\n['No', 'way']\n", {}, ["We go", "No way"]),
    "lone-surrogate": ("a.jsonl", '{"text": "so \\ud83d", "user": "\\ud83d"}', {}, ["so ?"]),
    **{
        f"pandas-{orient}": ("a.json", LISTS.to_json(orient=orient), {}, TAGGED)
        for orient in ("columns", "index", "split", "records", "table")
    },
    "other-heading": ("a.csv", f"review,stars\n{TEXTS[0]},1\n{TEXTS[1]},5\n", {}, PLAIN),
    "numbered-heading": ("a.csv", pd.Series(TEXTS).to_csv(), {}, PLAIN),
    "column-by-number": ("a.csv", f"id,q\n2,{TEXTS[0]}\n3,{TEXTS[1]}\n", {"text_field": "2"}, PLAIN),
    "id-score-text": ("a.txt", f"1_1\t-0.9\t{TEXTS[0]}\r\n1_2\t2.25\t{TEXTS[1]}", {}, PLAIN),
    "text-label": ("a.txt", f"{TEXTS[0]}  \t0\n{TEXTS[1]}\t1\n", {}, PLAIN),
    "label-text": ("a.csv", f"ham,{TEXTS[0]}\nspam,{TEXTS[1]}\n", {}, PLAIN),
    "text-like-a-heading": ("a", f"Content.\t1\n{TEXTS[0]}\t0\n{TEXTS[1]}\t1\n", {}, ["Content .", *PLAIN]),
    "date-and-text": (
        "a.csv",
        f"0,Mon Apr 06 22:19:45 PDT 2009,{TEXTS[0]}\n4,Tue Apr 07 01:00:00 PDT 2009,{TEXTS[1]}\n",
        {},
        PLAIN,
    ),
    "quotes-that-are-text": (
        "a.tsv",
        '0\t" we left it late\t1\n1\tfog came down\t0\n2\tand so we stayed "\t0\n',
        {},
        ['" we left it late', "fog came down", 'and so we stayed "'],
    ),
    "quotes-that-are-quoting": (
        "a.tsv",
        'id\ttext\n1\t"we all said\n"" no "" twice"\n',
        {},
        ["we all said", '" no " twice'],
    ),
}


@pytest.mark.parametrize(("name", "text", "options", "sentences"), CASES.values(), ids=CASES)
def test_reads(read, name, text, options, sentences):
    assert shown(read(name, text, **options)) == sentences


@pytest.mark.parametrize("case", CASES)
def test_sentences_written_back_in_another_order_read_the_same(tmp_path, read, case):
    name, text, options, sentences = CASES[case]
    output = Output(*read_verbatim(put(tmp_path / name, text), Reading(**options), verbatim=True))
    order = np.arange(len(sentences))[::-1]
    if case == "item-of-a-list":  # the list becomes an object with the one item
        assert '"turns": {"1"' in "".join(output.text(order))
    assert shown(read(f"out{output.suffix}", "".join(output.text(order)), **options)) == sentences[::-1]


def test_sentences_with_the_same_id_stay_apart_when_written(tmp_path, read):
    text = "sent_id,word,tag\n1,a,X\n1,b,X\n2,c,X\n2,d,X\n1,e,X\n1,f,X\n"
    output = Output(*read_verbatim(put(tmp_path / "a.csv", text), Reading(), verbatim=True))
    assert shown(read("b.csv", "".join(output.text(np.array([0, 2]))))) == ["a/X b/X", "e/X f/X"]


def test_token_rows_of_two_files_are_written_as_conllu(tmp_path):
    for name in ("a.csv", "b.csv"):
        put(tmp_path / name, ROWS.to_csv())
    assert Output(*read_verbatim(tmp_path, Reading(), verbatim=True)).suffix == ".conllu"


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("a.csv", LISTS.to_csv(index=False), {"tag_column": "ner"}, "'ner' with tags, but: tokens, tags."),
        ("a.csv", ROWS.to_csv(index=False), {"tag_column": "ner"}, "but: sentence_id, word, tag."),
        ("a.csv", ROWS.to_csv(index=False), {"text_field": "form"}, "'form', but: sentence_id, word, tag."),
        ("a.jsonl", '{"data": {"text": "a"}}', {"text_field": "data.txt"}, "but: data, data.text."),
        ("a.jsonl", '{"tokens": ["a"], "ner_tags": [1]}', {"tag_column": "ner"}, "but: tokens, ner_tags."),
        ("a.csv", "text,label\nWe go,pos\n", {"tag_column": "label"}, "line 2: has not one tag for each"),
        ("a.tsv", f"{TEXTS[0]}\t1\n{TEXTS[1]}\t0\n", {"text_field": "3"}, "has no field '3', but: 1, 2."),
        ("a.tsv", f"{TEXTS[0]}\t{TEXTS[1]}\n" * 2, {}, "columns 1, 2 all hold sentences"),
        (
            "a.csv",
            "1,We,PRP\n1,go,VB\n",
            {},
            "--text-field, or add a header. The first rows are:\n  1: 1 | 2: We",
        ),
        ("a.csv", f"file,title\na,{TEXTS[0]}\nb,{TEXTS[1]}\n", {}, "but: file, title."),
        (
            "a.csv",
            'id,text\n1,"We left.\n2,Fog came."\n',
            {},
            "line 2: has a quoted cell that holds the next",
        ),
        ("a.csv", "tokens\n['a' 'b' ... 'y' 'z']\n", {}, "line 2: has no whole list in 'tokens'"),
        ("a.csv", "tokens\n['a' 'b']\n['c']\n[print(1)]\n", {}, "line 4: has no whole list"),
        ("a.csv", 'tokens\n"[We, go]"\n"[No, way]"\n', {}, "line 2: has no whole list"),
        (
            "a.csv",
            'sent,word,tag\n1,",A\n1,Hi,B\n1,",C\n1,x,D\n1,y,E\n',
            {},
            "line 2: has a token that runs over",
        ),
        ("a.csv", "sent,word,tag\n" + "1,a,X\n2,b,Y\n" * 4, {}, "Sort them by 'sent'"),
        ("a.json", '[{"text": "a"},]', {}, "line 1: is not one whole JSON object"),
        ("a.json", '["a.txt", "b.txt"]', {}, "is a list of names or words"),
    ],
)
def test_doubt_is_refused_with_its_cause(read, name, text, options, message):
    with pytest.raises(DomainsimError, match=re.escape(message)):
        read(name, text, **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sent,word,tag\n1,We,A\n1,,B\n1,go,C\n", "left out 1 row without a word"),
        ("sent,word,tag\n1,We,A\n1,#NAME?,B\n1,go,C\n", "line 3: has a token that a spreadsheet made"),
    ],
)
def test_what_may_be_wrong_gets_a_warning(read, caplog, text, message):
    read("a.csv", text)
    assert message in caplog.text


def test_several_lists_of_tags_are_not_chosen_from(read):
    corpus = read("a.jsonl", '{"tokens": ["a", "b"], "ner_tags": [0, 1], "chunk_tags": [2, 3]}')
    with pytest.raises(DomainsimError, match=r"ner_tags, chunk_tags\. Name the field with the tags"):
        corpus.require_tags("training")


@pytest.mark.parametrize("tag_column", ["ner_tags", "2"])
def test_the_tag_column_of_another_corpus_does_not_hinder_raw_text(read, caplog, tag_column):
    assert shown(read("a.csv", f"text,label\n{TEXTS[0]},1\n", tag_column=tag_column)) == PLAIN[:1]
    assert "--tag-column does not apply" in caplog.text


@pytest.mark.parametrize("frame", [ROWS, pd.read_csv(io.StringIO(LISTS.to_csv()))], ids=["rows", "cells"])
def test_tables_in_memory_read_as_their_files_do(frame):
    assert shown(read_data(frame, Reading(), "data")[0]) == TAGGED


@settings(max_examples=100)
@given(st.lists(st.text(st.characters(exclude_characters="\0"), min_size=1), min_size=1, max_size=30))
def test_a_list_comes_back_from_each_spelling(tokens):
    for text in (str(tokens), json.dumps(tokens, ensure_ascii=False), str(np.array(tokens))):
        assert parse_list(text) == tokens


@settings(max_examples=60)
@given(
    sentences=st.lists(
        st.lists(st.text("ab\"',;|[#1", min_size=1), min_size=2, max_size=5), min_size=1, max_size=5
    ),
    delimiter=st.sampled_from(",;\t"),
    repeats_ids=st.booleans(),
)
def test_token_rows_come_back_from_the_csv_module(tmp_path_factory, sentences, delimiter, repeats_ids):
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter)
    writer.writerow(["Sentence #", "Word", "POS"])
    for number, words in enumerate(sentences):
        writer.writerows([number if repeats_ids or not i else "", word, "X"] for i, word in enumerate(words))
    corpus = read_corpus(put(tmp_path_factory.getbasetemp() / "rows.csv", text.getvalue()))
    assert content(corpus) == [(words, ["X"] * len(words)) for words in sentences]


@pytest.mark.parametrize(
    ("name", "n_texts", "n_domains"),
    [("vader", 23_703, 4), ("uci-sentences", 3000, 3), ("cad-imdb", 4880, 2), ("poem-sentiment", 1101, 3)],
)
def test_the_real_text_collections_have_their_known_sizes(mirror, name, n_texts, n_domains):
    corpus = read_corpus(mirror / "tasks" / f"{name}.tar.xz", tokenizer="whitespace")  # which is quicker
    assert (len(np.unique(corpus.document_ids)), len(corpus.domains)) == (n_texts, n_domains)
    assert corpus.vocabulary.decode(np.bincount(corpus.words).argsort()[-3:]).count("the") == 1


def test_a_readme_between_underscores_is_no_text(tmp_path):
    put(tmp_path / "_README_.txt", "For people.")
    put(tmp_path / "a.txt", f"1\t{TEXTS[0]}\n2\t{TEXTS[1]}\n")
    assert shown(read_corpus(tmp_path)) == PLAIN


def test_a_first_row_with_an_id_is_data(read):
    assert shown(read("a.csv", f"a7,Superb\nb2,{TEXTS[0]}\nc5,{TEXTS[1]}\n")) == ["Superb", *PLAIN]


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
@pytest.mark.parametrize("label", ["pos\t", "1\t", "1\t "])
@pytest.mark.parametrize("text", ['"Fog" we all said', '"we left it late', '"Fog": we said "no"'])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_text_after_a_tab_may_start_with_a_quotation_mark(read, name, label, text, place):
    texts = [*PLAIN[:place], text, *PLAIN[place:]]
    assert shown(read(name, "".join(f"{label}{one}\n" for one in texts), tokenizer="whitespace")) == texts


def test_each_sentence_knows_its_row_and_missing_tags_spare_the_others(tmp_path):
    put(
        tmp_path / "a.jsonl",
        lines([{"text": "We left. It rained.", "n": 1}, {"text": None}, {"text": "Go."}]),
    )
    put(tmp_path / "b.jsonl", lines([{"tokens": ["a", "b"], "tags": ["X", None]}]))
    corpus, source = read_verbatim(tmp_path, Reading(), verbatim=True)
    assert (source.row_ids, len(source.rows), source.unread) == ([0, 0, 2, 3], 4, ["n"])
    assert corpus.tagset.decode(source.tags[-4:]) == ["_", "_", "X", "_"]
