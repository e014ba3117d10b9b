import pandas as pd
import pytest

from domainsim import DomainsimError
from domainsim.files import replacing, write_text
from domainsim.tables import read_table, write_table


def test_text_stays_text(tmp_path):
    names = ["007", "NA", "nan", "1e3", "a\tb", 'a "b"', "=1+1", "'=1+1", "-", "--", "@x", "a\nb"]
    write_table(pd.DataFrame({"test_domain": names, "default-one-domain": -0.5}), tmp_path / "table.tsv")
    assert read_table(tmp_path / "table.tsv").to_dict("list") == {
        "test_domain": names,
        "default-one-domain": [-0.5] * len(names),
    }
    assert "\n=" not in (tmp_path / "table.tsv").read_text()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "file").write_text("old")

    def fail():
        with replacing(path) as scratch:
            scratch.write_text("half")
            raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        fail()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("file", "old")]


def test_only_a_table_in_resources_may_lack_its_last_line_end(tmp_path, monkeypatch):
    monkeypatch.setattr("domainsim.tables.PROJECT", tmp_path)
    for folder in ("resources", "results"):
        write_text(tmp_path / folder / "a.tsv", "a\tb\n1\t2")
    assert read_table(tmp_path / "resources/a.tsv")["b"].tolist() == [2]
    with pytest.raises(DomainsimError, match="is cut short"):
        read_table(tmp_path / "results/a.tsv")
