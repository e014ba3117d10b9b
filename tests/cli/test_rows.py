"""A table's rows stay whole and unchanged in select, sample and split."""

import json

import pandas as pd
import pytest

import domainsim as ds
from support.licensed import put

PLACES = ["fog", "tide", "deck", "barn", "goat", "hay"]
TEXTS = [f'The {a} was near. "So," the {b} said!  It é\nrained.' for a in PLACES for b in PLACES]
POOL = pd.DataFrame({"id": range(37), "text": ["", *TEXTS], "score": -0.5, "note": "@user"})
TARGET = ["The fog hid the tide.", "A tide and a fog came."]
FORMATS = {
    "jsonl": (
        lambda path: POOL.to_json(path, orient="records", lines=True),
        lambda path: pd.read_json(path, lines=True),
    ),
    "json": (lambda path: POOL.to_json(path, orient="records"), pd.read_json),
    "csv": (lambda path: POOL.to_csv(path, index=False), pd.read_csv),
    "parquet": (POOL.astype({"id": "int16"}).to_parquet, pd.read_parquet),
    "xlsx": (lambda path: POOL.to_excel(path, index=False), pd.read_excel),
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "target.txt", "\n".join(TARGET))


@pytest.mark.parametrize("format", FORMATS)
def test_each_row_of_the_output_is_a_row_of_the_input(command, tmp_path, format):
    save, load = FORMATS[format]
    save(pool := f"pool.{format}")
    command("sample", pool, "--rows", 7, "-o", f"a.{format}")
    command("select", pool, "--target", "target.txt", "--method", "greedy", "--rows", 7, "-o", f"b.{format}")
    command("split", pool, "-o", "folds")
    folds = pd.concat(map(load, tmp_path.glob(f"folds/*.{format}"))).sort_values("id", ignore_index=True)
    pd.testing.assert_frame_equal(folds, load(pool))
    for part in (load(f"a.{format}"), load(f"b.{format}")):
        assert len(part) == 7
        pd.testing.assert_frame_equal(part, load(pool).iloc[part["id"]].reset_index(drop=True))
    assert ds.select(POOL, target=TARGET, method="greedy", rows=7).indices.tolist() == part["id"].tolist()


@pytest.mark.parametrize("unit", ["row", "sentence"])
@pytest.mark.parametrize(("source", "to"), [("xlsx", "csv"), ("csv", "parquet"), ("parquet", "xlsx")])
def test_rows_go_to_another_format_with_every_field(command, source, to, unit):
    FORMATS[source][0](f"pool.{source}")
    command("sample", f"pool.{source}", "--sentences", 9, "--unit", unit, "-o", f"out.{to}")
    table = FORMATS[to][1](f"out.{to}")
    assert list(table) == list(POOL)
    assert set(table["note"]) == {"'@user" if to == "csv" else "@user"}
    assert len(table) == {"row": 3, "sentence": 9}[unit]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", '{ "text":"One fog. Two.", "n":1.50}\r\n{"text":"\\u00e9 is here. Yes.","n":1e3}\r\n'),
        ("a.json", '{"text": "One fog. Two."}\n{"text": "It is here. Yes."}\n'),
        ("a.csv", 'text;n\r\n"One fog. Two.";1,50\r\n It is here. Yes. ;007\r\n'),
        ("a.tsv", 'pos\t"Fog" he said. So it was.\nneg\tIt is not here. Yes.\n'),
    ],
)
def test_rows_that_are_text_keep_their_bytes(command, tmp_path, name, text):
    command("sample", put(tmp_path / name, text.encode()), "--rows", 2, "-o", f"out-{name}")
    assert (tmp_path / f"out-{name}").read_bytes() == text.encode()


def test_tables_with_other_columns_are_joined_by_name(command, tmp_path):
    put(tmp_path / "in/a.csv", "text,label\nThe fog came. It left.,x\n")
    put(tmp_path / "in/b.csv", "id,text\n7,The tide rose.\n")
    out = command("sample", "in", "--rows", 2)[1]
    assert out.splitlines() == ["text,label,id", "The fog came. It left.,x,", "The tide rose.,,7"]


def test_no_row_breaks_the_budget():
    pool = ["The fog hid the tide and the fog came. " * 9, "A fog."]
    assert ds.select(pool, target=TARGET, method="moore-lewis", tokens=20).indices.tolist() == [1]
    with pytest.raises(ds.DomainsimError, match="no row that fits"):
        ds.select(pool, target=TARGET, tokens=2)


@pytest.mark.parametrize("places", [[3, 4], list(range(30, 0, -3))], ids=["a stretch", "scattered"])
def test_the_targets_own_text_is_no_candidate(places):
    pool = [f"The fog {number} was near." for number in range(40)]
    target = [pool[place] for place in places]
    chosen = ds.select(pool, target=target, method="random", fraction=1)
    assert set(range(40)) - set(chosen.indices) == set(places)
    ranking = ds.rank(target, {"copy": target, "all": pool, "other": ["Rain fell.", pool[3]]}).ranking
    assert dict(ranking[["corpus", "tokens"]].to_numpy()) == {"all": 6 * (40 - len(places)), "other": 9}
    for call in (lambda: ds.select(target, target=target), lambda: ds.rank(target, {"copy": target})):
        with pytest.raises(ds.DomainsimError, match="only the target's own text"):
            call()


def test_convert_keeps_the_other_tags_and_the_domains_and_names_what_it_leaves_out(command, tmp_path):
    rows = [
        {"tokens": ["Fog", "came"], "tags": ["N", None], "domain": "sky", "source": "a"},
        {"tokens": ["Hay"], "tags": ["N"], "domain": "farm", "source": "b"},
    ]
    pool = put(tmp_path / "in.jsonl", "\n".join(map(json.dumps, rows)))
    _, out, err = command("convert", pool, "--to", "mbt")
    assert out == "Fog\tN\ncame\t_\n<utt>\nHay\tN\n<utt>\n"
    assert "leaves out source, the 2 domains" in err
    command("convert", pool, "-o", "out.conllu")
    assert ds.read_corpus("out.conllu").domains == ("farm", "sky")


@pytest.mark.parametrize("name", ["out", "out.conllu.gz", "out.csv", "out.parquet"])
def test_tag_writes_the_format_that_the_name_says(command, tmp_path, name):
    train = put(tmp_path / "train.pos", "The/DT fog/NN\n")
    command("tag", train, "--train", train, "--tagger", "majority", "-o", name)
    assert list(ds.read_corpus(name).sentences()) == [(["The", "fog"], ["DT", "NN"])]
