import os
import shutil
from pathlib import Path

import pytest

from domainsim.replication.engine import contents
from domainsim.replication.engine.contents import content_digest
from support.licensed import put


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a.txt": "fog", "older.txt": "dew"}.items():
        os.utime(put(tmp_path / name, text), (1000, 1000))


@pytest.mark.parametrize("replace", [shutil.copy2, os.replace], ids=["cp -p", "rsync"])
def test_other_content_with_the_same_size_and_date_is_seen(replace):
    before = content_digest("toy", ["a.txt"])
    changed_at = Path("a.txt").stat().st_ctime_ns
    while Path("older.txt").stat().st_ctime_ns <= changed_at:  # until the clock has ticked
        os.utime("older.txt", (1000, 1000))
    replace("older.txt", "a.txt")
    assert content_digest("toy", ["a.txt"]) != before


def test_a_new_date_alone_or_a_damaged_memo_changes_nothing(tmp_path):
    before = content_digest("toy", ["a.txt"])
    os.utime("a.txt")
    assert content_digest("toy", ["a.txt"]) == before
    put(tmp_path / ".snakemake/domainsim/contents/toy.json", '{"a.t')
    assert content_digest("toy", ["a.txt"]) == before


def test_an_untouched_file_is_not_read_again(monkeypatch):
    before = content_digest("toy", ["a.txt"])
    monkeypatch.setattr(contents, "_digest", lambda path: pytest.fail(f"{path} was read"))
    assert content_digest("toy", ["a.txt"]) == before
