import pytest

from domainsim import DomainsimError, read_corpus
from support.corpora import content

EXPECTED = [(["Café", "1/2", "a_b"], ["NN", "CD", "SYM"]), (["Go", "!"], ["VB", "."])]
SAMPLES = {
    "slash": "Café/NN 1/2/CD a_b/SYM\nGo/VB !/.\n",
    "underscore": "Café_NN 1/2_CD a_b_SYM\nGo_VB !_.\n",
    "mbt": "Café\tNN\n1/2\tCD\na_b\tSYM\n<utt>\nGo\tVB\n!\t.\n<utt>\n",
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("forced", [False, True])
def test_reads_each_format(tmp_path, name, forced):
    (path := tmp_path / "text").write_text(SAMPLES[name], encoding="utf-8")
    assert content(read_corpus(path, format=name if forced else None)) == EXPECTED


def test_a_field_without_a_tag_is_counted(tmp_path):
    (path := tmp_path / "text").write_text("a/X b/Y c/Z\nd/X oops e/Y\n")
    corpus = read_corpus(path)
    assert corpus.n_tokens == 5
    assert corpus.notes == (f"left out 1 field without a word or a tag (first: {path}, line 2)",)


def test_a_bad_mbt_line_is_named(tmp_path):
    (path := tmp_path / "text").write_text("a X\nb\n<utt>\n")
    with pytest.raises(DomainsimError, match="text, line 2: expected a word and a tag"):
        read_corpus(path)
