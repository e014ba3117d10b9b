"""Records and tables, as the tools that people use write them. All text here is made up."""

import csv
import io
import json
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domainsim import DomainsimError, read_corpus
from domainsim.io.corpora import read as read_verbatim
from domainsim.io.memory import read_data
from domainsim.io.options import Reading
from domainsim.io.records.cells import parse_list
from domainsim.io.writing import Output
from support.corpora import content, shown
from support.licensed import put
from support.reading import reads, refuses
from support.samples import BOATS, rows

TAGGED = "We/PRP left/VBD ./. ¶ Fog/NN came/VBD down/RP"
PLAIN = "We left it late . ¶ Fog came down again ."
TEXTS = ["We left it late.", "Fog came down again."]
WORDS = [["We", "left", "."], ["Fog", "came", "down"]]
TAGS = [["PRP", "VBD", "."], ["NN", "VBD", "RP"]]
PAIRS = list(zip(WORDS, TAGS, strict=True))
LISTS = pd.DataFrame({"tokens": WORDS, "tags": TAGS})
ROWS = pd.DataFrame({"sentence_id": [0, 1], "word": WORDS, "tag": TAGS}).explode(
    ["word", "tag"], ignore_index=True
)
OBJECTS = [[{"text": word, "id": 0, "pos": tag} for word, tag in zip(*pair, strict=True)] for pair in PAIRS]
in_csv, in_jsonl = partial(reads, name="a.csv"), partial(reads, name="a.jsonl")


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


QUIRKS = {
    "python-lists": in_csv(LISTS.to_csv(), TAGGED),
    "lists-between-tabs": reads(LISTS.to_csv(sep="\t", index=False), TAGGED, "a.tsv"),
    "json-lists": in_csv(LISTS.map(json.dumps).to_csv(), TAGGED),
    "numpy-lists": in_csv(LISTS.map(np.array).to_csv(), TAGGED),
    "numpy-reprs": in_csv(LISTS.map(lambda items: repr(np.array(items, object))).to_csv(), TAGGED),
    "numpy-strings": in_csv(LISTS.map(lambda items: list(np.array(items))).to_csv(), TAGGED),
    "tags-between-spaces": in_csv(LISTS.map(" ".join).to_csv(), TAGGED),
    "pairs-in-a-cell": in_csv("sentence\n\"[('We', 'PRP'), ('go', 'VB')]\"\n", "We/PRP go/VB"),
    "brackets-in-text": in_csv("text\n[deleted]\n[1] is a note\n", "[deleted] ¶ [1] is a note"),
    "token-rows": in_csv(ROWS.to_csv(), TAGGED),
    "token-rows-between-tabs": reads(ROWS.to_csv(sep="\t", index=False), TAGGED, "a.tsv"),
    "token-rows-in-json": in_jsonl(ROWS.to_json(orient="records", lines=True), TAGGED),
    "token-rows-by-id": in_csv(ROWS.rename(columns={"sentence_id": "id"}).to_csv(), TAGGED),
    "token-rows-by-number": in_csv(ROWS[["word", "tag"]].assign(id=[1, 2, 3] * 2).to_csv(), TAGGED),
    "token-rows-by-gap": reads("word,tag\nWe,A\ngo,B\n,\nNo,C\nway,D\n", "We/A go/B ¶ No/C way/D"),
    "token-rows-with-a-chance-gap": in_csv(ROWS.to_csv().replace("PRP\n", "PRP\n\n"), TAGGED),
    "token-rows-of-documents": in_csv(
        "doc_id,sentence_id,token,pos\na,1,We,A\n,,go,B\n,2,No,C\nb,1,NA,D\n,,null,E\nc,1,So,F\n",
        "We/A go/B ¶ No/C ¶ NA/D null/E ¶ So/F",
    ),
    "token-rows-without-header": in_csv(
        ROWS.to_csv(index=False, header=False), TAGGED, text_field="2", tag_column="3"
    ),
    "a-word-of-each-sentence": in_csv(f"sentence,word,label\n{TEXTS[0]},left,1\n{TEXTS[1]},Fog,0\n", PLAIN),
    "a-word-of-each-list": in_jsonl('{"tokens": ["We", "go"], "word": "go", "label": 1}', "We go"),
    "token-rows-with-their-sentence": in_csv(
        ROWS.assign(sentence=["We left."] * 3 + ["Fog came down"] * 3).iloc[:, 1:].to_csv(), TAGGED
    ),
    "token-rows-by-word-column": in_csv("sent,word,lemma\n1,We,we\n1,went,go\n", "we go", word_column=3),
    "semicolons-without-header": reads(f"1;0,5;{TEXTS[0]}\n2;1;{TEXTS[1]}\n", PLAIN, "a.txt"),
    "one-column": reads("text\nWell, we left it.\n", "Well , we left it .", "a.tsv"),
    "numbers-that-start-prose": reads(
        "1,000 of us left .\n2,000 of us came .\n", "1,000 of us left . ¶ 2,000 of us came .", "a.txt"
    ),
    "token-objects": in_jsonl(lines({"text": "x", "tokens": one} for one in OBJECTS), TAGGED),
    "token-objects-by-path": in_jsonl(
        lines({"doc": {"items": one}} for one in OBJECTS), TAGGED, text_field="doc.items", tag_column="pos"
    ),
    "stanza": reads(json.dumps(OBJECTS, indent=2), TAGGED, "a.json"),
    "corenlp": reads(json.dumps({"sentences": [{"tokens": one} for one in OBJECTS]}), TAGGED, "a.json"),
    "white-space-token": in_jsonl('{"tokens": ["a", "\\n"], "tags": ["X", "_SP"]}', "a/X"),
    "integer-tags": in_jsonl('{"tokens": ["a", "b"], "ner_tags": [0, 3]}', "a/0 b/3"),
    "tags-by-number": in_jsonl('{"tokens": ["a"], "p": ["X"], "q": ["Y"]}', "a/Y", tag_column="3"),
    "root-without-head": in_jsonl('{"tokens": ["We", "go"], "head": [2, null]}', "We go"),
    "count-of-tokens": in_jsonl(lines({"tokens": 5, "text": text} for text in TEXTS), PLAIN),
    "label-studio": reads(json.dumps([{"data": {"text": text}} for text in TEXTS]), PLAIN, "a.json"),
    "item-of-a-list": in_jsonl(
        lines({"turns": [{"say": "Hi"}, {"say": text}]} for text in TEXTS), PLAIN, text_field="turns.1.say"
    ),
    "list-of-sentences": in_jsonl(json.dumps({"text": TEXTS}), PLAIN),
    "array-of-texts": reads(json.dumps(TEXTS, indent=1), PLAIN, "a.json"),
    "texts-with-entities": reads(json.dumps([[text, {"entities": []}] for text in TEXTS]), PLAIN, "a.json"),
    "printed-lists": reads("['We', 'go']\n['No', 'way']\n", "We go ¶ No way", "a.txt"),
    "lone-surrogate": in_jsonl('{"text": "so \\ud83d", "user": "\\ud83d"}', "so ?"),
    **{
        f"pandas-{way}": reads(LISTS.to_json(orient=way), TAGGED, "a.json")
        for way in ("columns", "index", "split", "records", "table")
    },
    "other-heading": in_csv(f"review,stars\n{TEXTS[0]},1\n{TEXTS[1]},5\n", PLAIN),
    "numbered-heading": in_csv(pd.Series(TEXTS).to_csv(), PLAIN),
    "column-by-number": in_csv(f"id,q\n2,{TEXTS[0]}\n3,{TEXTS[1]}\n", PLAIN, text_field="2"),
    "id-score-text": reads(f"1_1\t-0.9\t{TEXTS[0]}\r\n1_2\t2.25\t{TEXTS[1]}", PLAIN, "a.txt"),
    "text-label": reads(f"{TEXTS[0]}  \t0\n{TEXTS[1]}\t1\n", PLAIN, "a.txt"),
    "label-text": in_csv(f"ham,{TEXTS[0]}\nspam,{TEXTS[1]}\n", PLAIN),
    "text-like-a-heading": reads(f"Content.\t1\n{TEXTS[0]}\t0\n{TEXTS[1]}\t1\n", f"Content . ¶ {PLAIN}"),
    "date-and-text": in_csv(
        f"0,Mon Apr 06 22:19:45 PDT 2009,{TEXTS[0]}\n4,Tue Apr 07 01:00:00 PDT 2009,{TEXTS[1]}\n", PLAIN
    ),
    "quotes-that-are-text": reads(
        '0\t" we left it late\t1\n1\tfog came down\t0\n2\tand so we stayed "\t0\n',
        '" we left it late ¶ fog came down ¶ and so we stayed "',
        "a.tsv",
    ),
    "quotes-that-are-quoting": reads(
        'id\ttext\n1\t"we all said\n"" no "" twice"\n', 'we all said ¶ " no " twice', "a.tsv"
    ),
    "list-for-each-column": reads(json.dumps({"tokens": WORDS, "tags": TAGS}), TAGGED, "a.json", warns=""),
    "list-of-texts-for-a-column": reads(json.dumps({"text": TEXTS, "label": [0, 1]}), PLAIN, "a.json"),
    "dataset-viewer": reads(
        json.dumps({"rows": [{"row_idx": 0, "row": row} for row in LISTS.to_dict("records")]}),
        TAGGED,
        warns="",
    ),
    "doccano": reads(lines({"data": text, "label": []} for text in TEXTS), PLAIN, "a.json"),
    "pairs": in_jsonl(lines({"tokens": list(zip(*pair, strict=True))} for pair in PAIRS), TAGGED, warns=""),
    "tacred": in_jsonl(lines({"token": one, "stanford_pos": tags} for one, tags in PAIRS), TAGGED, warns=""),
    "a-first-row-with-an-id": in_csv(f"a7,Superb\nb2,{TEXTS[0]}\nc5,{TEXTS[1]}\n", f"Superb ¶ {PLAIN}"),
    "a-bracket-after-a-full-stop": in_csv("word,tag\nGo,A\n.,B\n),C\nNo,D\n", "Go/A ./B )/C ¶ No/D"),
}
OTHERS = [
    reads('{"tokens": ["a"], "upos": ["DET"], "xpos": ["DT"]}', "a/DT", tag_column="xpos"),
    reads('{"tokens": ["a", "b"], "tags": ["DT", null]}', "a b"),
    reads(
        "review\tlabel\nSo very good\tpos\nNot at all\tneg", "So very good ¶ Not at all", text_field="review"
    ),
    reads('{"id": 1, "Text": "It is. Is it?"}\n\n{"Text": null}\n', "It is . ¶ Is it ?"),
    reads('{"review": "cafe\\u0301 , no ?"}', "café , no ?", text_field="review"),
    reads('[\n  {\n    "text": "Yes, it is."\n  }\n]', "Yes , it is ."),
    reads('id\ttext\n1\t"Stop" he said.\n', '" Stop " he said .'),
    in_csv("id,word,tag\n" + rows("{n:.1f},{word},{tag}", after=""), BOATS, warns=""),
    in_csv("text,pos\n" + rows("{word},{tag}", after=",\n"), BOATS, warns=""),
    in_csv(
        "Stamm;Wort;POS\n" + rows("{lemma};{word};{tag}", after=";;\n"), BOATS, warns="", word_column="wort"
    ),
    in_csv(
        "word,Wort,tag\n" + rows("{lemma},{word},{tag}", after=",,\n"), BOATS, warns="", word_column="wort"
    ),
    in_csv(ROWS.assign(sentence=["WE LEFT ."] * 3 + ["FOG CAME DOWN"] * 3).to_csv(index=False), TAGGED),
    in_csv("sent,word,tag\n1,We,A\n1,,B\n1,go,C\n", "We/A go/C", warns="left out 1 row without a word"),
    in_csv(
        "sent,word,tag\n1,We,A\n1,#NAME?,B\n", "We/A #NAME?/B", warns="line 3: has a token that a spreadsh"
    ),
    # An option may be meant for another corpus of the same command.
    *(
        in_jsonl(
            LISTS.assign(lemmas=WORDS).iloc[:, [0, 2, 1]].to_json(orient="records", lines=True),
            TAGGED,
            warns="--tag-column does not apply",
            tag_column=column,
        )
        for column in ("xpos", "UPOS", "2", "4")
    ),
    in_jsonl('{"tokens": ["We", "go"], "ner_tags": ["O", "O"]}', "We go", tag_column="xpos"),
    in_csv("text,label\nWe go,1\n", "We go", warns="--tag-column does not apply", tag_column="ner_tags"),
    in_csv("text,label\nWe go,1\n", "We go", warns="--tag-column does not apply", tag_column="2"),
    in_csv(LISTS.to_csv(), TAGGED, warns="--tokenizer does not apply", tokenizer="unicode"),
    in_csv(ROWS.to_csv(), TAGGED, warns="--tokenizer does not apply", tokenizer="unicode"),
    in_jsonl(lines({"text": text} for text in TEXTS), PLAIN, warns="", tokenizer="unicode"),
    refuses('{"text": "a"}\n{"text": \n', "line 2: is not one whole JSON object"),
    refuses('{"tokens": ["a", "b"], "tags": ["X"]}', "line 1: .*not one tag for each token"),
    refuses('{"tokens": ["a", null]}', "line 1: has a token that is empty or no text"),
    refuses('{"tokens": [["a", "DT", "O"]]}', "line 1: has a token that is empty or no text"),
    refuses('{"review": "a"}', "has no field .*but: review. Name the text field"),
    refuses('// a comment\n{"text": "a"}', "line 1: is not one whole JSON object"),
    refuses("id,review\n1,a\n", "has no field .*id, review", "a.csv"),
    refuses("id,text\n1,a, b\n", "line 2: has 3 cells", "a.csv"),
    refuses('id,text\n1,"a\n2,b\n', "line 2: is not a valid sheet", "a.csv"),
    refuses(LISTS.to_csv(index=False), "'ner' with tags, but: tokens, tags.", "a.csv", tag_column="ner"),
    refuses(ROWS.to_csv(index=False), "but: sentence_id, word, tag.", "a.csv", tag_column="ner"),
    refuses(ROWS.to_csv(index=False), "'form', but: sentence_id, word, tag.", "a.csv", text_field="form"),
    refuses('{"data": {"text": "a"}}', "but: data, data.text.", "a.jsonl", text_field="data.txt"),
    refuses('{"tokens": ["a"], "ner_tags": [1]}', "but: tokens, ner_tags.", "a.jsonl", tag_column="ner"),
    refuses("text,label\nWe go,pos\n", "line 2: has not one tag for each", "a.csv", tag_column="label"),
    refuses(f"{TEXTS[0]}\t1\n{TEXTS[1]}\t0\n", "has no field '3', but: 1, 2.", "a.tsv", text_field="3"),
    refuses(f"{TEXTS[0]}\t{TEXTS[1]}\n" * 2, "columns 1, 2 all hold sentences", "a.tsv"),
    refuses(
        "1,We,PRP\n1,go,VB\n", "--text-field, or add a header. The first rows are:\n  1: 1 . 2: We", "a.csv"
    ),
    refuses(f"file,title\na,{TEXTS[0]}\nb,{TEXTS[1]}\n", "but: file, title.", "a.csv"),
    refuses('id,text\n1,"We left.\n2,Fog came."\n', "line 2: has a quoted cell that holds the next", "a.csv"),
    refuses("tokens\n['a' 'b' ... 'y' 'z']\n", "line 2: has no whole list in 'tokens'", "a.csv"),
    refuses("tokens\n['a' 'b']\n['c']\n[print(1)]\n", "line 4: has no whole list", "a.csv"),
    refuses('tokens\n"[We, go]"\n"[No, way]"\n', "line 2: has no whole list", "a.csv"),
    refuses(
        'sent,word,tag\n1,",A\n1,Hi,B\n1,",C\n1,x,D\n1,y,E\n', "line 2: has a token that runs over", "a.csv"
    ),
    refuses("sent,word,tag\n" + "1,a,X\n2,b,Y\n" * 4, "Sort them by 'sent'", "a.csv"),
    refuses('[{"text": "a"},]', "line 1: is not one whole JSON object", "a.json"),
    refuses('["a.txt", "b.txt"]', "is a list of names or words", "a.json"),
    *(
        refuses(rows(row, after=""), "no column holds sentences|its lines have columns", "a.tsv")
        for row in ("\t0.{n}", "0.{n}\t", "{n}\t\t0.{n}", "a{n}\t\t{n}")
    ),
]


@pytest.mark.parametrize("check", [*QUIRKS.values(), *OTHERS], ids=[*QUIRKS, *range(len(OTHERS))])
def test_a_table_reads_as_expected_or_is_refused_with_its_cause(check, tmp_path, caplog):
    check(tmp_path, caplog)


def test_a_sheet_may_have_a_title_semicolons_empty_rows_and_line_breaks(read):
    corpus = read(
        'My export\n\nDomain;Text;\nweb;"One; two.\nThree!";\n;;\nnews; Four, five.;\n', "sheet.csv"
    )
    assert (shown(corpus), corpus.domains) == (["One ; two .", "Three !", "Four , five ."], ("news", "web"))


@pytest.mark.parametrize("altered", range(12))
def test_an_altered_sentence_cell_changes_nothing_or_is_refused(read, altered):
    table = pd.read_csv(io.StringIO("word,tag\n" + rows("{word},{tag}", after="")))
    table["sentence"] = ["The boats left the bay ."] * 6 + ["A boat sails in fog ."] * 6
    table.loc[altered, "sentence"] += " And so on ."
    assert shown(read(table.assign(sentence_id=table.index // 6).to_csv(index=False))) == BOATS.split(" ¶ ")
    with pytest.raises(DomainsimError, match="stop short of the sentence"):
        read(table.to_csv(index=False))


def test_an_altered_sentence_id_is_refused_with_its_line(read):
    table = "sentence_id,word,tag\n1,The,D\nx1,boats,N\n1,left,V\n1,it,P\n2,A,D\n2,boat,N\n2,sails,V\n"
    with pytest.raises(DomainsimError, match=r"line 3: has 'x1' in 'sentence_id'"):
        read(table)


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
@pytest.mark.parametrize("label", ["pos\t", "1\t", "1\t "])
@pytest.mark.parametrize("text", ['"Fog" we all said', '"we left it late', '"Fog": we said "no"'])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_text_after_a_tab_may_start_with_a_quotation_mark(read, name, label, text, place):
    texts = [*TEXTS[:place], text, *TEXTS[place:]]
    assert shown(read("".join(f"{label}{one}\n" for one in texts), name, tokenizer="whitespace")) == texts


def test_sentences_with_the_same_id_stay_apart_when_written(tmp_path, read):
    text = "sent_id,word,tag\n1,a,X\n1,b,X\n2,c,X\n2,d,X\n1,e,X\n1,f,X\n"
    output = Output(*read_verbatim(put(tmp_path / "a.csv", text), Reading(), verbatim=True))
    assert shown(read("".join(output.text(np.array([0, 2]))))) == ["a/X b/X", "e/X f/X"]


def test_token_rows_of_two_files_are_written_as_conllu(tmp_path):
    for name in ("a.csv", "b.csv"):
        put(tmp_path / name, ROWS.to_csv())
    assert Output(*read_verbatim(tmp_path, Reading(), verbatim=True)).suffix == ".conllu"


def test_several_lists_of_tags_are_not_chosen_from(read):
    corpus = read('{"tokens": ["a", "b"], "ner_tags": [0, 1], "chunk_tags": [2, 3]}')
    with pytest.raises(DomainsimError, match=r"ner_tags, chunk_tags\. Name the field with the tags"):
        corpus.require_tags("training")


@pytest.mark.parametrize("frame", [ROWS, pd.read_csv(io.StringIO(LISTS.to_csv()))], ids=["rows", "cells"])
def test_tables_in_memory_read_as_their_files_do(frame):
    assert shown(read_data(frame, Reading(), "data")[0]) == TAGGED.split(" ¶ ")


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


def test_each_sentence_knows_its_row_and_missing_tags_spare_the_others(tmp_path):
    put(
        tmp_path / "a.jsonl",
        lines([{"text": "We left. It rained.", "n": 1}, {"text": None}, {"text": "Go."}]),
    )
    put(tmp_path / "b.jsonl", lines([{"tokens": ["a", "b"], "tags": ["X", None]}]))
    corpus, source = read_verbatim(tmp_path, Reading(), verbatim=True)
    assert (source.row_ids, len(source.rows), source.unread) == ([0, 0, 2, 3], 4, ["n"])
    assert corpus.tagset.decode(source.tags[-4:]) == ["_", "_", "X", "_"]


@pytest.mark.parametrize(
    "settings",
    [{"compression": "zstd"}, {"row_group_size": 1}, {"version": "1.0", "use_compliant_nested_type": False}],
)
@pytest.mark.parametrize(
    "kind",
    [pa.large_list(pa.large_string()), pa.list_(pa.string(), 3), pa.list_(pa.dictionary("int32", "string"))],
)
def test_parquet_however_its_lists_are_stored(tmp_path, kind, settings):
    table = pa.table({"tags": pa.array(TAGS, kind), "tokens": pa.array(WORDS, kind)})
    pq.write_table(table, tmp_path / "a.parquet", **settings)
    assert content(read_corpus(tmp_path / "a.parquet")) == PAIRS


def test_parquet_with_an_index_categories_and_ids_that_are_not_filled_down(tmp_path):
    frame = LISTS.explode(["tokens", "tags"]).astype("category")
    frame["sentence_id"] = np.where(frame.index.duplicated(), np.nan, frame.index)
    frame.to_parquet(tmp_path / "a.parquet")
    assert content(read_corpus(tmp_path / "a.parquet")) == PAIRS
