"""MBT's columns: a word and its tag on each line, and `<utt>` after each sentence."""

import re

from domainsim.corpus.builder import Builder
from domainsim.corpus.text import TextFile

DELIMITER = "<utt>"
_DELIMITER_LINE = re.compile(rf"^[ \t]*{DELIMITER}[ \t]*$", re.MULTILINE)


def detect(file: TextFile) -> bool:
    return DELIMITER in file.head


def read(file: TextFile, out: Builder) -> None:
    """As in MBT, a blank line ends a sentence only in a file that has no `<utt>` line."""
    blank_ends_sentence = not _DELIMITER_LINE.search(file.text)
    width = 0
    row: list[str] = []
    for number, line in file.lines():
        fields = line.split()
        if fields == [DELIMITER] or (not fields and blank_ends_sentence):
            _add(row, width, out)
            row = []
        elif fields:
            if len(fields) > 2 and "\t" in line:  # with a tab before the tag, a word may hold spaces
                fields = [field.strip() for field in line.split("\t") if field.strip()]
            width = width or min(len(fields), 2)
            if len(fields) != width:
                expected = "a word and a tag" if width == 2 else "a word alone, as in the lines before"
                raise file.error(f"expected {expected}, found {line.strip()[:60]!r}. Mend the line.", number)
            row += fields
    _add(row, width, out)


def _add(row: list[str], width: int, out: Builder) -> None:
    if width == 2:
        out.add(row[::2], row[1::2])
    else:
        out.add(row)
