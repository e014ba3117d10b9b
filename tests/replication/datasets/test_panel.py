"""The five corpora in other languages are read as their makers pack them, with no options."""

import numpy as np
import pytest

from domainsim import read_corpus
from domainsim.corpus.sampling import domain_sizes
from support.licensed import put

PLUS = "# global.columns = FORM UPOS\nköd\tNOUN\n"
TREE = "( (IP (N þoka-þoka)) (ID X,.1))\n"
XML = '<text><sentence><token value="туман" tags="noun:m"/></sentence></text>'


@pytest.mark.parametrize(
    ("files", "sizes", "n_left_out"),
    [
        (
            {
                "data/train/news/a.conllup": PLUS,
                "data/devel/news/b.conllup": PLUS,
                "data/test/web/c.conllup": PLUS,
                "tags.md": "NOUN\tnoun\n",
            },
            {"news": 2, "web": 1},
            0,
        ),
        (
            {"finished/1150.a.sci-lin.psd": TREE, "info/1150.a.sci-lin.info": "a\tB\n", "drafts/a.psd": TREE},
            {"sci-lin": 1},
            1,
        ),
        (
            {
                "c01.txt": "ceò/N\n",
                "f01.txt": "ceò/N\n",
                "cats.prn": "c01.txt conversation\r\nf01.txt fiction\n",
                "gd-parole.map": "N\tNOUN\nV\tVERB\n",
            },
            {"conversation": 1, "fiction": 1},
            0,
        ),
        (
            {"data/disambig/A_a.xml": XML, "data/disambig/I_b.xml": XML, "meta/meta.csv": "text\nno\n"},
            {"fiction": 1, "press": 1},
            0,
        ),
        (
            {"ag94fe1.txt": "Vai_V\n._.\n", "ma94ab12.txt": "Vai_V\n", "fc96ma10.txt": "a_N\n"},
            {"ag": 2, "ma": 1},
            1,
        ),
        ({"A_mine.xml": '<t><s><w pos="N">fog</w></s></t>', "b.txt": "fog/N\n"}, {"A_mine": 1, "b": 1}, 0),
    ],
    ids=["nerkor", "icepahc", "arcosg", "bruk", "mac-morpho", "only named like one"],
)
def test_texts_and_domains_are_told_by_the_files_names(tmp_path, files, sizes, n_left_out):
    for name, text in files.items():
        put(tmp_path / name, text)
    corpus = read_corpus(tmp_path)
    assert (domain_sizes(corpus, "tokens"), len(corpus.notes)) == (sizes, n_left_out)
    assert read_corpus(tmp_path, all_texts=True).n_tokens == corpus.n_tokens + n_left_out


#: Per archive: its tokens, its commonest tag, and the tokens of some or all of its domains.
REAL = {
    "nerkor.tar.xz": (
        1_017_338, "NOUN",
        {"wikipedia": 221_332, "news": 213_155, "fiction": 203_014, "legal": 191_984, "web": 187_853},
    ),
    "icepahc.tar.xz": (
        1_017_496, "P",
        {
            "nar-sag": 328_846, "nar-fic": 256_778, "rel-ser": 107_609, "nar-rel": 71_970, "rel-oth": 52_979,
            "rel-bib": 44_552, "bio-tra": 41_396, "rel-sag": 38_761, "bio-aut": 32_552,
        },
    ),
    "arcosg.tar.xz": (87_040, "Sp", {"sports": 10_252, "conversation": 12_422}),
    "bruk.tar.xz": (
        826_899, "noun",
        {
            "fiction": 213_665, "press": 202_474, "textbooks": 122_975, "science": 84_330, "essays": 58_370,
            "hobbies": 54_984, "popular_science": 40_455, "administrative": 24_880, "religion": 24_766,
        },
    ),
    "mac_morpho.zip": (1_218_286, "N", {"mu": 57_930, "ma": 345_570}),
}  # fmt: skip


@pytest.mark.parametrize("archive", REAL)
def test_the_real_archives_have_their_known_sizes(mirror, archive):
    n_tokens, commonest_tag, sizes = REAL[archive]
    corpus = read_corpus(mirror / "panel" / archive)
    assert corpus.n_tokens == n_tokens
    assert sizes.items() <= domain_sizes(corpus, "tokens").items()
    assert corpus.tagset.decode(np.bincount(corpus.tags).argmax(keepdims=True)) == [commonest_tag]
