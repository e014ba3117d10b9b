"""The one reader of rows."""

import gzip
import json
import tracemalloc

import pandas as pd
import pyarrow as pa
import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.io.rows.opening import open_rows
from domainsim.io.sources import list_sources
from support.licensed import put

FRAME = pd.DataFrame({"label": ["a", "b"], "text": ['"Fog", we said.\nIt lifted.', "Rain came down again."]})
WRITERS = {
    "a.csv": lambda path: FRAME.to_csv(path, index=False),
    "semicolons.csv.gz": lambda path: FRAME.to_csv(path, index=False, sep=";"),
    "a.tsv": lambda path: FRAME.to_csv(path, index=False, sep="\t", encoding="utf-16"),
    "a.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "a.jsonl.zst": lambda path: put(
        path, pa.compress(FRAME.to_json(orient="records", lines=True).encode(), "zstd", asbytes=True)
    ),
    "columns.json": FRAME.to_json,
    "named-index.json": FRAME.set_axis(["x", "y"]).to_json,
    "index.json": lambda path: FRAME.set_axis(["x", "y"]).to_json(path, orient="index", indent=2),
    "split.json": lambda path: FRAME.to_json(path, orient="split"),
    "a.parquet": FRAME.to_parquet,
    "a.feather": FRAME.to_feather,
    "a.xlsx": lambda path: FRAME.to_excel(path, index=False),
}


def rows_of(path, **arguments):
    return open_rows(list_sources(path)[0], **arguments)


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_rows_and_the_same_corpus(tmp_path, name):
    WRITERS[name](tmp_path / name)
    assert [row.record for row in rows_of(tmp_path / name)] == FRAME.to_dict("records")
    assert read_corpus(tmp_path / name).lengths.tolist() == [7, 3, 5]


@pytest.mark.parametrize(
    ("name", "header", "rows", "numbers"),
    [
        ("a.csv", 'id; "text"\r\n', ['1;"Cafe\u0301\r\nis  open" \r\n', "02;shut"], [2, 4]),
        ("a.jsonl", "", ['{"n":1.50,  "text":"\\u00e9"}\n', '{"text": "e\u0301\u2028"}\n'], [1, 2]),
    ],
)
def test_rows_keep_their_text_and_their_line(tmp_path, name, header, rows, numbers):
    table = rows_of(put(tmp_path / name, (header + "".join(rows)).encode()))
    assert table.dialect.header == header
    assert [(row.number, row.stored) for row in table] == list(zip(numbers, rows, strict=True))


def test_prose_and_conll_are_no_tables(tmp_path):
    for text in ("The text, we said, is here.\nSo, go.\n", "word\ttag\nWe\tPRP\n\nGo\tVB\n"):
        assert rows_of(put(tmp_path / "a.txt", text)) is None


def test_the_callers_headings_find_the_header(tmp_path):
    path = put(tmp_path / "a.txt", "Run 3\nprob_a\tprob_b\n0.2\t0.8\n")
    assert [row.record for row in rows_of(path, headings=["prob *"])] == [{"prob_a": "0.2", "prob_b": "0.8"}]


@pytest.mark.parametrize("name", ["a.jsonl.gz", "a.csv.gz"])
def test_memory_does_not_grow_with_the_file_and_a_late_fault_has_its_line(tmp_path, monkeypatch, name):
    monkeypatch.setattr("domainsim.io.rows.opening._START", 50_000)
    text = "fog and rain " * 80
    line = json.dumps({"text": text}) if "json" in name else f"1,{text}"
    path = put(tmp_path / name, gzip.compress(f"{line}\n".encode() * 10_000 + b"caf\xe9\n", 1))
    tracemalloc.start()
    try:
        with pytest.raises(DomainsimError, match="line 10001: is not utf-8"):
            sum(1 for _ in rows_of(path))
        assert tracemalloc.get_traced_memory()[1] < 5 * 1024**2
    finally:
        tracemalloc.stop()
