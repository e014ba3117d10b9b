"""The quirks of the formats that users bring."""

import nltk
import pytest

from domainsim import DomainsimError, distance, make_tagger, read_corpus
from domainsim.corpus.sampling import domain_sizes
from domainsim.corpus.store import load_corpus, save_corpus
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.manifest import manifest
from support.corpora import content, shown
from support.licensed import bracketed
from support.samples import SAMPLES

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


@pytest.mark.parametrize(
    ("text", "options", "sentences"),
    [
        (r"[ the/DT closed/JJ|VBN 1\/2/CD ]", {}, ["the/DT closed/JJ 1/2/CD"]),
        (
            "=======\n\n[ It/PRP ]\nruns/VBZ ./.\n[ We/PRP ]\nsit/VBP\n",
            {},
            ["It/PRP runs/VBZ ./.", "We/PRP sit/VBP"],
        ),
        ("a X\n\nb Y\n<utt>\n<utt> Z\nNew York\tW\n", {}, ["a/X b/Y", "<utt>/Z New York/W"]),
        ("a\nb\n<utt>\nc\n", {}, ["a b", "c"]),
        ("".join(f"w{n} t{n % 3}\n" for n in range(30)), {}, [" ".join(f"w{n}/t{n % 3}" for n in range(30))]),
        (CONLLU, {}, ["de/ADP le/DET 10 000/NUM", "#/SYM"]),
        (CONLLU.replace("\t", " "), {"tag_column": "xpos"}, ["de/P le/D 10 000/N", "#/S"]),
        ("-DOCSTART- -X- O\n\nOslo NNP B-LOC\n# SYM O\n", {}, ["Oslo/NNP #/SYM"]),
        ("Oslo NNP B-LOC\nwon VBD O\n", {"tag_column": "3"}, ["Oslo/B-LOC won/O"]),
        ("1\tWe\tPRP\n2\tgo\tVBP\n\n1\tNo\tUH\n", {}, ["We/PRP go/VBP", "No/UH"]),
        ("text\tNN\nis\tVBZ\n\nbody\tNN\n", {}, ["text/NN is/VBZ", "body/NN"]),
        ("the at\ncat nn\n\nthe at\ndog nn\nowl nn\n", {}, ["the/at cat/nn", "the/at dog/nn owl/nn"]),
        (
            "I like cats\n\nYou like dogs\n\nWe like fish",
            {},
            ["I like cats", "You like dogs", "We like fish"],
        ),
        ("is VB\n#a=b HT\n# c=d\n\n#id=2 lang=en\nso RB\n", {}, ["is/VB #a=b/HT", "so/RB"]),
        ("#id=0\tnews\nis\tVB\n#text=Good morning\nso\tRB\n", {}, ["is/VB so/RB"]),
        ("# id 1\tx\ty\tz\n#\tSYM\tB\tpound\n5\tCD\tI\tfive\n", {}, ["#/SYM 5/CD"]),
        ("# A short note\n# id = 1\na DT B a\n# NN I pound\n", {}, ["a/DT #/NN"]),
        ('{"tokens": ["a"], "upos": ["DET"], "xpos": ["DT"]}', {"tag_column": "xpos"}, ["a/DT"]),
        ('{"tokens": ["a", "b"], "tags": ["DT", null]}', {}, ["a b"]),
        ("word\ttag\nWe\tPRP\ngo\tVBP\n", {}, ["We/PRP go/VBP"]),
        (
            "review\tlabel\nSo very good\tpos\nNot at all\tneg",
            {"text_field": "review"},
            ["So very good", "Not at all"],
        ),
        ("the cat\na dog\nmy owl\n", {}, ["the cat", "a dog", "my owl"]),
        ("Mr. Ng left , and/or so .\n", {}, ["Mr. Ng left , and/or so ."]),
        ('Dr. Ng didn’t say "no",\nI think. Why?', {}, ['Dr. Ng did n\'t say " no " , I think .', "Why ?"]),
        ("(Aside) it rains, it pours.\n", {}, ["( Aside ) it rains , it pours ."]),
        ('{"id": 1, "Text": "It is. Is it?"}\n\n{"Text": null}\n', {}, ["It is .", "Is it ?"]),
        ('{"review": "cafe\\u0301 , no ?"}', {"text_field": "review"}, ["café , no ?"]),
        ('[\n  {\n    "text": "Yes, it is."\n  }\n]', {}, ["Yes , it is ."]),
        ('id\ttext\n1\t"Stop" he said.\n', {}, ['" Stop " he said .']),
        (
            "( (S (NP-SBJ-1 (-NONE- *)) (VP (VB-2 Go) (NP=1 (NNP New York)))) (. /.) )",
            {},
            ["Go/VB New/NNP York/NNP ./."],
        ),
        (
            "(S1 (NP (NN f-LRB-x-RRB-) (-LRB- () (CODE <9>) (NN R&amp;D) (-RRB- ))))",
            {},
            ["f(x)/NN (/-LRB- R&D/NN )/-RRB-"],
        ),
    ],
)
def test_reads(read, text, options, sentences):
    assert shown(read(text, **options)) == sentences


def test_a_sheet_may_have_a_title_semicolons_empty_rows_and_line_breaks(read):
    corpus = read(
        'My export\n\nDomain;Text;\nweb;"One; two.\nThree!";\n;;\nnews; Four, five.;\n', "sheet.csv"
    )
    assert (shown(corpus), corpus.domains) == (["One ; two .", "Three !", "Four , five ."], ("news", "web"))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a", "a X\n<utt>\nb Y\nc\n<utt>\n", "line 4: expected a word and a tag"),
        ("a", CONLLU.replace("\tdet\t_\t_", ""), "line 5: expected ten columns"),
        ("a", CONLLU.replace("\n\n", "\n"), "line 10: a sentence starts here"),
        ("a", "a X O\nb Y O\nc Z\nd X O\ne X O\n", "line 3: has 2 columns where the others have 3"),
        ("a", '{"text": "a"}\n{"text": \n', "line 2: is not one whole JSON object"),
        ("a", '{"tokens": ["a", "b"], "tags": ["X"]}', "line 1: .*not one tag for each token"),
        ("a", '{"tokens": ["a", null]}', "line 1: has a token that is empty or no text"),
        ("a", '{"tokens": [["a", "DT", "O"]]}', "line 1: has a token that is empty or no text"),
        ("a", '{"review": "a"}', "has no field .*but: review. Name the text field"),
        ("a", '// a comment\n{"text": "a"}', "line 1: is not one whole JSON object"),
        ("a.csv", "id,review\n1,a\n", "has no field .*id, review"),
        ("a.csv", "id,text\n1,a, b\n", "line 2: has 3 cells"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "line 2: is not a valid sheet"),
        ("a", SAMPLES["genia"].replace("</cons>", "", 1), "line 2: is not well-formed"),
        ("a", SAMPLES["bnc"][:-20], "ends before </bncDoc>"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, name, text, message):
    with pytest.raises(DomainsimError, match=message):
        read(text, name)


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


def test_a_field_without_a_tag_is_counted(read, tmp_path):
    corpus = read("a/X b/Y c/Z\nd/X oops e/Y\n")
    assert corpus.notes == (f"left out 1 field without a word or a tag (first: {tmp_path / 'file'}, line 2)",)


def test_generated_trees_survive_brackets_and_the_corpus_file(read, synthetic, tmp_path):
    corpus = synthetic.domain("synthetic-b")
    save_corpus(read("\n".join(bracketed(corpus))), tmp_path / "a.npz")
    loaded = load_corpus(tmp_path / "a.npz")
    assert content(loaded) == content(corpus)
    assert all(loaded.trees.of(number) == corpus.trees.of(number) for number in range(corpus.n_sentences))


def test_the_real_treebanks_have_their_known_sizes(mirror):
    sizes = {
        "genia_treebank_original.tar.gz": (486_631, 18_541),
        "genia-bracketed": (36_180, 1361),
        "sequoia": (70_545, 3099),
    }
    corpora = {name: read_corpus(mirror / name) for name in sizes}
    assert {name: (corpus.n_tokens, corpus.n_sentences) for name, corpus in corpora.items()} == sizes
    assert corpora["sequoia"].domains == ("Europar", "annodis", "emea", "frwiki")


def test_gum_has_the_leaves_that_nltk_finds(mirror):
    gum = extract(mirror / "gum", "gum", manifest()["gum"])
    trees = [nltk.Tree.fromstring(f"(ALL {path.read_text()})") for path in sorted(mirror.glob("gum/const/*"))]
    assert gum.tagset.decode(gum.tags) == [tag for tree in trees for _, tag in tree.pos()]
    assert domain_sizes(gum, "sentences") == {"learned": 3019, "news": 3430, "spoken": 5208}
