"""The quirks of the formats that are no tables, as their tools write them. All text here is made up."""

import random
from xml.etree import ElementTree

import numpy as np
import pytest

from domainsim import DomainsimError, distance, make_tagger, read_corpus
from domainsim.corpus.store import load_corpus, save_corpus
from domainsim.io.corpora import read as read_verbatim
from domainsim.io.options import Reading
from domainsim.io.writing import Output
from domainsim.settings import parse
from support.corpora import content, shown
from support.licensed import bracketed, put
from support.reading import reads, refuses
from support.samples import BOATS, SAMPLES, rows

PLUS = "# global.columns = "
CONLLU = """# newdoc id = one
# sent_id = a-1
1-2\tdu\t_\t_\t_\t_\t_\t_\t_\t_
1\tde\tde\tADP\tP\t_\t3\tcase\t_\t_
2\tle\tle\tDET\tD\t_\t3\tdet\t_\t_
2.1\test\t_\tAUX\tV\t_\t_\t_\t_\t_
3\t10 000\t10 000\tNUM\tN\t_\t0\troot\t_\t_

# newdoc id = two
# sent_id = b-1
1\t#\t#\tSYM\tS\t_\t0\troot\t_\t_
"""


def tabs(text):
    """Rows are written with | for a tab and ; for a line's end."""
    return text.replace("|", "\t").replace(";", "\n") + "\n"


QUIRKS = {
    "plus without ids, with # and a hashtag": reads(
        PLUS + tabs("FORM LEMMA UPOS;# text = a|b|c;#|#|SYM;#fog|#fog|NOUN;;# a note;so|so|ADV"),
        "#/SYM #fog/NOUN ¶ so/ADV",
    ),
    "plus with ten columns in another order": reads(
        PLUS + tabs("ID FORM UPOS LEMMA XPOS FEATS HEAD DEPREL DEPS MISC;1|We|PRON|we|_|_|0|_|_|_"), "We/PRON"
    ),
    "plus with a range and one column of its own": reads(
        PLUS + tabs("ID FORM MY:NE;1-2|du|_;1|de|O;2|le|O"), "de/O le/O"
    ),
    "plus by a column's name": reads(
        PLUS + tabs("FORM UPOS CONLL:NER;Oslo|PROPN|B-LOC"), "Oslo/B-LOC", tag_column="conll:ner"
    ),
    "conllu by a column's name": reads(tabs("1|We|we|PRON|_|_|0|root|_|_"), "We/root", tag_column="deprel"),
    "conllu with untagged punctuation": reads(
        tabs("1|Ja|_|_|ITJ|_|0|_|_|_;;1|-|_|_|_|_|0|_|_|_"), "Ja/ITJ ¶ -/_", tag_column="xpos"
    ),
    "conllu with a withheld sentence and a line of underscores": reads(
        tabs("1|_|_|NOUN|_|_|0|_|_|_;;1|Go|_|VERB|_|_|0|_|_|_;;1|___|_|SYM|_|_|0|_|_|_"), "Go/VERB ¶ ___/SYM"
    ),
    "2009 with a column per predicate": reads(
        tabs(
            "1|We|we|we|PRP|NN|_|_|2|2|SBJ|SBJ|_|_|A0;2|go|go|go|VBP|NN|_|_|0|0|ROOT|ROOT|Y|go.01|_;;"
            "1|No|no|no|UH|DT|_|_|0|0|ROOT|ROOT|_|_"
        ),
        "We/PRP go/VBP ¶ No/UH",
    ),
    "2000": reads("We PRP B-NP\ngo VBP B-VP\n\nNo UH O\n", "We/PRP go/VBP ¶ No/UH"),
    "German 2003, with the lemma second": reads(
        "Wir wir PPER I-NC O\nlachen lachen VVFIN I-VC O\n", "Wir/PPER lachen/VVFIN"
    ),
    "Label Studio with a space for a token": reads(
        "-DOCSTART- -X- O\nGo -X- _ O\n  -X- _ O\nto -X- _ O\nOslo -X- _ B-LOC\n\nNo -X- _ O\n",
        "Go/O to/O Oslo/B-LOC ¶ No/O",
    ),
    "the tag first": reads(tabs("O|go;O|to;B-LOC|oslo;;O|no"), "go/O to/O oslo/B-LOC ¶ no/O"),
    "a header's name": reads(
        "word pos ner\nOslo NNP B-LOC\nwon VBD O\n", "Oslo/B-LOC won/O", tag_column="NER"
    ),
    "a lone tab between sentences": reads(tabs("We|O;go|O;|;No|O"), "We/O go/O ¶ No/O"),
    "empty quoted cells between sentences": reads(tabs('We|O;go|O;""|"";No|O'), "We/O go/O ¶ No/O"),
    "doubled carriage returns": reads("We O\r\r\ngo O\r\r\n\r\r\nNo O\r\r\n", "We/O go/O ¶ No/O"),
    "a blank word": reads(tabs("We|O;|O;go|O;;|O;;No|O;no|O"), "We/O go/O ¶ No/O no/O"),
    "a blank cell": reads(tabs("We|PRP|;go|VBP|x;;No|UH|"), "We/PRP go/VBP ¶ No/UH"),
    "a no-break space in a word": reads(
        "10\xa0000 CD\nmen NNS\nsat VBD\nup RP\n", "10\xa0000/CD men/NNS sat/VBD up/RP"
    ),
    "GermEval's comments": reads(
        tabs("#|http://a.b|[2009];1|Nach|O;2|Oslo|B-LOC;;#|b|[2010];1|Nein|O"), "Nach/O Oslo/B-LOC ¶ Nein/O"
    ),
    "a remark as wide as a row": reads(tabs("# Source: web;We|PRP|O;go|VBP|O"), "We/PRP go/VBP"),
    "HIPE's header": reads(tabs("TOKEN|NE-COARSE-LIT;To|O;Oslo|B-loc;;No|O"), "To/O Oslo/B-loc ¶ No/O"),
    "quoted cells": reads(tabs('"We"|"PRP";""""|"SYM";;"No"|"UH"'), 'We/PRP "/SYM ¶ No/UH'),
    "numbers that start again": reads(
        tabs("1|We|PRP;2|go|VBP;1|No|UH;1|So|RB"), "We/PRP go/VBP ¶ No/UH ¶ So/RB"
    ),
    "ids of sentences": reads(
        tabs("7|We|PRP;7|go|VBP;7|now|RB;8|No|UH;8|not|RB"), "We/PRP go/VBP now/RB ¶ No/UH not/RB"
    ),
    "numbered classes before the word": reads(
        tabs("0|We;0|go;0|to;3|Oslo;0|now"),
        "We/0 go/0 to/0 Oslo/3 now/0",
        word_column=2,
        tag_column="1",
        format="columns",
    ),
    "German TreeTagger": reads(
        tabs("Geh|VVIMP|gehen;!|$.|!;)|$(|);Nein|PTKANT|nein"), "Geh/VVIMP !/$. )/$( ¶ Nein/PTKANT"
    ),
    "TreeTagger with other tags": reads(tabs("Fog|N|fog;.|PUN|.;Rain|N|rain"), "Fog/N ./PUN ¶ Rain/N"),
    "TreeTagger with markup": reads(
        tabs("<text>;Go|VV|go;.|SENT|.;No|UH|no;</text>"), "Go/VV ./SENT ¶ No/UH"
    ),
    "vertical with glue, entities and a token like markup": reads(
        '<?xml version="1.0"?>\n<s n="a>b">\nR&amp;D\tNN\n'
        "<g/>\n\n<b>\tSYM\n<name>\nOslo\tNP\n</name>\n</s>\n",
        "R&D/NN <b>/SYM Oslo/NP",
    ),
    "vertical with named columns": reads(
        tabs(
            "<!-- #vrt positional-attributes: ref word lemma msd/ pos -->;<sentence>;1|Go|go|x|V;</sentence>"
        ),
        "Go/V",
    ),
    "vertical without tags": reads(tabs("<s>;We;go;</s>;<s>;No;</s>"), "We go ¶ No"),
    "joined, a token per line": reads("Vai_V\n._.\nem_PREP|+\na_ART\n", "Vai/V ./. ¶ em/PREP a/ART"),
    "joined, with blank lines": reads("Go/VB\n./.\nnow/RB\n\nNo/UH\n", "Go/VB ./. now/RB ¶ No/UH"),
    "joined, one-word sentences": reads("Yes/UH\nNo/UH\n", "Yes/UH ¶ No/UH"),
    "chunks with a heading and a closing quote": reads(
        "[ Fog/NN ]\n=====\n[ It/PRP ]\n\n[ all/DT ]\nlifts/VBZ ./.\n''/''\n"
        "[ We/PRP ]\ngo/VBP ./. ''/''\nNo/UH\n",
        "Fog/NN ¶ It/PRP all/DT lifts/VBZ ./. ''/'' ¶ We/PRP go/VBP ./. ''/'' ¶ No/UH",
    ),
    "chunks, a sentence per line": reads(
        "[ Fog/NN ]\n\n[ We/PRP ] go/VBP ./.\n", "Fog/NN ¶ We/PRP go/VBP ./."
    ),
    "historical trees with lemmas": reads(
        "( (IP (NP *pro*-D) (C 0) (CODE <pb>) (N-A a<dash/>b-ab) (NUM 0-0) (, ---) (. .-.)) (ID X,.1))",
        "a-b/N-A 0/NUM -/, ./.",
    ),
    "historical trees without lemmas": reads(
        "( (IP (NP *T*-1) (ADV to-day) (VB go) (. .)) (ID X,.1))", "to-day/ADV go/VB ./."
    ),
    "trees with the tag ID": reads("(S (ID a-b) (CD 0))", "a-b/ID 0/CD"),
    "XML with features and alternatives": reads(
        '<text><sentence><token value="a" tags="noun:f"><alts><token value="b" tags="x"/></alts></token>'
        '<format tag="chart"/><token value=":" tags="punct"/></sentence></text>',
        "a/noun :/punct",
    ),
    "TEI by an attribute's name": reads(
        '<TEI xmlns="u:t"><u><s><w pos="V" msd="Vm">G<hi>o</hi></w><c> </c><pc msd="Z">!</pc></s></u></TEI>',
        "Go/Vm !/Z",
        tag_column="msd",
    ),
    "TIGER": reads('<corpus><s><terminals><t word="Ja" pos="ITJ"/></terminals></s></corpus>', "Ja/ITJ"),
}
OTHERS = [
    reads(r"[ the/DT closed/JJ|VBN 1\/2/CD ]", "the/DT closed/JJ 1/2/CD"),
    reads(
        "=======\n\n[ It/PRP ]\nruns/VBZ ./.\n[ We/PRP ]\nsit/VBP\n", "It/PRP runs/VBZ ./. ¶ We/PRP sit/VBP"
    ),
    reads("a X\n\nb Y\n<utt>\n<utt> Z\nNew York\tW\n", "a/X b/Y ¶ <utt>/Z New York/W"),
    reads("a\nb\n<utt>\nc\n", "a b ¶ c"),
    reads("".join(f"w{n} t{n % 3}\n" for n in range(30)), " ".join(f"w{n}/t{n % 3}" for n in range(30))),
    reads(CONLLU, "de/ADP le/DET 10 000/NUM ¶ #/SYM"),
    reads(CONLLU.replace("\t", " "), "de/P le/D 10 000/N ¶ #/S", tag_column="xpos"),
    reads("-DOCSTART- -X- O\n\nOslo NNP B-LOC\n# SYM O\n", "Oslo/NNP #/SYM"),
    reads("Oslo NNP B-LOC\nwon VBD O\n", "Oslo/B-LOC won/O", tag_column="3"),
    reads("1\tWe\tPRP\n2\tgo\tVBP\n\n1\tNo\tUH\n", "We/PRP go/VBP ¶ No/UH"),
    reads("text\tNN\nis\tVBZ\n\nbody\tNN\n", "text/NN is/VBZ ¶ body/NN"),
    reads("the at\ncat nn\n\nthe at\ndog nn\nowl nn\n", "the/at cat/nn ¶ the/at dog/nn owl/nn"),
    reads("I like cats\n\nYou like dogs\n\nWe like fish", "I like cats ¶ You like dogs ¶ We like fish"),
    reads("is VB\n#a=b HT\n# c=d\n\n#id=2 lang=en\nso RB\n", "is/VB #a=b/HT ¶ so/RB"),
    reads("#id=0\tnews\nis\tVB\n#text=Good morning\nso\tRB\n", "is/VB so/RB"),
    reads("# id 1\tx\ty\tz\n#\tSYM\tB\tpound\n5\tCD\tI\tfive\n", "#/SYM 5/CD"),
    reads("# A short note\n# id = 1\na DT B a\n# NN I pound\n", "a/DT #/NN"),
    reads("word\ttag\nWe\tPRP\ngo\tVBP\n", "We/PRP go/VBP"),
    reads("the cat\na dog\nmy owl\n", "the cat ¶ a dog ¶ my owl"),
    reads("Mr. Ng left , and/or so .\n", "Mr. Ng left , and/or so ."),
    reads('Dr. Ng didn’t say "no",\nI think. Why?', 'Dr. Ng did n\'t say " no " , I think . ¶ Why ?'),
    reads("(Aside) it rains, it pours.\n", "( Aside ) it rains , it pours ."),
    reads(
        "( (S (NP-SBJ-1 (-NONE- *)) (VP (VB-2 Go) (NP=1 (NNP New York)))) (. /.) )",
        "Go/VB New/NNP York/NNP ./.",
    ),
    reads(
        "(S1 (NP (NN f-LRB-x-RRB-) (-LRB- () (CODE <9>) (NN R&amp;D) (-RRB- ))))",
        "f(x)/NN (/-LRB- R&D/NN )/-RRB-",
    ),
    *(
        reads(rows(row, after=after), BOATS, warns="")
        for row in ("{n:.1f}\t{word}\t{tag}", "{n:.2E}\t{word}\t{tag}")
        for after in ("", "\n")
    ),
    reads(rows("{word} {tag} O O", before="# id 1\n# source: web\n"), BOATS, warns=""),
    reads("TEXT LEMMA POS\n" + rows("{word} {lemma} {tag}"), BOATS, warns=""),
    reads("text\tlabel\n" + rows("{word}\t{tag}"), BOATS, "a.tsv", warns=""),
    reads("Wort\tWortart\n" + rows("{word}\t{tag}"), BOATS),
    reads(rows("{word}\t|{lemma}|\t{tag}", "<s>\n", "</s>\n"), BOATS, warns=""),
    reads(rows("{word}\t{lemma}-n\t{tag}", "<s>\n", "</s>\n"), BOATS, warns=""),
    reads(rows("{word}\t{lemma}\t{tag}").replace("leave", "leave behind"), BOATS),
    reads("word\tlemma\ttag\n" + rows("{word}\t{lemma}\t{tag}").replace("leave", "leave behind"), BOATS),
    *(
        reads(
            f"{title}\n\nword\ttag\n" + rows("{word}\t{tag}"),
            BOATS,
            "a.tsv",
            "left out 1 row above the table",
        )
        for title in ("Harbour", "Harbour notes", "Notes from the harbour\t")
    ),
    reads("Stamm\tWort\tWortart\n" + rows("{lemma}\t{word}\t{tag}"), BOATS, warns="", word_column="wort"),
    reads(f"{PLUS}ID FORM WORT UPOS\n" + rows("{n}\t{lemma}\t{word}\t{tag}"), BOATS, word_column="wort"),
    reads("a X\nb Y\n<utt>\n", "a/X b/Y", warns="is read as one sentence"),
    reads("a X\n\nb Y\n<utt>\n", "a/X b/Y", warns="is read as one sentence"),
    reads("a x\nb y\n", "a/x b/y", "a.mbt", warns="is read as one sentence"),
    reads("a X\n" * 1500 + "<utt>\n", " ".join(["a/X"] * 1500), warns="is read as one sentence"),
    reads("a X\n<utt>\nb Y\nc Z", "a/X ¶ b/Y c/Z", warns="line 4: the last sentence has no <utt>"),
    reads("a X\n<utt>\nb Y\n<utt>\n\n", "a/X ¶ b/Y", warns=""),
    reads(
        PLUS + tabs("ID FORM UPOS;1|a|X;;1|b|Y;3|c|Z"), "a/X ¶ b/Y c/Z", warns="line 4: the sentence's numb"
    ),
    reads("a/X b/Y c/Z\nd/X oops e/Y\n", "a/X b/Y c/Z ¶ d/X e/Y", warns="left out 1 field without a word"),
    # A lone line is a token only if it clearly is one.
    *(reads(f"fog NN{rest}", "fog/NN") for rest in ("", " B-NP B-ORG", " fog", " nsubj O", " a b c d e")),
    reads("went\tVBD\tgo", "went/VBD"),
    reads("went V go", "went/V"),
    reads("But I do, sir.", "But I do , sir ."),
    reads("WOW, AMAZING!", "WOW , AMAZING !"),
    reads("STAR RATING is its name, but who knows why", "STAR RATING is its name , but who knows why"),
    reads("The BBC said that fog, not rain, came.", "The BBC said that fog , not rain , came ."),
    reads("So I SAID TO HIM, I SAID, NO WAY.", "So I SAID TO HIM , I SAID , NO WAY ."),
    refuses("a X\n<utt>\nb Y\nc\n<utt>\n", "line 4: expected a word and a tag"),
    refuses(CONLLU.replace("\tdet\t_\t_", ""), "line 5: expected ten columns"),
    refuses(CONLLU.replace("\n\n", "\n"), "line 10: a sentence starts here"),
    refuses("a X O\nb Y O\nc Z\nd X O\ne X O\n", "line 3: has 2 columns where the others have 3"),
    refuses(SAMPLES["genia"].replace("</cons>", "", 1), "line 2: is not well-formed"),
    refuses(SAMPLES["bnc"][:-20], "ends before </bncDoc>"),
    refuses(PLUS + tabs("FORM UPOS;a|X;b"), "line 3: expected 2 columns"),
    refuses(PLUS + tabs("FORM UPOS;a|X;;") + PLUS + tabs("UPOS FORM"), "line 5: declares other columns"),
    refuses(PLUS + tabs("ID UPOS;1|X"), "has no column FORM.*--word-column"),
    refuses(PLUS + tabs("FORM A:X B:Y;a|b|c"), "A:X or B:Y.*--tag-column"),
    refuses(PLUS + tabs("FORM UPOS;a|X"), "has no column ner, but: FORM, UPOS", tag_column="ner"),
    refuses("We;PRP\ngo;VBP\n\nNo;UH\n", "has ';' between its columns"),
    refuses(tabs("A title||;;a|X|O;b|Y|O;c|X|O;d|Y|O"), "line 1: has . columns where the others have 3"),
    refuses(tabs("_|DT;_|NN;;_|UH"), "the words are withheld"),
    refuses(tabs("<s>;a|X|a;b|X|b;c|X|c;d|X;</s>"), "line 5: has 2 columns"),
    refuses('<t><s><w pos="X">a</w></s></t>', "no attribute c5, but: pos", tag_column="c5"),
    refuses(rows("{n:.1f}\t{word}\t_\t{tag}\t_\t_\t0\t_\t_\t_"), "line 1: has the token number 1"),
    refuses(rows("{n:.0E}\t{word}\t_\t{tag}\t_\t_\t0\t_\t_\t_"), "line 1: has the token number 1"),
]


@pytest.mark.parametrize("check", [*QUIRKS.values(), *OTHERS], ids=[*QUIRKS, *range(len(OTHERS))])
def test_a_file_reads_as_expected_or_is_refused_with_its_cause(check, tmp_path, caplog):
    check(tmp_path, caplog)


def test_sentences_without_blank_lines_are_the_same_in_batches_of_any_size(read, monkeypatch):
    monkeypatch.setattr("domainsim.io.formats.columns._BATCH", 4)
    for row in ("{word}\t{tag}", "{n}\t{word}\t{tag}"):
        assert shown(read(rows(row, after="") * 3)) == BOATS.split(" ¶ ") * 3


@pytest.mark.parametrize(
    ("row", "column"),
    [("{lemma}\t{word}\t{tag}", 2), ("{n} {lemma} {word} {tag}", 3), ("{lemma}\t{tag}\t{word}", 3)],
)
def test_lemmas_before_the_words_are_refused_until_the_column_is_given(read, row, column):
    with pytest.raises(DomainsimError, match=f"the lemmas of column {column}.*--word-column"):
        read(rows(row))
    assert shown(read(rows(row), word_column=column)) == BOATS.split(" ¶ ")


def test_a_word_column_that_is_a_name_or_a_number_from_1():
    assert [Reading(word_column=given).word_column for given in (2, "2", "form")] == ["2", "2", "form"]
    for given in (0, "0", "-1", ""):
        with pytest.raises(
            DomainsimError, match="word_column: should be a column's number from 1, or its name"
        ):
            parse(Reading, {"word_column": given}, "config")


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0], [1]])
def test_vertical_sentences_are_written_back_in_whole_documents(tmp_path, order):
    first, second, third = (f"<s>\n{word}\tNN\n.\tSENT\n</s>\n" for word in ("Fog", "Rain", "Hail"))
    text = f'<doc genre="news">\n<text>\n{first}{second}</text>\n</doc>\n<doc genre="chat">\n{third}</doc>\n'
    output = Output(*read_verbatim(put(tmp_path / "a.vrt", text), Reading(), verbatim=True))
    root = ElementTree.fromstring(f"<all>{''.join(output.text(np.array(order)))}</all>")
    written = [(doc.get("genre"), sentence.text.split()[0]) for doc in root for sentence in doc.iter("s")]
    assert written == [[("news", "Fog"), ("news", "Rain"), ("chat", "Hail")][number] for number in order]


def test_a_vertical_document_gives_its_name_and_domain(read):
    corpus = read(
        tabs('<doc genre="news">;<text id="a">;<s>;Go|VB;</s>;</text>;</doc>;<doc id="b">;<s>;No|UH;</s>')
    )
    assert [tuple(corpus.documents[number]) for number in corpus.document_ids] == [
        ("a", "news"),
        ("b", "file"),
    ]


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
    ("name", "options", "applies"),
    [
        ("conllu", {"tag_column": "xpos", "word_column": 2, "domains": "one"}, True),
        ("csv", {"text_field": "text"}, True),
        ("bnc", {"all_texts": True}, True),
        ("mbt", {"word_column": 2}, False),
        ("csv", {"tag_column": "xpos"}, False),
        ("columns", {"text_field": "text"}, False),
    ],
)
def test_an_option_that_does_not_apply_gets_a_warning(read, caplog, name, options, applies):
    read(SAMPLES[name], **options)
    assert (f"does not apply to this input, read as {name}" in caplog.text) != applies


def test_options_are_checked_for_a_saved_corpus(synthetic, tmp_path, caplog):
    save_corpus(synthetic, path := tmp_path / "a.npz")
    read_corpus(path, domains="one")
    assert "--domains does not apply to a saved corpus" in caplog.text
    with pytest.raises(DomainsimError, match="unknown format"):
        read_corpus(path, format="nonsense")


def test_an_empty_tag_column_is_refused_for_tagging_and_fine_for_distances(read):
    tagged, blank = read(SAMPLES["conllu"]), read(SAMPLES["conllu"], tag_column="xpos")
    assert distance(blank, tagged, "kl") == 0
    for train, test in ((blank, tagged), (tagged, blank)):
        with pytest.raises(DomainsimError, match="line 2 has only _ in column XPOS"):
            make_tagger("majority").fit(train).score(test)


def test_untidy_trees_keep_what_is_readable_and_count_the_rest(read):
    corpus = read(
        "*x* A banner *x*\n(TOP (S (-NONE- *)))\n(TOP (NP (DT a) (NN) odd (NN cat)))\n"
        "(TOP (NP (DT an) (NN unclosed))\n(TOP (S (NP (PRP it)) (VP (VBZ is))) (. .))\n"
    )
    assert list(bracketed(corpus)) == ["(NP (DT a) (NN cat))", "(S (NP (PRP it)) (VP (VBZ is))) (. .)"]
    assert [note.partition(" (first")[0] for note in corpus.notes] == [
        "left out 1 tree without a word",
        "left out 2 pieces of a tree that is no word with a tag",
        "left out 1 tree with unclosed brackets",
    ]
    assert corpus.notes[2].endswith("line 4)")


def test_generated_trees_survive_brackets_and_the_corpus_file(read, synthetic, tmp_path):
    corpus = synthetic.domain("synthetic-b")
    save_corpus(read("\n".join(bracketed(corpus))), tmp_path / "a.npz")
    loaded = load_corpus(tmp_path / "a.npz")
    assert content(loaded) == content(corpus)
    assert all(loaded.trees.of(number) == corpus.trees.of(number) for number in range(corpus.n_sentences))
