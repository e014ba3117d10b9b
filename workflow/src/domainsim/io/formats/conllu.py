"""Formats whose columns have names: CoNLL-U and the CoNLL-X that it grew from, CoNLL-U Plus, and CoNLL-2009.

Range lines and empty nodes are not tokens.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from domainsim.io.builder import Builder, Frame
from domainsim.io.column_choice import Choice, choose_columns, whole_number
from domainsim.io.formats.empty_rows import lines_without_strays
from domainsim.io.formats.token_rows import RowSentence, add_sentences
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

_STARTS_WITH_DIGIT = re.compile(r"\d").match
# A token 3, a range 3-4 or an empty node 3.1
_ID = re.compile(r"[0-9]+([-.][0-9]+)?")
# "# sent_id = news-1" or "# newdoc id = news"
_COMMENT = re.compile(r"#\s*(sent_id|newdoc|domain(?=\s*=))\b(?:\s+id)?\s*=?\s*(.*)")
# "# text = …", which is a comment even if it holds as many tabs as a token's line
_KEY_AND_VALUE = re.compile(r"# +[\w.]+( id)? *=")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
_CONLLU_NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
#: A column for each predicate of the sentence follows these.
_2009_NAMES = (
    "ID", "FORM", "LEMMA", "PLEMMA", "POS", "PPOS", "FEAT", "PFEAT", "HEAD", "PHEAD", "DEPREL", "PDEPREL",
    "FILLPRED", "PRED",
)  # fmt: skip
#: The first of these that a file has is its tag.
_TAG_NAMES = ("UPOS", "XPOS", "POS", "PPOS")
#: The columns are described from this many lines.
_SAMPLED_LINES = 200


class _Comment(NamedTuple):
    value: str
    line: str
    number: int


def detect(file: TextFile) -> bool:
    rows = _first_rows(file, len(_CONLLU_NAMES))
    numbered = [row for row in rows if len(row) == 10 and (_ID.fullmatch(row[0]) or whole_number(row[0]))]
    return len(numbered) >= len(rows) / 2 > 0 and any(_is_head(row[6]) for row in numbered)


def read(file: TextFile, out: Builder, options: Reading) -> None:
    out.frame = Frame(".conllu")
    _read(file, out, options, _CONLLU_NAMES)


def detect_plus(file: TextFile) -> bool:
    return _declared_names(file) not in ((), _CONLLU_NAMES)


def read_plus(file: TextFile, out: Builder, options: Reading) -> None:
    if not (names := _declared_names(file)):
        raise file.error("does not start with # global.columns = and the columns' names. Add that line.")
    out.frame = Frame(".conllup", f"# global.columns = {' '.join(names)}\n", layout=names)
    _read(file, out, options, names)


def detect_2009(file: TextFile) -> bool:
    rows = _first_rows(file, len(_2009_NAMES))
    return sum(map(_is_2009_row, rows)) >= len(rows) / 2 > 0


def read_2009(file: TextFile, out: Builder, options: Reading) -> None:
    out.frame = Frame(".conll09")
    _read(file, out, options, _2009_NAMES)


def _first_rows(file: TextFile, width: int) -> list[list[str]]:
    """None at all if no line starts with a token's number, as in plain text."""
    if not any(map(_STARTS_WITH_DIGIT, file.head)):
        return []
    lines = [line for line in file.head if not line.startswith("#")]
    return [_fields(line, width) for line in lines[:50]]


def _is_head(value: str) -> bool:
    return value in ("_", "") or value.isdigit()


def _is_2009_row(row: Sequence[str]) -> bool:
    if len(row) < len(_2009_NAMES):
        return False
    cells = dict(zip(_2009_NAMES, row, strict=False))
    has_heads = all(_is_head(cells[name].removeprefix("-")) for name in ("HEAD", "PHEAD"))
    return cells["ID"].isdigit() and has_heads and cells["FILLPRED"] in ("Y", "_", "-", "")


def _declared_names(file: TextFile) -> tuple[str, ...]:
    for line in file.head:
        if declaration := _DECLARATION.match(line):
            return tuple(declaration[1].split())
        if not line.startswith("#"):
            break
    return ()


def _read(file: TextFile, out: Builder, options: Reading, names: tuple[str, ...]) -> None:
    choice = _choose(file, options, names)
    out.mark_document(f"# newdoc id = {' '.join(out.documents[-1].name.split())}\n")
    line = add_sentences(file, out, choice, _sentences(file, out, names), skips_withheld=True)
    if line and choice.tag is not None:
        blank = names[choice.tag]
        others = [name for name in names if name != blank and (name in _TAG_NAMES or ":" in name)]
        example = f", such as {others[0].lower()}" if others else ""
        problem = f"The sentence at {file.name}, line {line} has only _ in column {blank}."
        out.untagged = f"{problem} Choose another tag column{example}."


def _choose(file: TextFile, options: Reading, names: Sequence[str]) -> Choice:
    """A blank UPOS does not give way to XPOS, or the files of one corpus could get different tag sets."""
    upper = [name.upper() for name in names]
    if "FORM" not in upper and not options.word_column:
        raise file.error(f"has no column FORM, but: {', '.join(names)}. Choose the word with --word-column.")
    if not options.tag_column:
        standard = [name for name in _TAG_NAMES if name in upper]
        own = [name for name in names if name.upper() not in _CONLLU_NAMES]
        if len(own) > 1 and not standard:
            raise file.error(f"may have its tags in {' or '.join(own)}. Choose one with --tag-column.")
        options = options.model_copy(update={"tag_column": next(iter(standard + own), None)})
    width = len(names)
    rows = (_fields(line, width) for line in file.head[:_SAMPLED_LINES] if line[0] != "#")
    return choose_columns(file.name, [row[:width] for row in rows if len(row) >= width], options, names)


def _sentences(file: TextFile, out: Builder, names: tuple[str, ...]) -> Iterator[RowSentence]:
    """Yield the sentences, and start each document before its first."""
    file_domain = out.documents[-1].domain
    for comments, sentence in _blocks(file, out, names):
        if start := comments.get("newdoc"):
            domain = comments.get("domain", _Comment("", "", 0))
            name = start.value or f"{file.stem}:{start.number}"
            out.start_document(name, domain.value or file_domain, marker=start.line + domain.line)
        if sentence.rows:
            if "ID" in names and not _is_whole(sentence.rows, names.index("ID")):
                problem = "the sentence's numbers do not run from 1 without a gap, so lines may be missing."
                out.warn(problem, file.name, sentence.lines[0])
            yield sentence


def _blocks(
    file: TextFile, out: Builder, names: tuple[str, ...]
) -> Iterator[tuple[dict[str, _Comment], RowSentence]]:
    """Yield what stands before each blank line: the comments that `_COMMENT` knows, and the tokens."""
    width = len(names)
    id_column = names.index("ID") if "ID" in names else None
    separator = "\t" if any("\t" in line for line in file.head) else None
    numbers: list[int] = []
    rows: list[list[str]] = []
    source: list[str] = []
    comments: dict[str, _Comment] = {}
    lines = lines_without_strays(file, out, is_numbered=id_column == 0)
    for number, whole_line in chain(lines, [(0, "")]):  # the added blank line ends the last sentence
        if not (line := whole_line.strip()):
            sentence_id = comments["sent_id"].value if "sent_id" in comments else ""
            yield comments, RowSentence(numbers, rows, "\n".join([*source, "\n"]), sentence_id)
            numbers, rows, source, comments = [], [], [], {}
        elif line[0] != "#" or (id_column != 0 and _is_token(line, width, separator)):
            row = _fields(line, width)
            if len(row) != width or (id_column is not None and not row[id_column].isdigit()):
                row = _unusual_row(file, number, whole_line, names, id_column)
            source.append(line)
            if id_column is not None and row[id_column] == "1" and rows:
                raise file.error("a sentence starts here without a blank line before it. Add one.", number)
            if id_column is None or row[id_column].isdigit():
                rows.append(row)
                numbers.append(number)
        elif names is not _CONLLU_NAMES and (declaration := _DECLARATION.match(line)):
            if tuple(declaration[1].split()) != names:
                raise file.error("declares other columns than the first line. Split the file here.", number)
        else:
            if comment := _COMMENT.match(line):
                comments[comment[1]] = _Comment(comment[2], f"{line}\n", number)
            # A document's comments are written with whichever of its sentences comes first.
            if not comment or comment[1] == "sent_id" or "newdoc" not in comments:
                source.append(line)


def _unusual_row(
    file: TextFile, number: int, line: str, names: Sequence[str], id_column: int | None
) -> list[str]:
    """Return the cells of a range, an empty node or a line of another width, or refuse the line."""
    width = len(names)
    row = _fields(line.strip(), width)
    if len(row) < width == line.count("\t") + 1:  # its first or last cell is blank
        row = [cell.strip() for cell in line.split("\t")]
    if names is _2009_NAMES and _is_2009_row(row):
        del row[width:]
    if len(row) == width:
        if id_column is None or row[id_column].isdigit():
            return row
        if whole_number(row[id_column]) is not None:  # 1.0 would pass for an empty node, and be left out
            problem = f"has the token number {row[id_column]}, as a spreadsheet may write it."
            raise file.error(f"{problem} Save that column as text or as whole numbers.", number)
        if _ID.fullmatch(row[id_column]):
            return row
    expected = f"{'ten' if width == 10 else width} columns{', the first a number' * (id_column == 0)}"
    found = f"{f'{len(row)} in ' * (len(row) != width)}{line.strip()[:40]!r}"
    raise file.error(f"expected {expected}; found {found}. Mend it.", number)


def _is_whole(rows: Sequence[Sequence[str]], id_column: int) -> bool:
    """Some tools count from 0."""
    return (rows[0][id_column], rows[-1][id_column]) in (("1", str(len(rows))), ("0", str(len(rows) - 1)))


def _is_token(line: str, width: int, separator: str | None) -> bool:
    """Whether a line that starts like a comment is the row of `#` or of a hashtag."""
    return (
        len(line.split(separator)) == width
        and not _KEY_AND_VALUE.match(line)
        and not _DECLARATION.match(line)
    )


def _fields(line: str, width: int) -> list[str]:
    """Tabs separate the columns. Where an editor made them spaces, form and lemma may hold spaces too."""
    cells = line.split("\t")
    if len(cells) == width:
        return [cell.strip() for cell in cells] if " " in line or "\xa0" in line else cells
    if len(fields := re.split(r"\s{2,}|\t", line)) == width:
        return fields
    if len(cells) > width and "" not in cells:
        return [cell.strip() for cell in cells]
    fields = line.split()
    n_words, odd = divmod(len(fields) - 8, 2)
    if width == 10 and n_words > 1 and not odd and "\t" not in line:
        form, lemma = fields[1 : 1 + n_words], fields[1 + n_words : -7]
        if form[0].lower() == lemma[0].lower():
            return [fields[0], " ".join(form), " ".join(lemma), *fields[-7:]]
    return fields
