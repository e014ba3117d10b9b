"""The corpora in other languages are read as their makers pack them, with no options."""

import numpy as np
import pytest

from domainsim import read_corpus
from domainsim.corpus.sampling import domain_sizes
from domainsim.io.corpora import read
from domainsim.io.options import Reading
from domainsim.io.writing import Output
from support.corpora import content
from support.licensed import put

PLUS = "# global.columns = FORM UPOS\nköd\tNOUN\n"
TREE = "( (IP (N þoka-þoka)) (ID X,.1))\n"
XML = '<text><sentence><token value="туман" tags="noun:m"/></sentence></text>'
CONLL = "1\tOslo\tOslo\tsubst\tsubst\tprop\t0\tFRAG\t_\tname=B-GPE_LOC\n"
KEYAKI = "( (IP (NP-SBJ *pro*) (NP **の**) (N 霧)) (ID 1_ted_1;JP))\n"
OSIS = (
    '<osis xmlns="urn:osis"><osisText osisIDWork="OSHB"><chapter osisID="Gen.1"><verse>'
    '<w morph="HC/Ncmsa">ו/א\u0591<seg>ד</seg></w><seg>־</seg><note><w morph="HNp">ב</w></note>'
    '<w morph="AVqp3ms">גד</w></verse></chapter></osisText></osis>'
)
TEI = (
    '<TEI.2>&fLib;<text><group><text id="a"><body><p><s><w ana="SSNF---------P">Mgła</w><c>.</c></s><c>-</c>'
    '</p></body></text><text id="b"><body><p><s><w ana="T------------P D------------P">nie</w></s></p></body>'
    "</text></group></text></TEI.2>"
)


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
        (
            {
                "ndt/nob/ap001_0000.conll": CONLL,
                "ndt/nob/sp-bm001_0000.conll": CONLL,
                "ndt/nno/a.conll": CONLL,
            },
            {"ap": 1, "sp": 1},
            1,
        ),
        (
            {"treebank/ted_1.psd": KEYAKI, "treebank/law_1.psd": KEYAKI, "metadata/ted_1.txt": "a title\n"},
            {"ted": 1},
            1,
        ),
        ({"news_1.psd": TREE, "mine.psd": TREE}, {"mine": 1, "news_1": 1}, 0),
        (
            {"wlc/Gen.xml": OSIS, "wlc/Ps.xml": OSIS, "wlc/VerseMap.xml": "<map/>"},
            {"narrative": 3, "poetry": 3},
            0,
        ),
        ({"A_mine.xml": '<t><s><w pos="N">fog</w></s></t>', "b.txt": "fog/N\n"}, {"A_mine": 1, "b": 1}, 0),
    ],
    ids=[
        "nerkor",
        "icepahc",
        "arcosg",
        "bruk",
        "mac-morpho",
        "norne",
        "keyaki",
        "like keyaki",
        "oshb",
        "only named like one",
    ],
)
def test_texts_and_domains_are_told_by_the_files_names(tmp_path, files, sizes, n_left_out):
    for name, text in files.items():
        put(tmp_path / name, text)
    corpus = read_corpus(tmp_path)
    assert (domain_sizes(corpus, "tokens"), len(corpus.notes)) == (sizes, n_left_out)
    assert read_corpus(tmp_path, all_texts=True).n_tokens == corpus.n_tokens + n_left_out


@pytest.mark.parametrize(
    ("text", "options", "tokens", "documents"),
    [
        (OSIS, {}, "ו/C אד/N גד/V", ["Gen.1"]),
        (TEI, {}, "Mgła/S ./PUNCT nie/T", ["a", "b"]),
        (CONLL, {"tag_column": "misc"}, "Oslo/name=B-GPE_LOC", ["text"]),
        ("de_PREP|+\n._.\n", {"format": "underscore-whole"}, "de/PREP|+ ./.", ["text"]),
    ],
    ids=["osis", "pl196x", "entities of norne", "whole tags"],
)
def test_words_tags_and_documents(tmp_path, text, options, tokens, documents):
    put(tmp_path / "text", text)
    corpus = read_corpus(tmp_path / "text", **options)
    pairs = zip(corpus.vocabulary.decode(corpus.words), corpus.tagset.decode(corpus.tags), strict=True)
    assert " ".join(map("/".join, pairs)) == tokens
    assert [corpus.documents[number].name for number in corpus.document_ids] == documents
    output = Output(*read(tmp_path / "text", Reading(**options), verbatim=True))
    assert content(read_corpus(put(tmp_path / "again", "".join(output.text())), **options)) == content(corpus)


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
    "norne.tar.xz": (
        311_277, "subst",
        {
            "ap": 95_998, "db": 60_774, "bt": 49_235, "st": 22_156, "sp": 19_137, "nou": 18_260, "kk": 16_493,
            "blogg": 16_391, "vg": 12_833,
        },
    ),
    "keyaki.tar.xz": (
        466_464, "P",
        {
            "aozora": 162_153, "news": 84_670, "textbook": 73_233, "wikipedia": 70_225, "diet": 37_191,
            "ted": 21_867, "spoken": 17_125,
        },
    ),
    # Of all 637,093 tokens, 112 marks stand between sentences.
    "pl196x.zip": (637_093 - 112, "S", {}),
}  # fmt: skip


@pytest.mark.parametrize("archive", REAL)
def test_the_real_archives_have_their_known_sizes(mirror, archive):
    n_tokens, commonest_tag, sizes = REAL[archive]
    corpus = read_corpus(mirror / "panel" / archive)
    assert corpus.n_tokens == n_tokens
    assert sizes.items() <= domain_sizes(corpus, "tokens").items()
    assert corpus.tagset.decode(np.bincount(corpus.tags).argmax(keepdims=True)) == [commonest_tag]


def test_the_hebrew_bible_has_a_token_for_each_part_of_a_written_word(mirror):
    """The written words of each group of books were counted by another reader, and the slashes by grep."""
    written = {"narrative": 91_566, "prophets": 71_853, "law": 59_370, "late": 42_093, "poetry": 40_625}
    corpus = read_corpus(mirror / "panel" / "oshb.tar.xz")
    assert (set(corpus.domains), corpus.notes) == (set(written), ())
    assert corpus.n_tokens == sum(written.values()) + 163_932
    assert len(np.unique(corpus.document_ids)) == 929  # chapters
