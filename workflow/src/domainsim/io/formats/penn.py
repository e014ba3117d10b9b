"""Bracketed trees: the Penn Treebank, OntoNotes' `.parse` files, GUM, conversions of GENIA, and IcePaHC."""

import re
from itertools import filterfalse

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.treebank import MAX_DEPTH, Tree, unescape
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

# A line for each kind of piece: a leaf, as in (NN fog) or (-LRB- (); a bracket with one item, as in (NN);
# the start of a phrase, as in (NP; its end; and text that is in no leaf.
_PIECE = re.compile(
    r"""\( \s*+ (?P<tag>[^\s()]++) \s++ (?P<word>[^()]++ | (?<=LRB-[ ])\( | (?<=RRB-[ ])\) ) \)
      | \( \s*+ (?P<bare>[^\s()]++) \s*+ \)
      | \( \s*+ (?P<label>[^\s()]*+)
      | (?P<close>\))
      | (?P<stray>[^\s()][^()\n]*+)""",
    re.VERBOSE,
)
# What starts a comment, or a line of the Penn Treebank's copyright box: *x*
_COMMENT = re.compile(r"\*x\*|#|;|%%")
# Two opening brackets in a row: (S (NP, or ( (S
_TREE_START = re.compile(r"(\(\s*+[^\s()]*+\s*+){2}")
# A bracket around a whole sentence: ( (S, or (ROOT
_ROOT = re.compile(r"\(\s*(\(|ROOT\b|TOP\b|S1\b)")
# (NN fog)
_LEAF = re.compile(r"\([^\s()]+\s+[^\s()]+\s*\)")
# The historical treebanks, such as IcePaHC, end each tree with its name: (ID 1150.FIRSTGRAMMAR,.1))
_TREE_ID = re.compile(r"\)\s*\(ID [^\s()]+\)\s*\)")
# Their empty elements are not tagged -NONE-: 0, *, *T*-1, *pro*-D
_TRACE = re.compile(r"0|\*+(-\d+)?|\*+[^*]+\*+(-\w+)*")
# IcePaHC's hyphen inside a word, which would else set off the lemma
_DASH = re.compile(r"</?dash/?>")


def detect(file: TextFile) -> bool:
    text = " ".join(filterfalse(_COMMENT.match, file.head))[:5000]
    if not _TREE_START.match(text):
        return False
    n_brackets = text.count("(")
    n_items = len(text.replace(")", " ").split())
    # Brackets nested too deep to reach a leaf count too, so that `read` can say what is wrong.
    has_leaf = bool(_LEAF.search(text)) or n_brackets > MAX_DEPTH
    return has_leaf and n_brackets >= n_items / 3


def read(file: TextFile, out: Builder, options: Reading) -> None:
    """Trees are cut by depth. After one with a missing bracket, the next starts at the left margin."""
    out.frame = Frame(".ptb")
    text = file.text
    is_balanced = text.count("(") == text.count(")")
    is_historical = bool(_TREE_ID.search(text, 0, 100_000))
    has_lemmas = is_historical and _has_lemmas(text[:20_000])
    if has_lemmas:
        out.columns = "leaves as word-lemma"
    tree = Tree(file)
    # Where the current tree starts, as a position in the text and as a line.
    start = 0
    line = 1
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup
        position = piece.start()
        opens_at_margin = kind == "label" and text[position - 1] == "\n"
        if opens_at_margin and tree.depth and (not is_balanced or _ROOT.match(text, position)):
            tree.finish(out, "", line)
            tree = Tree(file)
        if not tree.depth:
            line += text.count("\n", start, position)
            start = position
        if kind == "word":
            word = piece["word"].strip()
            if not (is_historical and (piece["tag"] == "ID" or _TRACE.fullmatch(word))):
                tree.leaf(piece["tag"], unescape(_without_lemma(word) if has_lemmas else word))
        elif kind == "label":
            tree.open(piece["label"])
        elif kind == "close" and tree.depth:
            tree.close()
        else:
            if tree.depth or not _COMMENT.match(piece[0]):
                out.skip("piece", "of a tree that is no word with a tag", file.name, line)
            continue
        if not tree.depth:
            tree.finish(out, f"{text[start : piece.end()]}\n", line)
            tree = Tree(file)
    if tree.depth:
        tree.finish(out, "", line)


def _has_lemmas(text: str) -> bool:
    leaves = [
        piece for piece in _PIECE.finditer(text) if piece["word"] and piece["tag"] not in ("ID", "CODE")
    ]
    words = [leaf["word"] for leaf in leaves if not _TRACE.fullmatch(leaf["word"])]
    return sum("-" in word[1:-1] for word in words) > 0.8 * len(words)


def _without_lemma(leaf: str) -> str:
    """The word of `menn-maður`. A leaf of only hyphens is a dash, a hyphen and the same dash again."""
    if not leaf.strip("-"):
        return leaf[: len(leaf) // 2] or leaf
    return _DASH.sub("-", leaf[0] + leaf[1:].partition("-")[0])
