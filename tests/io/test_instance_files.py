import pandas as pd
import pytest

from domainsim import features
from domainsim.io.instance_files import read_instances

ROWS = [["word", "suffix", "label"], ["café", "fé", "N"], ["runs", "ns", "V"], ["walks", "ks", "V"]]


def rows_in(table):
    return [table.values.decode(row) for row in table.cells]


@pytest.mark.parametrize("separator", [",", ", ", ";", "; ", "\t", " ", "   "])
def test_every_separator_gives_the_same_table(tmp_path, separator):
    path = tmp_path / "instances"
    path.write_text("\n".join(map(separator.join, ROWS)), encoding="utf-8")
    table = read_instances(path)
    assert [table.names, *rows_in(table)] == ROWS


@pytest.mark.parametrize("text", [", a X\nb , X\n, c Y", "1,5 2,5 X\n1,5 3,5 X", "so, a X\nb c X\nd e Y"])
def test_commas_in_timbls_columns_stay_values(tmp_path, text):
    path = tmp_path / "instances"
    path.write_text(text)
    assert rows_in(read_instances(path, header=False)) == [line.split() for line in text.splitlines()]


@pytest.mark.parametrize(("name", "method"), [("a.json", "to_json"), ("a.parquet", "to_parquet")])
def test_any_table_serves(tmp_path, name, method):
    getattr(pd.DataFrame(ROWS[1:], columns=ROWS[0]), method)(tmp_path / name)
    table = read_instances(tmp_path / name)
    assert [table.names, *rows_in(table)] == ROWS


def test_groups_of_headings_and_totals_are_no_instances(tmp_path):
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, [*ROWS, ["Total", "", ""]])), encoding="utf-8")
    assert rows_in(read_instances(tmp_path / "a.csv")) == ROWS[1:]
    rows = [["Form", "", "Gold", ""], *([*row, row[0]] for row in ROWS)]
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    assert read_instances(tmp_path / "a.csv").names == rows[1]


def test_the_class_is_the_column_called_so_wherever_it_stands():
    train = pd.DataFrame({"label": [1, 0] * 50, "sky": ["grey", "blue"] * 50, "year": [1, 2] * 50})
    assert features(train, train).features["feature"].tolist() == ["sky", "year"]
