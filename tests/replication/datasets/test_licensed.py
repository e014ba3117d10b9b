"""The BNC, OntoNotes and GENIA, on texts written for these tests with each quirk of their formats."""

import gzip

import nltk
import pytest
from nltk.corpus.reader import BNCCorpusReader

from domainsim import DomainsimError, read_corpus
from support.corpora import content, tags_of
from support.licensed import bracketed, put

XML = """<bncDoc xml:id="{name}"><teiHeader><idno type="bnc">{name}</idno><profileDesc><textClass>\
<catRef targets="{codes}"/></textClass></profileDesc></teiHeader><wtext type="NEWS"><div><head>
<s n="1"><w c5="PNP" hw="she" pos="PRON">She</w><w hw="be" pos="VERB" c5="VBZ">'s  </w><gap desc="name"/>\
<hi rend="it"><w c5="AJ0-NN1" hw=">" pos="ADJ">naïve</w></hi><c c5="PUN">, </c>\
<w c5="UNC" hw="" pos="UNC"></w>\
<mw c5="CJS"><w c5="AV0" hw="even" pos="ADV">even </w><w c5="CJS" hw="if" pos="CONJ">if </w></mw>\
<corr sic="teh"><w c5="NN1-AJ0" hw="r" pos="SUBST">R&amp;D </w></corr><c c5="PUN"/></s></head><p>
<s n="2"><pause/><unclear/></s><!--<w c5="CRD">1</w-->
<s n="3"><trunc><w c5="CRD" hw="2" pos="ADJ">2 000</w></trunc></s></p></div></wtext></bncDoc>
"""
SGML = """<bncDoc id={name}>
<teiHeader type="text" status='new'><title><w NN1>header</title>
<profileDesc><textClass><catRef target="{codes}">
</textClass></profileDesc></teiHeader><text decls='CN000'><body><div1 n=1><caption>
<s n="1"><w PNP>She<w VBZ>'s <gap desc="a > b"><hi rend=it><w AJ0-NN1>na</hi>&iuml;ve <c PUN>, \
<w CJS> even
if <corr sic="teh"><w NN1-AJ0>R&amp;D</corr><ptr target=X></caption>
<s n=001><pause><pb n=2>
<s n="3"><sic><w CRD>2 000</sic></div1></body></text></bncDoc>
"""
SENTENCES = [
    (
        ["She", "'s", "naïve", ",", "even", "if", "R&D"],
        ["PNP", "VBZ", "AJ0-NN1", "PUN", "CJS", "CJS", "NN1-AJ0"],
    ),
    (["2", "000"], ["CRD", "CRD"]),
]
BOOK = "WRI ALLTYP3 WRIMED1 WRIDOM7"
BABY = XML.replace("c5=", "type=").replace('<mw type="CJS">', "").replace("</mw>", "").replace("AV0", "CJS")


@pytest.mark.parametrize(
    ("template", "suffix", "codes"),
    [
        (XML, ".xml", str.upper),
        (BABY, ".xml", str.upper),
        (SGML, "", str.lower),
        (SGML, ".sgm", lambda codes: codes.title().replace(" ", "\n")),
    ],
    ids=["xml", "baby", "world", "version-1"],
)
def test_the_bnc_as_unpacked(tmp_path, template, suffix, codes):
    texts = {
        "A00": BOOK,
        "A01": "WRI ALLTYP3 WRIMED3 WRIDOM2",
        "A02": "WRI ALLTYP3 WRIMED4 WRIDOM2",
        "A03": "WRI ALLTYP5 WRIMED1 WRIDOM2",
        "A04": "SPO ALLTYP1",
        "A05": "WRI ALLTYP3 WRIMED1",
    }
    for name, text_codes in texts.items():
        text = template.format(name=name, codes=codes(text_codes))
        packed = name == "A01"
        put(
            tmp_path / f"2554/Texts/A/A0/{name}{suffix}{'.gz' * packed}",
            gzip.compress(text.encode()) if packed else text,
        )
    put(tmp_path / "2554/Texts/bncHdr.xml", "<?xml version='1.0'?><teiHeader/>")
    put(tmp_path / "2554/Doc/guide.txt", "How to use it.")
    corpus = read_corpus(tmp_path)
    assert (corpus.domains, content(corpus)) == (("arts", "natural_pure_science"), 2 * SENTENCES)
    assert "4 texts outside" in corpus.notes[0]
    assert read_corpus(tmp_path, all_texts=True).n_sentences == 12


def test_a_copy_under_another_name_is_left_out(tmp_path):
    for name in ("G3C", "HWX"):
        put(tmp_path / f"{name}.xml", XML.format(name="HWX", codes=BOOK))
    assert content(read_corpus(tmp_path)) == SENTENCES


def test_a_commented_word_is_no_token(tmp_path):
    text = '<bncDoc><wtext><s n="1"><!--<w c5="CRD">1</w--><w c5="NN1">word </w></s></wtext></bncDoc>'
    assert content(read_corpus(put(tmp_path / "K21.xml", text))) == [(["word"], ["NN1"])]


def test_the_xml_reader_agrees_with_nltks(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    path = put(tmp_path / "A00.xml", XML.format(name="A00", codes=BOOK))
    theirs = BNCCorpusReader(str(tmp_path), ["A00.xml"], lazy=False).tagged_words(c5=True)
    split = [(piece, tag) for word, tag in theirs for piece in word.split()]
    ours = read_corpus(path)
    pairs = zip(zip(ours.vocabulary.decode(ours.words), tags_of(ours), strict=True), split, strict=True)
    # NLTK gives the words of a multiword their own tags.
    assert [(one, other) for one, other in pairs if one != other] == [(("even", "CJS"), ("even", "AV0"))]


@pytest.mark.parametrize(
    "text",
    [
        '<bncDoc><s n="1"><w c5="\tNN1 ">fog</w></s></bncDoc>',
        '<bncDoc><s n="1"><mw c5=" NN1"><w c5="X">fog</w></mw></s></bncDoc>',
        '<Annotation><sentence><tok cat=" NN1 ">fog</tok></sentence></Annotation>',
    ],
)
def test_spaces_around_a_tag_in_an_attribute_are_dropped(tmp_path, text):
    assert content(read_corpus(put(tmp_path / "A00.xml", text))) == [(["fog"], ["NN1"])]


def test_named_characters(tmp_path):
    words = "&bquo;a&equo; &lt;b&gt; &Gt; &agr;&THgr;&ohgr; 6&ft; &frac17; &pound;&dollar; &#233; &nosuch;"
    corpus = read_corpus(put(tmp_path / "A00", f"<bncDoc id=A00><s n=1><w UNC>{words}</bncDoc>"))
    assert " ".join(content(corpus)[0][0]) == "‘a’ <b> ≫ αΘω 6′ ⅐ £$ é &nosuch;"


PARSE = """(TOP (S (CODE <A>)
        (EDITED (NP-SBJ-UNF (PRP We)))
        (NP-SBJ=1 (PRP we))
        (VP (VBD left)
            (S (NP-SBJ (-NONE- *PRO*-1)))
            (NP (-LRB- -LSB-) (NML (JJ long) (HYPH -) (NN haul)) (-RRB- -RSB-)))
        (. /?)))

( (META (UH Bye) (. /-)))
(TOP (S (-NONE- *?*)))
"""
TREES = [
    "(S (EDITED (NP (PRP We))) (NP (PRP we)) (VP (VBD left) "
    "(NP (-LRB- [) (NML (JJ long) (HYPH -) (NN haul)) (-RRB- ]))) (. ?))",
    "(META (UH Bye) (. -))",
]


def test_ontonotes_as_unpacked(tmp_path):
    top = tmp_path / "ontonotes-release-5.0/data/files/data"
    kept = [
        "bc/cctv/00/a",
        "bn/pri/01/b",
        "mz/sinorama/10/ectb_1001",
        "nw/xinhua/03/chtb_0325",
        "nw/wsj/23/c",
    ]
    for stem in [*kept, "nw/wsj/02/no_chains", "bc/p2.5_a2e/00/d", "nw/dev_09_c2e/00/e", "tc/ch/00/f"]:
        for language in ("english", "chinese"):
            put(top / language / "annotations" / f"{stem}.parse", PARSE)
            put(top / language / "annotations" / f"{stem}.onf", PARSE)
    put(top / "english/annotations/nw/wsj/23/c.coref", "<DOC/>")
    for path in (tmp_path, top / "english/annotations"):
        corpus = read_corpus(path)
        assert (corpus.domains, list(bracketed(corpus))) == (("bc", "bn", "enw", "mz", "wsj"), 5 * TREES)
    assert "3 texts from folders outside" in corpus.notes[0]
    assert "1 text of nw/wsj without coreference" in corpus.notes[-1]
    assert read_corpus(tmp_path, all_texts=True).n_sentences == 18


def columns(name, chains="(0)", word="We", tag="PRP"):
    rows = (
        f"{name}  0  0  {word}  {tag}  (TOP(S(NP*)  -  {chains}\n{name}  0  1  {word}  {tag}  *))  -  -\n\n"
    )
    return "".join(f"#begin document ({name}); part 00{part}\n{rows}#end document\n" for part in (0, 1))


def test_conll_2012_folders_are_read_once_and_gold_only(tmp_path):
    for part in ("train", "test", "conll-2012-test"):
        stem = tmp_path / "data" / part / "data/english/annotations/bc/cnn/00/a"
        for suffix in (".v4_gold_conll", ".v4_auto_conll", ".v4_gold_skel"):
            put(stem.with_suffix(suffix), columns("bc/cnn/00/a"))
    assert list(bracketed(read_corpus(tmp_path))) == 4 * ["(S (NP (PRP We)) (PRP We))"]


def test_a_joined_conll_2012_file_takes_domains_from_the_document_ids(tmp_path):
    texts = [columns("nw/wsj/23/a"), columns("nw/wsj/02/b", "-"), columns("ontonotes/bn/abc/00/c")]
    texts += [columns("wb/eng/00/d"), columns("bc/cnn/00/e", tag="XX")]
    corpus = read_corpus(put(tmp_path / "train.english.v4_gold_conll", "".join(texts)))
    assert (corpus.domains, corpus.n_sentences, len(corpus.notes)) == (("bn", "wsj"), 4, 3)


def test_wsj_is_kept_whole_if_no_text_has_chains(tmp_path):
    corpus = read_corpus(put(tmp_path / "a.gold_conll", columns("nw/wsj/02/b", "-")))
    assert (corpus.domains, corpus.n_sentences, corpus.notes) == (("wsj",), 2, ())


def test_all_texts_is_advised_only_where_it_would_help(tmp_path):
    with pytest.raises(DomainsimError, match="Use --all-texts"):
        read_corpus(put(tmp_path / "a.gold_conll", columns("wb/eng/00/d")))
    with pytest.raises(DomainsimError, match="Looked for text"):
        read_corpus(put(tmp_path / "from outside sources.jsonl", '{"text": ""}'))


def test_skeleton_files_are_refused_with_the_reason(tmp_path):
    put(tmp_path / "english/annotations/bc/cnn/00/a.gold_skel", columns("bc/cnn/00/a", word="[WORD]"))
    with pytest.raises(
        DomainsimError, match=r"a\.gold_skel, line 1: is a skeleton file: its words are masked"
    ):
        read_corpus(tmp_path)


def test_genia(tmp_path):
    text = """<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE Annotation>\n<Annotation><ArticleTitle>
    <sentence id="S1"><cons cat="NP" syn="COOD"><tok cat="PRPP"> its</tok> <tok cat="NN">CD9(+) T- cell</tok>
    <cons cat="PP"><cons cat="NP" null="T"></cons></cons><tok cat="LRB">(</tok><tok cat="SYM">&lt;</tok>
    <tok cat="PERIOD">.</tok></cons></sentence></ArticleTitle></Annotation>"""
    corpus = read_corpus(put(tmp_path / "123.xml", text))
    assert list(bracketed(corpus)) == [
        "(NP (PRP$ its) (NN CD9(+)) (NN T-) (NN cell) (-LRB- () (SYM <) (. .))"
    ]
    assert corpus.domains == ("genia",)
