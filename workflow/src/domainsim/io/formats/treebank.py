"""What the treebank formats share: a tree built from its brackets, in the Penn Treebank's conventions."""

import re
from functools import lru_cache

from domainsim.corpus.trees import ROOT, Phrase
from domainsim.io.builder import Builder
from domainsim.io.text import TextFile

MAX_DEPTH = 200
_ROOT_LABELS = ("", "ROOT", "TOP", "S1")
#: The tags of empty elements and of speaker codes, which are not words.
_NO_WORD = ("-NONE-", "CODE")
_ESCAPES = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "-LAB-": "<", "-RAB-": ">", "-AMP-": "&", "&lt;": "<", "&gt;": ">", "&amp;": "&", "\\/": "/", "\\*": "*",
}  # fmt: skip
_ESCAPED = re.compile("|".join(map(re.escape, _ESCAPES)))


class Tree:
    """One sentence. Empty elements go, with the phrases that they leave empty; so do function tags."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._words: list[str] = []
        self._tags: list[str] = []
        self._phrases = [Phrase(ROOT, 0, 0, 0)]
        #: For each open bracket its place in `_phrases`, or 0 if it only wraps the whole.
        self._open: list[int] = []

    @property
    def depth(self) -> int:
        return len(self._open)

    def open(self, label: str) -> None:
        if len(self._open) == MAX_DEPTH:
            raise self._file.error(f"has brackets nested over {MAX_DEPTH} deep. Check that they are closed.")
        if label in _ROOT_LABELS and not any(self._open):
            self._open.append(0)
        else:
            parent = self._phrases[self._open[-1] if self._open else 0]
            self._open.append(len(self._phrases))
            self._phrases.append(Phrase(_category(label), len(self._words), 0, parent.depth + 1))

    def leaf(self, tag: str, text: str) -> None:
        """Text with spaces gives several tokens, each with the tag."""
        if tag not in _NO_WORD:
            for word in text.split():
                self._words.append(word)
                self._tags.append(_without_index(tag))

    def close(self) -> None:
        if place := self._open.pop():
            label, start, _, depth = self._phrases[place]
            if start == len(self._words):
                del self._phrases[place:]
            else:
                self._phrases[place] = Phrase(label, start, len(self._words), depth)

    def finish(self, out: Builder, source: str, line: int | None) -> None:
        """Add the sentence to `out`, or tell it why the tree is left out."""
        if self._open:
            out.skip("tree", "with unclosed brackets", self._file.name, line)
        elif not self._words:
            out.skip("tree", "without a word", self._file.name, line)
        else:
            root = Phrase(ROOT, 0, len(self._words), 0)
            out.add(self._words, self._tags, [root, *self._phrases[1:]], source)


def unescape(word: str) -> str:
    """The word as it was written. OntoNotes' speech has `/.` and `/?` for the final mark."""
    if word in ("/.", "/?", "/-"):
        return word[1]
    return _ESCAPED.sub(lambda match: _ESCAPES[match[0]], word)


@lru_cache(maxsize=4096)
def _category(label: str) -> str:
    """The label without its function tags and indices: NP for NP-SBJ=1."""
    return re.split("[-=]", label)[0] or label or "X"


@lru_cache(maxsize=4096)
def _without_index(tag: str) -> str:
    """NN for NN-1 or NN=2, and the first of a double tag such as JJ|VBN."""
    return re.sub(r"(?<=.)([-=]\d+)+$", "", tag).partition("|")[0] or tag
