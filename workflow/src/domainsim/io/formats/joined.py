"""A sentence per line, each token joined to its tag: `the/DT` or `the_DT`.

Such tokens also come one to a line, as in Mac-Morpho, and in the Penn Treebank's chunks.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import filterfalse, islice

from domainsim.io.builder import Builder
from domainsim.io.formats.sentence_cuts import FINAL_MARKS
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

# The Penn Treebank's tagged files mark noun chunks as [ the/DT fog/NN ] and paragraphs by a line of =====.
# In such files a sentence is wrapped over several lines.
_MARKUP = re.compile(r"\[|\]|={5,}")
_MARKED_LINE = re.compile(r"^[ \t]*(\[ |={5,}[ \t]*$)", re.MULTILINE)
# A tag is one name. What has parts in brackets, such as fog<n><sg>, belongs to another format.
_STRUCTURED = re.compile(r"<\w+>|\[\w+\]|\{\w+\}")
_RULE = re.compile(r"={5,}")
_FINAL_TAG = re.compile(r"\S/\.(?!\S)")
# Closing quotes and brackets, which belong to the sentence before them: ''/'' )/)
_CLOSERS = re.compile(r"(\s*\S+/(''|\)|-RRB-)(?!\S))*")
_ENDING = re.compile(rf"{_FINAL_TAG.pattern}{_CLOSERS.pattern}$")
_GOES_ON = re.compile(r"\S+/(''|\)|-RRB-)(?!\S)")

#: The lines of a sentence, each with its number.
Pieces = list[tuple[int, str]]


@dataclass(frozen=True)
class Joined:
    separator: str
    #: Whether `|` joins two possible tags. In Mac-Morpho it starts the second half of one.
    has_double_tags: bool = True

    def detect(self, file: TextFile) -> bool:
        start = " ".join(file.head)[:5000]
        if self.separator not in start:
            return False
        fields = start.split()
        if "[" in start or "]" in start or "=" in start:
            fields = list(filterfalse(_MARKUP.fullmatch, fields))
        enough = len(fields) * 2 / 3
        # Counting separators rules out most plain text, and is quicker than looking at each field.
        if start.count(self.separator) <= enough or sum(map(self._has_word_and_tag, fields)) <= enough:
            return False
        # In the/DT/O the word would keep a tag.
        return sum(self._has_word_and_tag(field.rpartition(self.separator)[0]) for field in fields) <= enough

    def _has_word_and_tag(self, field: str) -> bool:
        word, _, tag = field.rpartition(self.separator)
        return bool(word and tag) and not _STRUCTURED.search(tag)

    def read(self, file: TextFile, out: Builder, options: Reading) -> None:
        """A token splits at its last separator. Of a double tag such as `JJ|VBN` the first is kept."""
        ending = "\n"
        if self.separator == "/" and _MARKED_LINE.search(file.text):
            sentences = _chunked_sentences(file)
            ending = "\n\n"
        elif _has_a_token_per_line(file, self.separator):
            has_breaks = any(islice(file.blocks(), 1, None))
            sentences = _sentences_of_lines(file, self.separator, has_breaks)
            out.columns = f"a token per line{'' if has_breaks else ', cut after final marks'}"
        else:
            sentences = ([(number, line)] for number, line in file.lines())
        for pieces in sentences:
            words: list[str] = []
            tags: list[str] = []
            for number, piece in pieces:
                for field in piece.split():
                    word, _, tag = field.rpartition(self.separator)
                    if word and tag:
                        words.append(word.replace("\\/", "/") if self.separator == "/" else word)
                        tags.append((tag.partition("|")[0] or tag) if self.has_double_tags else tag)
                    elif not _MARKUP.fullmatch(field):
                        out.skip("field", "without a word or a tag", file.name, number)
            out.add(words, tags, source=" ".join(piece.strip() for _, piece in pieces) + ending)


def _has_a_token_per_line(file: TextFile, separator: str) -> bool:
    """A list of one-word sentences looks the same, but has no final marks on lines of their own."""
    if any(len(line.split()) > 1 for line in file.head):
        return False
    return any(line.rpartition(separator)[0] in FINAL_MARKS for line in file.head)


def _sentences_of_lines(file: TextFile, separator: str, has_breaks: bool) -> Iterator[Pieces]:
    for start, lines in file.blocks():
        pieces: Pieces = []
        for number, line in enumerate(lines, start):
            pieces.append((number, line))
            if not has_breaks and line.rpartition(separator)[0] in FINAL_MARKS:
                yield pieces
                pieces = []
        yield pieces


def _chunked_sentences(file: TextFile) -> Iterator[Pieces]:
    """Blank lines stand inside Penn's sentences too, so the tag `.` and the lines of ===== end them.

    Blank lines do end them in a file that has no such tag, or in which no sentence is wrapped.
    """
    blocks = list(file.blocks())
    is_wrapped = bool(_RULE.search(file.text)) or any(len(lines) > 1 for _, lines in blocks)
    is_penn = is_wrapped and bool(_FINAL_TAG.search(file.text))
    pieces: Pieces = []
    has_ended = False
    for start, lines in blocks:
        for number, line in enumerate(lines, start):
            is_rule = bool(_RULE.fullmatch(line))
            if is_rule or (has_ended and not _GOES_ON.match(line)):
                yield pieces
                pieces = []
                has_ended = False
            if not is_rule:
                pieces.append((number, line))
                has_ended = bool(_ENDING.search(line) or (has_ended and _CLOSERS.fullmatch(line)))
        if not is_penn:
            yield pieces
            pieces = []
    yield pieces


SLASH = Joined("/")
UNDERSCORE = Joined("_")
WHOLE_TAGS = Joined("_", has_double_tags=False)
