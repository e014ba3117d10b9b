"""Parquet files and workbooks."""

import json
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook

from domainsim import DomainsimError, read_corpus
from domainsim.io.corpora import read
from domainsim.io.memory import read_data
from domainsim.io.options import Reading
from domainsim.io.rows import workbook as xlsx
from domainsim.io.writing import Output
from support.corpora import content, shown
from support.licensed import put

SENTENCES = [(["Mara", "left"], ["B-PER", "O"]), (["In", "1999"], ["O", "B-DATE"])]
LABEL = {"names": ["O", "B-PER", "B-DATE"], "_type": "ClassLabel"}
TOKEN_ROWS = [
    ["My tokens"],
    [],
    [None, "Sentence", "Word", "Tag"],
    [None, 1, "Mara", "B-PER"],
    [None, None, "left", "O"],
    [None, 2, "In", "O"],
    [None, None, 1999, "B-DATE"],
]


def dataset(feature=None):
    table = pa.table({"tokens": [words for words, _ in SENTENCES], "ner_tags": [[1, 0], [0, 2]]})
    description = {"info": {"features": {"tokens": {"feature": {"dtype": "string"}}, "ner_tags": feature}}}
    return table.replace_schema_metadata({"huggingface": json.dumps(description)} if feature else None)


def workbook(path, **sheets):
    book = Workbook()  # its first sheet stays empty
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.fixture(params=["parquet", "xlsx"])
def path(request, tmp_path):
    if request.param == "xlsx":
        return workbook(tmp_path / "a.xlsx", Data=TOKEN_ROWS)
    pq.write_table(dataset([LABEL]), tmp_path / "a.parquet")
    return tmp_path / "a.parquet"


@pytest.mark.parametrize("feature", [[LABEL], {"feature": LABEL, "_type": "Sequence"}])
def test_class_labels_get_their_names(tmp_path, feature):
    pq.write_table(dataset(feature), tmp_path / "a.parquet")
    assert content(read_corpus(tmp_path / "a.parquet")) == SENTENCES
    assert content(read_data(dataset(feature), Reading(), "data")[0]) == SENTENCES


def test_labels_without_names_stay_numbers(tmp_path):
    pq.write_table(dataset(), tmp_path / "a.parquet")
    assert [tags for _, tags in content(read_corpus(tmp_path / "a.parquet"))] == [["1", "0"], ["0", "2"]]


def test_one_of_several_sheets_must_be_chosen(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Notes=[[7, "Not yet checked"]], Data=TOKEN_ROWS)
    with pytest.raises(DomainsimError, match=r"several sheets: 'Notes', 'Data'\. Choose one with --sheet"):
        read_corpus(path)
    with pytest.raises(DomainsimError, match="no sheet 'Dat', but: 'Sheet', 'Notes', 'Data'"):
        read_corpus(path, sheet="Dat")
    assert content(read_corpus(path, sheet="data")) == content(read_corpus(path, sheet="3")) == SENTENCES
    assert content(read_corpus(path, sheet="Notes")) == [(["Not", "yet", "checked"], None)]


def test_a_sheet_of_notes_needs_no_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Notes=[["Not yet checked"]], Data=TOKEN_ROWS)
    assert content(read_corpus(path)) == SENTENCES


def test_sentences_are_written_back_as_text(path):
    output = Output(*read(path, Reading(), verbatim=True))
    assert content(read_corpus(put(path.with_suffix(output.suffix), "".join(output.text())))) == SENTENCES


def test_a_file_cut_short_gets_one_message(path):
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(DomainsimError, match=f"{path.name}: cannot be read as"):
        read_corpus(path)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_BYTES", 50)
    with pytest.raises(DomainsimError, match="once unpacked"):
        read_corpus(workbook(tmp_path / "a.xlsx", Data=TOKEN_ROWS))


def test_a_text_that_was_stored_as_a_formula_stays_and_a_formula_without_a_value_is_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Data=[["text"], ["=) so good"], ["fine"], ["==> go"]])
    assert shown(read_corpus(path)) == ["=) so good", "fine", "==> go"]
    with pytest.raises(DomainsimError, match="row 3: the formula in A3 was never computed"):
        read_corpus(workbook(path, Data=[["text"], ["fine"], ["=UPPER(A2)"]]))


def test_a_folder_from_save_to_disk_has_a_domain_for_each_split(tmp_path):
    table = dataset([LABEL])
    put(tmp_path / "dataset_dict.json", '{"splits": ["train", "test"]}')
    for split in ("train", "test"):
        put(tmp_path / split / "state.json", '{"_data_files": [{"filename": "data-00000-of-00001.arrow"}]}')
        put(tmp_path / split / "dataset_info.json", '{"description": "Made up for this test."}')
        for name in ("data-00000-of-00001.arrow", "cache-0a1b.arrow"):
            with pa.ipc.new_stream(tmp_path / split / name, table.schema) as stream:
                stream.write_table(table)
    corpus = read_corpus(tmp_path)
    assert (content(corpus), corpus.domains, corpus.notes) == (SENTENCES * 2, ("test", "train"), ())


def test_it_is_the_corpus_beside_notes_and_a_stray_beside_a_corpus(path):
    put(path.parent / "notes.txt", "For people.")
    put(path.parent / "dataset_infos.json", json.dumps({"about": "x" * 9000}))
    assert content(read_corpus(path.parent)) == SENTENCES
    put(path.parent / "b.mbt", "Go VB\n<utt>\nOn IN\n<utt>\n")
    assert content(read_corpus(path.parent)) == [(["Go"], ["VB"]), (["On"], ["IN"])]


def test_the_libraries_are_imported_only_for_such_files():
    code = "import sys, domainsim.io.corpora; print({'openpyxl', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
