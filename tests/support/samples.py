"""One small file per format, written for these tests, each holding the same two sentences."""

WORDS = [["Café", "costs", "1/2", "."], ["Go", "there", "!"]]
TAGS = [["NN", "VBZ", "CD", "."], ["VB", "RB", "."]]


def _lines(pattern, after="\n"):
    return "".join(
        "".join(
            pattern.format(i=i, word=word, tag=tag)
            for i, (word, tag) in enumerate(zip(*pair, strict=True), 1)
        )
        + after
        for pair in zip(WORDS, TAGS, strict=True)
    )


def _between(start, pattern, end):
    return "".join(f"{start}{text}{end}\n" for text in _lines(pattern).splitlines())


TAGGED = {
    "slash": _lines("{word}/{tag} "),
    "underscore": _lines("{word}_{tag} "),
    "mbt": _lines("{word}\t{tag}\n", "<utt>\n"),
    "columns": _lines("{word}\t{tag}\tO\n"),
    "conllu": "# sent_id = 1\n" + _lines("{i}\t{word}\t_\t{tag}\t_\t_\t0\tdep\t_\t_\n"),
    "conllup": "# global.columns = FORM LEMMA UPOS\n" + _lines("{word}\t_\t{tag}\n"),
    "conll2009": _lines("{i}\t{word}\t_\t_\t{tag}\t_\t_\t_\t0\t0\tDEP\tDEP\t_\t_\n"),
    "vertical": "<doc>\n<s>\n"
    + _lines("{word}\t{tag}\t{word}\n", "</s>\n<s>\n").removesuffix("<s>\n")
    + "</doc>\n",
    "xml": "<text>\n" + _between("<s>", '<w pos="{tag}">{word}</w> ', "</s>") + "</text>\n",
    "conll2012": _lines("bc/cnn/00/cnn_0001\t0\t{i}\t{word}\t{tag}\t(TOP(X*))\t-\n"),
    "penn": _between("(ROOT (S ", "({tag} {word}) ", "))"),
    "genia": "<Annotation>\n"
    + _between('<sentence><cons cat="S">', '<tok cat="{tag}">{word}</tok> ', "</cons></sentence>")
    + "</Annotation>\n",
    "bnc": "<bncDoc>\n" + _between('<s n="1">', '<w c5="{tag}">{word} </w>', "</s>") + "</bncDoc>\n",
    "jsonl": "".join(
        f'{{"tokens": {w}, "tags": {t}}}\n'.replace("'", '"') for w, t in zip(WORDS, TAGS, strict=True)
    ),
}
UNTAGGED = {
    "tokenised": _lines("{word} "),
    "lines": "Café costs 1/2.\nGo there!\n",
    "text": "Café costs 1/2. Go\nthere!\n",
    "csv": 'id,text\n1,"Café costs 1/2."\n2,Go there!\n',
}
SAMPLES = TAGGED | UNTAGGED


def expected(name):
    return list(zip(WORDS, TAGS if name in TAGGED else [None, None], strict=True))


BOATS = "The/DT boats/NNS left/VBD the/DT bay/NN ./. ¶ A/DT boat/NN sails/VBZ in/IN fog/NN ./."


def rows(row, before="", after="\n"):
    """Return `BOATS` with a line for each token, which may have its number `n`, `word`, `lemma` and `tag`."""
    lemmas = {"boats": "boat", "left": "leave", "sails": "sail"}
    text = ""
    for sentence in BOATS.split(" ¶ "):
        text += before
        for n, (word, tag) in enumerate((token.split("/") for token in sentence.split()), 1):
            text += row.format(n=n, word=word, lemma=lemmas.get(word, word.lower()), tag=tag) + "\n"
        text += after
    return text
