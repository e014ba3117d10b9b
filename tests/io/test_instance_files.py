import pytest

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
