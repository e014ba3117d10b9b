"""Formats with a token per line or per element, as their tools write them."""

import random
from pathlib import Path

import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.io.corpora import read as read_verbatim
from domainsim.io.options import Reading
from support.corpora import shown

INPUTS = Path(__file__).parent / "inputs"
PLUS = "# global.columns = "


def tabs(text):
    """Rows are written with | for a tab and ; for a line's end."""
    return text.replace("|", "\t").replace(";", "\n") + "\n"


@pytest.mark.parametrize(
    ("name", "flags", "n_tokens", "n_sentences", "start", "warning"),
    [
        ("labelstudio.conll", [], 18, 3, "The/O ferry/O left/O Oslo/B-LOC", ""),
        ("parseme.cupt", [], 18, 3, "The/DET ferry/NOUN", ""),
        ("parseme.cupt", ["--tag-column", "xpos"], 18, 3, "The/DT ferry/NN", ""),
        ("conll2009.txt", [], 18, 3, "The/DT ferry/NN", ""),
        ("vertical.vrt", [], 18, 3, "The/DT ferry/NN", ""),
        ("treetagger.tt", [], 18, 3, "The/DT ferry/NN", ""),
        ("chunked.pos", [], 10, 2, "The/DT fog/NN", ""),
        ("part-minus-one.gold_conll", [], 1, 1, "Hello/UH", ""),
        ("nbsp-token.conll", [], 17, 3, "The/DT ferry/NN", "nbsp-token.conll, line 5"),
        ("oneblank.conllu", ["--tag-column", "xpos"], 5, 2, "Ja/ITJ -/_ gut/ADJD", "line 2: 1 blank tag"),
        ("no-breaks.conll", [], 18, 3, "The/DET ferry/NOUN", ""),
        ("bnc2014.xml", [], 2, 1, "I/PPIS1 agree/VV0", ""),
    ],
)
def test_the_command_reads(command, tmp_path, name, flags, n_tokens, n_sentences, start, warning):
    status, _, errors = command("convert", INPUTS / name, *flags, "--to", "mbt", "-o", tmp_path / "out.mbt")
    sentences = [part.split() for part in (tmp_path / "out.mbt").read_text("utf-8").split("<utt>\n")[:-1]]
    assert (status, sum(map(len, sentences)) / 2, len(sentences)) == (0, n_tokens, n_sentences)
    assert " ".join(map("{}/{}".format, sentences[0][::2], sentences[0][1::2])).startswith(start)
    assert warning in errors


def test_the_command_refuses_withheld_words(command):
    status, _, errors = command("stats", INPUTS / "no-words.conllu")
    assert status == 2
    assert "the words are withheld" in errors


CASES = {
    "plus without ids, with # and a hashtag": (
        PLUS + tabs("FORM LEMMA UPOS;# text = a|b|c;#|#|SYM;#fog|#fog|NOUN;;# a note;so|so|ADV"),
        {},
        ["#/SYM #fog/NOUN", "so/ADV"],
    ),
    "plus with ten columns in another order": (
        PLUS + tabs("ID FORM UPOS LEMMA XPOS FEATS HEAD DEPREL DEPS MISC;1|We|PRON|we|_|_|0|_|_|_"),
        {},
        ["We/PRON"],
    ),
    "plus with a range and one column of its own": (
        PLUS + tabs("ID FORM MY:NE;1-2|du|_;1|de|O;2|le|O"),
        {},
        ["de/O le/O"],
    ),
    "plus by a column's name": (
        PLUS + tabs("FORM UPOS CONLL:NER;Oslo|PROPN|B-LOC"),
        {"tag_column": "conll:ner"},
        ["Oslo/B-LOC"],
    ),
    "conllu by a column's name": (tabs("1|We|we|PRON|_|_|0|root|_|_"), {"tag_column": "deprel"}, ["We/root"]),
    "conllu with untagged punctuation": (
        tabs("1|Ja|_|_|ITJ|_|0|_|_|_;;1|-|_|_|_|_|0|_|_|_"),
        {"tag_column": "xpos"},
        ["Ja/ITJ", "-/_"],
    ),
    "conllu with a withheld sentence and a line of underscores": (
        tabs("1|_|_|NOUN|_|_|0|_|_|_;;1|Go|_|VERB|_|_|0|_|_|_;;1|___|_|SYM|_|_|0|_|_|_"),
        {},
        ["Go/VERB", "___/SYM"],
    ),
    "2009 with a column per predicate": (
        tabs(
            "1|We|we|we|PRP|NN|_|_|2|2|SBJ|SBJ|_|_|A0;2|go|go|go|VBP|NN|_|_|0|0|ROOT|ROOT|Y|go.01|_;;"
            "1|No|no|no|UH|DT|_|_|0|0|ROOT|ROOT|_|_"
        ),
        {},
        ["We/PRP go/VBP", "No/UH"],
    ),
    "2000": ("We PRP B-NP\ngo VBP B-VP\n\nNo UH O\n", {}, ["We/PRP go/VBP", "No/UH"]),
    "German 2003, with the lemma second": (
        "Wir wir PPER I-NC O\nlachen lachen VVFIN I-VC O\n",
        {},
        ["Wir/PPER lachen/VVFIN"],
    ),
    "Label Studio with a space for a token": (
        "-DOCSTART- -X- O\nGo -X- _ O\n  -X- _ O\nto -X- _ O\nOslo -X- _ B-LOC\n\nNo -X- _ O\n",
        {},
        ["Go/O to/O Oslo/B-LOC", "No/O"],
    ),
    "the tag first": (tabs("O|go;O|to;B-LOC|oslo;;O|no"), {}, ["go/O to/O oslo/B-LOC", "no/O"]),
    "a header's name": (
        "word pos ner\nOslo NNP B-LOC\nwon VBD O\n",
        {"tag_column": "NER"},
        ["Oslo/B-LOC won/O"],
    ),
    "a lone tab between sentences": (tabs("We|O;go|O;|;No|O"), {}, ["We/O go/O", "No/O"]),
    "empty quoted cells between sentences": (tabs('We|O;go|O;""|"";No|O'), {}, ["We/O go/O", "No/O"]),
    "doubled carriage returns": ("We O\r\r\ngo O\r\r\n\r\r\nNo O\r\r\n", {}, ["We/O go/O", "No/O"]),
    "a blank word": (tabs("We|O;|O;go|O;;|O;;No|O;no|O"), {}, ["We/O go/O", "No/O no/O"]),
    "a blank cell": (tabs("We|PRP|;go|VBP|x;;No|UH|"), {}, ["We/PRP go/VBP", "No/UH"]),
    "a no-break space in a word": (
        "10\xa0000 CD\nmen NNS\nsat VBD\nup RP\n",
        {},
        ["10\xa0000/CD men/NNS sat/VBD up/RP"],
    ),
    "GermEval's comments": (
        tabs("#|http://a.b|[2009];1|Nach|O;2|Oslo|B-LOC;;#|b|[2010];1|Nein|O"),
        {},
        ["Nach/O Oslo/B-LOC", "Nein/O"],
    ),
    "a remark as wide as a row": (tabs("# Source: web;We|PRP|O;go|VBP|O"), {}, ["We/PRP go/VBP"]),
    "HIPE's header": (tabs("TOKEN|NE-COARSE-LIT;To|O;Oslo|B-loc;;No|O"), {}, ["To/O Oslo/B-loc", "No/O"]),
    "quoted cells": (tabs('"We"|"PRP";""""|"SYM";;"No"|"UH"'), {}, ['We/PRP "/SYM', "No/UH"]),
    "numbers that start again": (
        tabs("1|We|PRP;2|go|VBP;1|No|UH;1|So|RB"),
        {},
        ["We/PRP go/VBP", "No/UH", "So/RB"],
    ),
    "ids of sentences": (
        tabs("7|We|PRP;7|go|VBP;7|now|RB;8|No|UH;8|not|RB"),
        {},
        ["We/PRP go/VBP now/RB", "No/UH not/RB"],
    ),
    "numbered classes before the word": (
        tabs("0|We;0|go;0|to;3|Oslo;0|now"),
        {"word_column": 2, "tag_column": "1", "format": "columns"},
        ["We/0 go/0 to/0 Oslo/3 now/0"],
    ),
    "German TreeTagger": (
        tabs("Geh|VVIMP|gehen;!|$.|!;)|$(|);Nein|PTKANT|nein"),
        {},
        ["Geh/VVIMP !/$. )/$(", "Nein/PTKANT"],
    ),
    "TreeTagger with other tags": (
        tabs("Fog|N|fog;.|PUN|.;Rain|N|rain"),
        {},
        ["Fog/N ./PUN", "Rain/N"],
    ),
    "TreeTagger with markup": (
        tabs("<text>;Go|VV|go;.|SENT|.;No|UH|no;</text>"),
        {},
        ["Go/VV ./SENT", "No/UH"],
    ),
    "vertical with glue, entities and a token like markup": (
        '<?xml version="1.0"?>\n<s n="a>b">\nR&amp;D\tNN\n'
        "<g/>\n\n<b>\tSYM\n<name>\nOslo\tNP\n</name>\n</s>\n",
        {},
        ["R&D/NN <b>/SYM Oslo/NP"],
    ),
    "vertical with named columns": (
        tabs(
            "<!-- #vrt positional-attributes: ref word lemma msd/ pos -->;<sentence>;1|Go|go|x|V;</sentence>"
        ),
        {},
        ["Go/V"],
    ),
    "vertical without tags": (tabs("<s>;We;go;</s>;<s>;No;</s>"), {}, ["We go", "No"]),
    "joined, a token per line": ("Vai_V\n._.\nem_PREP|+\na_ART\n", {}, ["Vai/V ./.", "em/PREP a/ART"]),
    "joined, with blank lines": ("Go/VB\n./.\nnow/RB\n\nNo/UH\n", {}, ["Go/VB ./. now/RB", "No/UH"]),
    "joined, one-word sentences": ("Yes/UH\nNo/UH\n", {}, ["Yes/UH", "No/UH"]),
    "chunks with a heading and a closing quote": (
        "[ Fog/NN ]\n=====\n[ It/PRP ]\n\n[ all/DT ]\nlifts/VBZ ./.\n''/''\n"
        "[ We/PRP ]\ngo/VBP ./. ''/''\nNo/UH\n",
        {},
        ["Fog/NN", "It/PRP all/DT lifts/VBZ ./. ''/''", "We/PRP go/VBP ./. ''/''", "No/UH"],
    ),
    "chunks, a sentence per line": (
        "[ Fog/NN ]\n\n[ We/PRP ] go/VBP ./.\n",
        {},
        ["Fog/NN", "We/PRP go/VBP ./."],
    ),
    "historical trees with lemmas": (
        "( (IP (NP *pro*-D) (C 0) (CODE <pb>) (N-A a<dash/>b-ab) (NUM 0-0) (, ---) (. .-.)) (ID X,.1))",
        {},
        ["a-b/N-A 0/NUM -/, ./."],
    ),
    "historical trees without lemmas": (
        "( (IP (NP *T*-1) (ADV to-day) (VB go) (. .)) (ID X,.1))",
        {},
        ["to-day/ADV go/VB ./."],
    ),
    "trees with the tag ID": ("(S (ID a-b) (CD 0))", {}, ["a-b/ID 0/CD"]),
    "XML with features and alternatives": (
        '<text><sentence><token value="a" tags="noun:f"><alts><token value="b" tags="x"/></alts></token>'
        '<format tag="chart"/><token value=":" tags="punct"/></sentence></text>',
        {},
        ["a/noun :/punct"],
    ),
    "TEI by an attribute's name": (
        '<TEI xmlns="u:t"><u><s><w pos="V" msd="Vm">G<hi>o</hi></w><c> </c><pc msd="Z">!</pc></s></u></TEI>',
        {"tag_column": "msd"},
        ["Go/Vm !/Z"],
    ),
    "TIGER": ('<corpus><s><terminals><t word="Ja" pos="ITJ"/></terminals></s></corpus>', {}, ["Ja/ITJ"]),
}


@pytest.mark.parametrize("case", CASES)
def test_reads_and_writes_back(read, tmp_path, case):
    text, options, sentences = CASES[case]
    assert shown(read(text, **options)) == sentences
    _, verbatim = read_verbatim(tmp_path / "file", Reading(**options), verbatim=True)
    written = verbatim.frame.header + "".join(text for text, _ in verbatim.sentences) + verbatim.frame.footer
    assert shown(read(written, "again", **options)) == sentences


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (PLUS + tabs("FORM UPOS;a|X;b"), {}, "line 3: expected 2 columns"),
        (PLUS + tabs("FORM UPOS;a|X;;") + PLUS + tabs("UPOS FORM"), {}, "line 5: declares other columns"),
        (PLUS + tabs("ID UPOS;1|X"), {}, "has no column FORM.*--word-column"),
        (PLUS + tabs("FORM A:X B:Y;a|b|c"), {}, "A:X or B:Y.*--tag-column"),
        (PLUS + tabs("FORM UPOS;a|X"), {"tag_column": "ner"}, "has no column ner, but: FORM, UPOS"),
        ("We;PRP\ngo;VBP\n\nNo;UH\n", {}, "has ';' between its columns"),
        (tabs("A title||;;a|X|O;b|Y|O;c|X|O;d|Y|O"), {}, "line 1: has . columns where the others have 3"),
        (tabs("_|DT;_|NN;;_|UH"), {}, "the words are withheld"),
        (tabs("<s>;a|X|a;b|X|b;c|X|c;d|X;</s>"), {}, "line 5: has 2 columns"),
        ('<t><s><w pos="X">a</w></s></t>', {"tag_column": "c5"}, "no attribute c5, but: pos"),
    ],
)
def test_refuses(read, text, options, message):
    with pytest.raises(DomainsimError, match=message):
        read(text, **options)


def test_a_vertical_document_gives_its_name_and_domain(read):
    corpus = read(
        tabs('<doc genre="news">;<text id="a">;<s>;Go|VB;</s>;</text>;</doc>;<doc id="b">;<s>;No|UH;</s>')
    )
    assert [tuple(corpus.documents[number]) for number in corpus.document_ids] == [
        ("a", "news"),
        ("b", "file"),
    ]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("a X\nb Y\n<utt>\n", "is read as one sentence"),
        ("a X\n\nb Y\n<utt>\n", "is read as one sentence"),
        ("a x\nb y\n", "is read as one sentence"),
        ("a X\n" * 1500 + "<utt>\n", "is read as one sentence"),
        ("a X\n<utt>\nb Y\nc Z", "line 4: the last sentence has no <utt>"),
    ],
    ids=["one", "blank lines", "none", "long", "cut short"],
)
def test_an_mbt_file_that_may_be_incomplete_gets_a_warning(read, caplog, text, warning):
    read(text, "a.mbt")
    assert warning in caplog.text


def test_a_gap_in_a_sentences_numbers_gets_a_warning(read, caplog):
    read(PLUS + tabs("ID FORM UPOS;1|We|PRON;2|go|VERB;;1|No|INTJ;3|so|ADV"))
    assert "line 5: the sentence's numbers do not run from 1" in caplog.text


def test_a_whole_mbt_file_gets_no_warning(read, caplog):
    read("a X\n<utt>\nb Y\n<utt>\n\n", "a.mbt")
    assert "<utt>" not in caplog.text


@pytest.mark.parametrize("seed", range(20))
def test_words_and_tags_are_found_among_other_columns(read, synthetic, seed):
    rng = random.Random(seed)
    sample = synthetic.take(rng.sample(range(synthetic.n_sentences), 15))
    before = rng.sample(["{sentence}", "{index}", "{sentence}-{index}"], rng.randrange(3))
    between = rng.sample(["{word}", "_", "-X-", "{index}", "en"], rng.randrange(4))
    row = rng.choice("\t ").join([*before, "{word}", *between, "{tag}"]) + "\n"
    text = "\n".join(
        "".join(
            row.format(sentence=number, index=index, word=word, tag=tag)
            for index, (word, tag) in enumerate(zip(words, tags, strict=True), 1)
        )
        for number, (words, tags) in enumerate(sample.sentences(), 1)
    )
    assert shown(read(text)) == shown(sample), row


@pytest.mark.parametrize(
    ("name", "n_tokens", "n_domains", "n_blank"),
    [("crossner", 204_558, 5, 0), ("btc", 150_388, 6, 7), ("wnut17", 101_857, 3, 0)],
)
def test_the_real_entity_corpora_have_their_known_sizes(mirror, name, n_tokens, n_domains, n_blank):
    corpus = read_corpus(mirror / "tasks" / f"{name}.tar.xz")
    assert (corpus.n_tokens + n_blank, len(corpus.domains)) == (n_tokens, n_domains)
    assert all(tag == "O" or tag[:2] in ("B-", "I-") for tag in set(corpus.tagset.decode(corpus.tags)))
    assert [note.partition(" whose")[0] for note in corpus.notes] == ["left out 7 tokens"] * bool(n_blank)
