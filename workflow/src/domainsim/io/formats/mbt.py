"""MBT's columns: a word and its tag on each line, and `<utt>` after each sentence."""

import re

from domainsim.io.builder import Builder, Frame
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

DELIMITER = "<utt>"
_DELIMITER_LINE = re.compile(rf"\n[ \t]*{DELIMITER}[ \t]*(?=\n)")
_BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)")
#: By number of columns, a sentence that can simply be split at white space: "\nfog\tNN\nlifts\tVBZ".
_TIDY_ROWS = {1: re.compile(r"(\n\S++)*+"), 2: re.compile(r"(\n\S++[ \t]++\S++)*+")}


def detect(file: TextFile) -> bool:
    """A file cut short, or with one long sentence, has no `<utt>` among its first lines."""
    if DELIMITER in file.head:
        return True
    if any(len(line.split(maxsplit=2)) != 2 for line in file.head):
        return False
    is_one_block = not _BLANK_LINE.search(file.text.strip())
    return bool(_DELIMITER_LINE.search(f"{file.text}\n")) or (file.name.endswith(".mbt") and is_one_block)


def read(file: TextFile, out: Builder, options: Reading) -> None:
    """As in MBT, a blank line ends a sentence only in a file that has no `<utt>` line."""
    text = f"\n{file.text}\n"
    delimiter = _DELIMITER_LINE if _DELIMITER_LINE.search(text) else _BLANK_LINE
    first = next((line for line in file.head if line != DELIMITER), "")
    width = 1 if len(first.split()) < 2 else 2
    out.frame = Frame(".mbt", layout=(width,))
    number = 0  # of the line before the sentence
    for rows in delimiter.split(text):
        is_tidy = _TIDY_ROWS[width].fullmatch(rows)
        fields = rows.split() if is_tidy else _untidy_fields(rows, width, file, number)
        words = fields[::width]
        tags = fields[1::2] if width == 2 else None
        out.add(words, tags, source=f"{rows.strip()}\n{DELIMITER}\n")
        number += rows.count("\n") + 1
    if words and delimiter is _DELIMITER_LINE:
        problem = (
            f"the last sentence has no {DELIMITER} after it, so the file may be cut short. Check its end."
        )
        out.warn(problem, file.name, file.line_at(len(file.text.rstrip())))
    elif out.n_sentences == 1:
        problem = f"is read as one sentence. If it holds more, put a line {DELIMITER} after each."
        out.warn(problem, file.name)


def _untidy_fields(rows: str, width: int, file: TextFile, start: int) -> list[str]:
    found = []
    for number, line in enumerate(rows.split("\n"), start):
        fields = line.split()
        if len(fields) > 2 and "\t" in line:  # with a tab before the tag, a word may hold spaces
            fields = [field.strip() for field in line.split("\t") if field.strip()]
        if len(fields) not in (0, width):
            expected = "a word and a tag" if width == 2 else "a word alone, as on the first line"
            raise file.error(f"expected {expected}, found {line.strip()[:60]!r}. Mend the line.", number)
        found += fields
    return found
