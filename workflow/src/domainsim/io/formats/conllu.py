"""Formats whose columns have names: CoNLL-U and the CoNLL-X that it grew from, CoNLL-U Plus, and CoNLL-2009.

Range lines and empty nodes are not tokens.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from domainsim.io.builder import Builder, Frame
from domainsim.io.column_choice import Choice, choose_columns, whole_number
from domainsim.io.formats.token_rows import add_sentence, are_masked, withheld_words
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
#: The tags of a line of underscores that belongs to the text.
_NO_WORD_TAGS = {"PUNCT", "SYM", "X"}
_SENTENCES_IN_SAMPLE = 20


@dataclass
class _Sentence:
    #: The number of its first line.
    start: int
    id: str = ""
    #: The name and the comment of the document that starts here, if one does.
    document: tuple[str, str] | None = None
    #: That document's domain, if a comment after its start gives one.
    domain: str = ""
    rows: list[list[str]] = field(default_factory=list)
    #: The number of each row's line.
    lines: list[int] = field(default_factory=list)
    source: list[str] = field(default_factory=list)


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
    sentences = _sentences(file, names)
    first = list(islice(sentences, _SENTENCES_IN_SAMPLE))
    choice = _choose(file, [row for sentence in first for row in sentence.rows], options, names)
    out.columns = choice.description
    out.unread = dict.fromkeys(choice.unread)
    out.used_options |= {"word_column", "tag_column"}
    out.markers[-1] = f"# newdoc id = {' '.join(out.documents[-1].name.split())}\n"
    domain = out.documents[-1].domain
    has_words = has_masks = False
    for sentence in chain(first, sentences):
        if sentence.document:
            name, comment = sentence.document
            out.start_document(name, sentence.domain or domain, marker=f"{comment}\n")
        if not sentence.rows:
            continue
        if "ID" in names and not _is_whole(sentence, names.index("ID")):
            problem = "the sentence's numbers do not run from 1 without a gap, so lines may be missing."
            out.warn(problem, file.name, sentence.lines[0])
        words = [row[choice.word] for row in sentence.rows]
        if not are_masked(words):
            has_words = True
        elif not _are_real_underscores(sentence.rows):
            has_masks = True
            out.skip("sentence", "whose words are withheld", file.name, sentence.lines[0])
            continue
        tags = None if choice.tag is None else [row[choice.tag] for row in sentence.rows]
        source = "\n".join([*sentence.source, "\n"])
        if not add_sentence(file, out, sentence.lines, words, tags, source) and choice.tag is not None:
            out.untagged = out.untagged or _why_untagged(file, sentence, names, choice.tag)
        if len(out.ids) < out.n_sentences:
            out.ids.append(sentence.id)
    if has_masks and not has_words:
        raise withheld_words(file)


def _are_real_underscores(rows: Sequence[Sequence[str]]) -> bool:
    """Whether they are tagged as marks, or are just one that has no annotation at all."""
    is_lone_and_bare = len(rows) == 1 and set(rows[0][1:]) == {"_"}
    return is_lone_and_bare or all(_NO_WORD_TAGS.intersection(row) for row in rows)


def _is_whole(sentence: _Sentence, id_column: int) -> bool:
    """Some tools count from 0."""
    n_tokens = len(sentence.rows)
    ends = sentence.rows[0][id_column], sentence.rows[-1][id_column]
    return ends in (("1", str(n_tokens)), ("0", str(n_tokens - 1)))


def _choose(file: TextFile, rows: list[list[str]], options: Reading, names: Sequence[str]) -> Choice:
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
    return choose_columns(file.name, rows, options, names)


def _why_untagged(file: TextFile, sentence: _Sentence, names: Sequence[str], tag: int) -> str:
    others = [name for name in names if name != names[tag] and (name in _TAG_NAMES or ":" in name)]
    example = f", such as {others[0].lower()}" if others else ""
    return (
        f"The sentence at {file.name}, line {sentence.start} has only _ in column {names[tag]}. "
        f"Choose another tag column{example}."
    )


def _sentences(file: TextFile, names: tuple[str, ...]) -> Iterator[_Sentence]:
    width = len(names)
    id_column = names.index("ID") if "ID" in names else None
    separator = "\t" if any("\t" in line for line in file.head) else None
    sentence = _Sentence(1)
    for number, whole_line in chain(file.lines(), [(0, "")]):  # the added blank line ends the last sentence
        line = whole_line.strip()
        if not line:
            if sentence.rows or sentence.document:
                yield sentence
            sentence = _Sentence(number + 1)
        elif line.startswith("#") and (id_column == 0 or not _is_token(line, width, separator)):
            _read_comment(file, line, number, sentence, names)
        else:
            row = _fields(line, width)
            if len(row) < width == whole_line.count("\t") + 1:  # its first or last cell is blank
                row = [cell.strip() for cell in whole_line.split("\t")]
            if names is _2009_NAMES and _is_2009_row(row):
                del row[width:]
            if len(row) == width and id_column is not None and _is_reformatted(row[id_column]):
                problem = f"has the token number {row[id_column]}, as a spreadsheet may write it."
                raise file.error(f"{problem} Save that column as text or as whole numbers.", number)
            if len(row) != width or (id_column is not None and not _ID.fullmatch(row[id_column])):
                expected = f"{'ten' if width == 10 else width} columns"
                expected += ", the first a number" if id_column == 0 else ""
                found = repr(line[:40]) if len(row) == width else f"{len(row)} in {line[:40]!r}"
                raise file.error(f"expected {expected}; found {found}. Mend it.", number)
            sentence.source.append(line)
            if id_column is not None and row[id_column] == "1" and sentence.rows:
                raise file.error("a sentence starts here without a blank line before it. Add one.", number)
            if id_column is None or row[id_column].isdigit():
                sentence.rows.append(row)
                sentence.lines.append(number)


def _is_reformatted(token_id: str) -> bool:
    """1.0 would pass for an empty node, and be left out."""
    return not token_id.isdigit() and whole_number(token_id) is not None


def _is_token(line: str, width: int, separator: str | None) -> bool:
    """Whether a line that starts like a comment is the row of `#` or of a hashtag."""
    if _KEY_AND_VALUE.match(line) or _DECLARATION.match(line):
        return False
    return len(line.split(separator)) == width


def _read_comment(file: TextFile, line: str, number: int, sentence: _Sentence, names: Sequence[str]) -> None:
    comment = _COMMENT.match(line)
    declaration = _DECLARATION.match(line)
    if declaration and names is not _CONLLU_NAMES:
        if declaration[1].split() != list(names):
            raise file.error("declares other columns than the first line. Split the file here.", number)
    elif comment and comment[1] == "newdoc":
        sentence.document = comment[2] or f"{file.stem}:{number}", line
    elif comment and comment[1] == "domain" and sentence.document:
        sentence.document = sentence.document[0], f"{sentence.document[1]}\n{line}"
        sentence.domain = comment[2]
    else:
        sentence.source.append(line)
        if comment and comment[1] == "sent_id":
            sentence.id = comment[2]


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
