"""CoNLL-style columns: a token per line, and a blank line after each sentence.

The word is the first column and the tag the second, or one further right if the lines are numbered.
"""

import re
from collections import Counter
from itertools import pairwise

from domainsim.config.reading import Reading
from domainsim.corpus.io.builder import Builder, Frame
from domainsim.corpus.io.text import TextFile

_NEW_DOCUMENT = "-DOCSTART-"
# "# sent_id = 1", or a remark of several words such as "# made by hand".
_COMMENT = re.compile(r"# ?[\w.]+( id)? ?=|#\s+\S+\s+\S+\s+[a-z]")
_HEADINGS = {"word", "token", "form"}, {"tag", "pos", "upos", "xpos", "label"}


def detect(file: TextFile) -> bool:
    """Plain text can have lines of equal length too, so the second column must look like tags."""
    rows, width = _sample(file)
    if sum(len(row) == width for row in rows) <= len(rows) * 0.7:
        return False
    rows = [row for row in rows if len(row) == width]
    # Blank lines between single lines are those of paragraphs.
    sizes = [len(lines) for _, lines in TextFile(file.name, file.text[:100_000]).blocks()]
    has_blocks = len(sizes) > 1 and sum(sizes) >= 1.5 * len(sizes)
    if width == 1:
        return has_blocks
    if _is_numbered(rows):
        return True
    words, tags = ([row[column] for row in rows] for column in (0, 1))
    if any(" " in tag for tag in tags):
        return False
    in_capitals = not any(map(str.islower, tags)) and sum(map(str.isupper, tags)) >= len(tags) / 2
    repeats = len(set(tags)) < 0.7 * len(set(words))
    return in_capitals or (has_blocks and repeats) or ("\t" in file.head[0] and (has_blocks or repeats))


def read(file: TextFile, out: Builder, options: Reading) -> None:
    sample, width = _sample(file)
    is_numbered = _is_numbered(sample)
    word = options.word_column or (2 if is_numbered else 1)
    if options.tag_column and not options.tag_column.isdigit():
        raise file.error(f"is not CoNLL-U, so it has no column {options.tag_column}. Give a column's number.")
    tag = int(options.tag_column or (word + 1 if word < width else 0))
    if max(word, tag) > width:
        raise file.error(f"has no column {max(word, tag)}, but only {width}. Choose one of those.")
    header = file.line_at(len(file.text) - len(file.text.lstrip())) if _is_header(file.head[0]) else 0
    out.frame = Frame(".conll", f"{file.head[0]}\n" if header else "", layout=(width, word))
    out.used_options |= {"word_column", "tag_column"}
    separator = "\t" if "\t" in file.head[0] else " "
    if _NEW_DOCUMENT in file.text:  # else the programs that read this file would take it for a token
        out.markers[-1] = separator.join([_NEW_DOCUMENT, *["-X-"] * (width - 1)]) + "\n\n"
    for start, lines in file.blocks():
        rows: list[list[str]] = []
        kept = []
        for number, line in enumerate(lines, start):
            if line.startswith(_NEW_DOCUMENT):
                out.start_document(f"{file.stem}:{number}", marker=f"{line}\n\n")
            elif number != header:
                kept.append(line)
                if _COMMENT.match(line) and (
                    is_numbered or separator not in line or not _is_token(line, width, bool(rows))
                ):
                    continue
                rows.append(row := _fields(line))
                if len(row) != width:
                    problem = f"has {len(row)} columns where the others have {width}: {line[:40]!r}. Mend it."
                    raise file.error(problem, number)
        tags = [row[tag - 1] for row in rows] if tag else []
        source = "\n".join([*kept, "\n"])
        out.add([row[word - 1] for row in rows], None if set(tags) <= {"_"} else tags, source=source)


def _sample(file: TextFile) -> tuple[list[list[str]], int]:
    """The first rows, and their usual number of columns."""
    rows = [
        _fields(line)
        for line in file.head[_is_header(file.head[0]) :]
        if not line.startswith(_NEW_DOCUMENT) and not _COMMENT.match(line)
    ]
    return rows, max((counts := Counter(map(len, rows))), key=counts.__getitem__, default=1)


def _is_token(line: str, width: int, in_sentence: bool) -> bool:
    """Whether a line that starts like a comment is the row of `#` or of a hashtag."""
    row = _fields(line)
    if len(row) != width or width == 1 or " " in row[0] or all("=" in field for field in row[:2]):
        return False
    if "=" in row[0]:
        return in_sentence
    if "\t" in line:
        return True
    return row[0] == "#" and "=" not in "".join(row[1:4]) and (in_sentence or row[1] in ("#", "SYM"))


def _is_header(line: str) -> bool:
    return all(headings & set(_fields(line.lower())) for headings in _HEADINGS)


def _fields(line: str) -> list[str]:
    return [field.strip() for field in line.split("\t") if field.strip()] if "\t" in line else line.split()


def _is_numbered(rows: list[list[str]]) -> bool:
    """Whether the first column counts tokens: it starts at 0 or 1, and goes up by one or starts again."""
    if len(rows) < 2 or not all(len(row) > 1 and re.fullmatch("[0-9]{1,6}", row[0]) for row in rows):
        return False
    numbers = [int(row[0]) for row in rows]
    steps = pairwise(numbers)
    is_token = all(" " not in row[1] for row in rows[:5]) and len({len(row) for row in rows[:5]}) == 1
    return is_token and numbers[0] <= 1 and all(after in (before + 1, numbers[0]) for before, after in steps)
