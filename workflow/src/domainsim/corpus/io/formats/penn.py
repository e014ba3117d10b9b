"""Bracketed trees: the Penn Treebank, OntoNotes' `.parse` files, GUM, and conversions of GENIA."""

import re

from domainsim.config.reading import Reading
from domainsim.corpus.io.builder import Builder, Frame
from domainsim.corpus.io.formats.treebank import MAX_DEPTH, Tree, unescape
from domainsim.corpus.io.text import TextFile

_PIECE = re.compile(
    r"""\( \s*+ (?P<tag>[^\s()]++) \s++ (?P<word>[^()]++ | (?<=LRB-[ ])\( | (?<=RRB-[ ])\) ) \)
      | \( \s*+ (?P<bare>[^\s()]++) \s*+ \)
      | \( \s*+ (?P<label>[^\s()]*+)
      | (?P<close>\))
      | (?P<stray>[^\s()][^()\n]*+)""",
    re.VERBOSE,
)
_HEADER = re.compile(r"\*x\*|#|;|%%")
_START = re.compile(r"(\(\s*+[^\s()]*+\s*+){2}")
_ROOT = re.compile(r"\(\s*(\(|ROOT\b|TOP\b|S1\b)")


def detect(file: TextFile) -> bool:
    text = " ".join(line for line in file.head if not _HEADER.match(line))[:5000]
    has_leaf = re.search(r"\([^\s()]+\s+[^\s()]+\s*\)", text) or text.count("(") > MAX_DEPTH
    return (
        bool(_START.match(text) and has_leaf) and text.count("(") >= len(text.replace(")", " ").split()) / 3
    )


def read(file: TextFile, out: Builder, options: Reading) -> None:
    """Trees are cut by depth. After one with a missing bracket, the next starts at the left margin."""
    out.frame = Frame(".ptb")
    text = file.text
    balanced = text.count("(") == text.count(")")
    tree, start, line = Tree(file), 0, 1
    for piece in _PIECE.finditer(text):
        kind, at = piece.lastgroup, piece.start()
        if (
            kind == "label"
            and tree.depth
            and text[at - 1] == "\n"
            and (not balanced or _ROOT.match(text, at))
        ):
            tree.finish(out, "", line)
            tree = Tree(file)
        if not tree.depth:
            line += text.count("\n", start, at)
            start = at
        if kind == "word":
            tree.leaf(piece["tag"], unescape(piece["word"].strip()))
        elif kind == "label":
            tree.open(piece["label"])
        elif kind == "close" and tree.depth:
            tree.close()
        else:
            if tree.depth or not _HEADER.match(piece[0]):
                out.skip("piece", "of a tree that is no word with a tag", file.name, line)
            continue
        if not tree.depth:
            tree.finish(out, f"{text[start : piece.end()]}\n", line)
            tree = Tree(file)
    if tree.depth:
        tree.finish(out, "", line)
