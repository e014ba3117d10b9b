"""Choose the word and the tag among the columns of a file that has a token on each row.

An option decides first, then a header, then what the columns hold. If that leaves doubt, the file is refused.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from domainsim.errors import DomainsimError, input_error
from domainsim.io.headings import TAG_FIELDS, WORD_FIELDS, column_key
from domainsim.io.options import Reading

_WORD_NAMES = frozenset({*WORD_FIELDS, "words", "tokens"})
# Headings of what is no tag: lemma, index, sentence_id, Sentence #
_OTHER_NAME = re.compile(r"(.* )?(lemma|id|idx|index|start|end|offset|head)|sent(ence)?|doc(ument)?")
#: What tools write in a column that they do not fill.
PLACEHOLDERS = frozenset({"", "_", "-", "--", "-X-", "*"})
# 12, -1, 0.97, 1E+00, or the 3-14, 3_14 and 3:14 of ranges and of tokens numbered by sentence
_NUMBER = re.compile(r"-?[0-9]+([-_.:][0-9]+)*([eE][-+]?[0-9]+)?")
# 12, or the 12.0 and 1.2E+01 that pandas and spreadsheets make of it
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}(\.0+)?|[0-9](\.[0-9]+)?[eE]\+0?[0-9]")
# Korp's |fog| and Sketch Engine's fog-n
_AROUND_LEMMA = re.compile(r"^\||\|$|-[a-z]$")
# O, B-LOC or I-person; NN, PRP$ or NOUN
_USUAL_TAG = re.compile(r"O|[BIESLU]-\S+|[A-Z]{2,6}\$?")
#: How many rows are looked at.
SAMPLE_SIZE = 2000
#: Fewer rows than this say nothing by how often their values repeat.
_ENOUGH_ROWS = 10
#: With this many different words, any tag set repeats itself clearly more than the words do.
_ENOUGH_WORDS = 50

Values = Sequence[str]


class Choice(NamedTuple):
    """Columns count from 0 here, and from 1 for the user."""

    word: int
    #: None if no column holds tags.
    tag: int | None
    #: Such as "word 1, tag 4 (UPOS)".
    description: str
    #: The headings, or else the numbers, of the other columns that are filled.
    unread: tuple[str, ...]
    #: The heading, or else the number, of the column of tags.
    tag_name: str = ""


def choose_columns(
    file_name: str, rows: Sequence[Sequence[str]], options: Reading, header: Sequence[str] = ()
) -> Choice:
    """`rows` are a file's tokens, or its first ones, all of one length. `header` names their columns."""
    table = _Table(file_name, rows[:SAMPLE_SIZE], header)
    tag = table.find(options.tag_column, "--tag-column") if options.tag_column else None
    if options.word_column:
        word = table.find(options.word_column, "--word-column")
    else:
        word = _word_column(table, tag)
        if not table.header:
            _refuse_lemmas_as_words(table, word, tag)
    if tag is None:
        tag = _tag_column(table, word)
    tag_part = "no tag" if tag is None else f"tag {table.label(tag)}"
    unread = tuple(
        header[column] if table.keys[column] else str(column + 1)
        for column, values in enumerate(table.columns)
        if column not in (word, tag) and not set(values) <= PLACEHOLDERS and table.keys[column] != "id"
    )
    tag_name = "" if tag is None else header[tag] if table.keys[tag] else str(tag + 1)
    return Choice(word, tag, f"word {table.label(word)}, {tag_part}", unread, tag_name)


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names a column of words, and one of tags or of something else that tokens have."""
    keys = set(map(column_key, cells))
    if not keys & {*_WORD_NAMES, "text"}:
        return False
    starts = {key.partition(" ")[0] for key in keys}  # NE-COARSE-LIT counts as NE
    return bool((keys | starts) & set(TAG_FIELDS) or "lemma" in keys)


def has_heading(cells: Sequence[str], options: Reading) -> bool:
    """Whether a row has the heading that --word-column gives."""
    asked = options.word_column or "1"
    return not asked.isdecimal() and column_key(asked) in map(column_key, cells)


def whole_number(value: str) -> int | None:
    """The number that a cell holds, if it could count tokens.

    >>> [whole_number(cell) for cell in ("12", "12.0", "1.2E+01", "1.2", "fog")]
    [12, 12, 12, None, None]
    """
    return round(float(value)) if _WHOLE_NUMBER.fullmatch(value) else None


class _Table:
    def __init__(self, file_name: str, rows: Sequence[Sequence[str]], header: Sequence[str]) -> None:
        self.file_name = file_name
        self.rows = rows
        self.header = header
        self.columns: list[Values] = list(zip(*rows, strict=True)) or [() for _ in header or [""]]
        self.keys = [column_key(name) for name in header] or [""] * len(self.columns)

    def label(self, column: int) -> str:
        return f"{column + 1} ({self.header[column]})" if self.keys[column] else str(column + 1)

    def find(self, given: str, flag: str) -> int:
        """The column that an option gives by its number or its heading."""
        width = len(self.columns)
        if given.isdecimal():
            if not 1 <= int(given) <= width:
                raise self.refusal(f"has no column {given}, but only {width}", f"Choose one with {flag}.")
            return int(given) - 1
        if given in self.header:
            return self.header.index(given)
        if column_key(given) in self.keys:
            return self.keys.index(column_key(given))
        if self.header:
            problem = f"has no column {given}, but: {', '.join(self.header)}. Choose one with {flag}."
            raise input_error(self.file_name, problem)
        raise self.refusal(f"has no header, so it has no column {given}", f"Give {flag} a column's number.")

    def refusal(self, problem: str, remedy: str) -> DomainsimError:
        first_rows = [self.header, *self.rows[:2]] if self.header else self.rows[:3]
        shown = ", ".join(repr(" | ".join(row)[:80]) for row in first_rows)
        return input_error(self.file_name, f"{problem}. Its first rows are {shown}. {remedy}")


def _word_column(table: _Table, tag: int | None) -> int:
    """The first column that does not number the tokens, name their sentence or hold their tags."""
    others = [column for column in range(len(table.columns)) if column != tag] or [0]
    for names in (_WORD_NAMES, {"text"}):
        if named := [column for column in others if table.keys[column] in names]:
            return named[0]
    candidates = [column for column in others if not _is_id(table.columns[column])]
    varied = [column for column in candidates if not _are_usual_tags(table.columns[column])]
    if (
        len(table.columns) == 2
        and not table.header
        and candidates == [1]
        and not _are_positions(table.columns[0])
    ):
        return others[0]  # words that are numbers, or one word repeated
    if not varied:  # words in capitals, or withheld
        if len(candidates) > 1:
            return candidates[0]
        return next((column for column in others if not _are_positions(table.columns[column])), others[0])
    first = table.columns[candidates[0]]
    words = table.columns[varied[0]]
    if candidates[0] == varied[0] or len(set(first)) >= len(set(words)):
        return candidates[0]
    if len(varied) > 1 and not are_lemmas(table.columns[varied[1]], words):
        raise table.refusal(
            f"column {candidates[0] + 1} looks like tags, where the words were expected",
            "Choose the columns with --word-column and --tag-column.",
        )
    return varied[0]


def _refuse_lemmas_as_words(table: _Table, word: int, tag: int | None) -> None:
    """Words have more different values than their lemmas, and more capitals.

    One of these signs is enough in the next column. Further on both are needed, since word, tag and
    lemma is a usual order.
    """
    chosen = table.columns[word]
    for column in range(word + 1, len(table.columns)):
        other = table.columns[column]
        n_same = sum(one == another for one, another in zip(chosen, other, strict=True) if one.isalpha())
        if column == tag or not n_same or not are_lemmas(chosen, other):
            continue
        signs = (len(set(other)) - len(set(chosen)), _n_capitalised(other) - _n_capitalised(chosen))
        if min(signs) > 0 or (column == word + 1 and min(signs) == 0 < max(signs)):
            raise table.refusal(
                f"column {word + 1} looks like the lemmas of column {column + 1}",
                "Choose the words with --word-column.",
            )


def _n_capitalised(values: Values) -> int:
    return sum(value.istitle() for value in values)


def _tag_column(table: _Table, word: int) -> int | None:
    """The first column after the words that is filled, and holds neither lemmas nor positions."""
    words = table.columns[word]
    in_order = [*range(word + 1, len(table.columns)), *range(word)]
    filled = [column for column in in_order if not set(table.columns[column]) <= PLACEHOLDERS]
    if named := [column for column in sorted(filled) if table.keys[column] in TAG_FIELDS]:
        return named[0]
    candidates = [
        column
        for column in filled
        if not _OTHER_NAME.fullmatch(table.keys[column])
        and not are_lemmas(table.columns[column], words)
        and not _are_positions(table.columns[column])
        and (column > word or _are_usual_tags(table.columns[column]))
    ]
    if not candidates:
        return None
    remedy = "Choose the tag with --tag-column."
    likely = [column for column in candidates if _repeats(table.columns[column], words)]
    if not likely:
        problem = f"column {candidates[0] + 1} has nearly as many different values as there are words"
        raise table.refusal(f"{problem}, so it may not hold tags", remedy)
    first, *later = [column for column in likely if not _is_constant(table.columns[column])] or likely
    if _is_numeric(table.columns[first]):
        for other in later:
            if not _is_numeric(table.columns[other]):
                raise table.refusal(f"the tags may be in column {first + 1} or in {other + 1}", remedy)
    return first


def _is_numeric(values: Values) -> bool:
    return all(_NUMBER.fullmatch(value) for value in values if value) and any(values)


def _is_id(values: Values) -> bool:
    """Whether these number the tokens, or stay the same for a sentence or a document."""
    if len(values) > 1 and _is_numeric(values):
        return True
    n_changes = sum(before != after for before, after in pairwise(values))
    if len(values) < _ENOUGH_ROWS or _are_usual_tags(values):
        return False
    return n_changes < len(values) / 3 or values.count("") > len(values) / 2


def _are_positions(values: Values) -> bool:
    """Whether these are numbers that mostly go up, as indices and offsets do and numbered classes do not."""
    if len(values) < 4 or not _is_numeric(values):
        return False
    plain = [str(whole_number(value) or value) for value in values]
    numbers = [[int(part) for part in re.findall("[0-9]{1,18}", value)] for value in plain]
    return sum(before < after for before, after in pairwise(numbers)) > 0.7 * (len(values) - 1)


def _is_constant(values: Values) -> bool:
    """O does not count: it is the right tag throughout a text without names."""
    return len(values) >= _ENOUGH_ROWS and len(set(values)) == 1 and values[0] != "O"


def _are_usual_tags(values: Values) -> bool:
    return sum(bool(_USUAL_TAG.fullmatch(value)) for value in values) > 0.7 * len(values)


def are_lemmas(values: Values, words: Values) -> bool:
    """Whether most start as their word does. Punctuation does not count, since it is often its own tag."""
    bare = (_AROUND_LEMMA.sub("", value) for value in values)
    pairs = [(word, value) for word, value in zip(words, bare, strict=True) if word[:1].isalpha()]
    n_alike = sum(value == word or value[:3] == word.lower()[:3] for word, value in pairs)
    return n_alike > len(pairs) / 2


def _repeats(values: Values, words: Values) -> bool:
    """Whether there are clearly fewer different values than words, or too few words to tell."""
    n_words = len(set(words))
    return n_words < _ENOUGH_WORDS or len(set(values)) < 0.8 * n_words
