"""The guard and the writer, through which every user's file is written."""

import json
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest

from domainsim import DomainsimError
from domainsim.io import row_output
from domainsim.io.guard import claim, guarded
from domainsim.io.output import together, write_text
from domainsim.io.row_output import write_rows
from domainsim.io.sources import list_sources
from domainsim.spreadsheets import as_text_cell, from_text_cell
from support.licensed import put


@pytest.fixture(autouse=True)
def here(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    with guarded():
        yield


def files():
    return {str(path): path.read_text() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("claimed_first", [True, False])
@pytest.mark.parametrize(
    "name", ["in/a", "in/../in/a", "in/link", "soft", "hard", "linked", "via/a", "in/new/b"]
)
def test_no_way_of_naming_an_input_changes_it(name, claimed_first):
    put(Path("in/a"), "one")
    Path("in/link").symlink_to(put(Path("linked").absolute(), "two"))
    Path("soft").symlink_to("in/a")
    Path("via").symlink_to("in")
    Path("hard").hardlink_to("in/a")
    before = files()
    first, second = lambda: list_sources("in"), lambda: write_text(Path(name), ["new"])
    if claimed_first:
        first, second = lambda: claim(Path(name)), first
    first()
    with pytest.raises(DomainsimError, match="the input"):
        second()
    assert files() == before


def test_a_careful_write_replaces_only_what_domainsim_wrote():
    path = put(Path("a"), "theirs")
    with pytest.raises(DomainsimError, match="not written by domainsim"):
        write_text(path, ["one"], careful=True)
    for text in ("theirs", "one", "two"):
        write_text(path, [text], careful=True)
    assert files() == {"a": "two"}
    path.write_text("two, edited")
    with pytest.raises(DomainsimError, match="has been edited"):
        claim(path, careful=True)


@pytest.mark.parametrize("failing_move", range(4))
def test_a_set_of_files_is_never_a_mix_of_old_and_new(monkeypatch, failing_move):
    paths = [put(Path(name), "old") for name in "ab"]
    replace, moves = Path.replace, iter(range(99))

    def watched(source, destination):
        assert len({path.read_text() for path in paths if path.exists()}) < 2  # as a kill would leave it
        if next(moves) == failing_move:
            raise KeyboardInterrupt
        replace(source, destination)

    monkeypatch.setattr(Path, "replace", watched)
    with pytest.raises(KeyboardInterrupt), together():
        [write_text(path, ["new"]) for path in paths]
    assert files() == {"a": "old", "b": "old"}


def test_a_file_keeps_its_mode_and_its_link_and_a_read_only_one_stays():
    put(Path("real"), "old").chmod(0o600)
    Path("link").symlink_to("real")
    write_text(Path("link"), ["new"])
    assert (Path("real").read_text(), Path("real").stat().st_mode & 0o777) == ("new", 0o600)
    Path("real").chmod(0o400)
    with pytest.raises(DomainsimError, match="read-only"):
        write_text(Path("link"), ["newer"])


@pytest.mark.parametrize(
    ("name", "read"),
    [
        *(
            (f"a.jsonl{end}", lambda path: pd.read_json(path, lines=True))
            for end in ("", ".gz", ".bz2", ".xz")
        ),
        (
            "a.jsonl.zst",
            lambda path: pd.DataFrame(map(json.loads, pa.input_stream(path).read().splitlines())),
        ),
        ("a.json", pd.read_json),
        ("a.CSV", pd.read_csv),
        ("a.tsv.gz", lambda path: pd.read_csv(path, sep="\t")),
        ("a.parquet", pd.read_parquet),
        ("a.xlsx", pd.read_excel),
    ],
)
def test_rows_are_written_as_the_name_says(monkeypatch, name, read):
    monkeypatch.setattr(row_output, "_BATCH", 1)
    rows = [{"text": 'a, "b"\né', "n": -1}, {"text": "c", "n": 2.5, "late": "d"}]
    write_rows(Path(name), iter(rows))
    pd.testing.assert_frame_equal(read(name), pd.DataFrame(rows), check_dtype=False)


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz", "a.xls", "a.conllu", "a.parquet", "a.xlsx"])
def test_rows_that_cannot_be_what_the_name_says_are_refused(name):
    with pytest.raises(DomainsimError, match="cannot"):
        write_rows(Path(name), [{"a": 1}, {"a": "\0"}])
    assert not files()


def test_text_does_not_become_a_formula():
    texts = ["=1+1", "@user", "+1", "- so", " =A1", "'=x"]
    for name in ("a.csv", "a.xlsx"):
        write_rows(Path(name), [{"=a": text} for text in [*texts, "-1", "'tis"]])
    assert Path("a.csv").read_text().splitlines() == [*(f"'{text}" for text in ["=a", *texts]), "-1", "'tis"]
    assert pd.read_excel("a.xlsx")["=a"].tolist()[:6] == texts
    assert [from_text_cell(as_text_cell(text)) for text in texts] == texts
