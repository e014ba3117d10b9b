"""Where the sentences end in a file that has a token per line and no blank lines."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from domainsim.io.column_choice import whole_number
from domainsim.io.formats.token_rows import FINAL_MARKS

#: TreeTagger's tags for the end of a sentence: in most languages, in German and Dutch, and in Spanish.
_FINAL_TAGS = frozenset({"SENT", "$.", "FS"})
#: What belongs to the sentence before it, even after the final mark.
_CLOSERS = FINAL_MARKS | {")", "]", "''", "”", "’"}

Row = Sequence[str]


class Cut(NamedTuple):
    #: For the summary line.
    description: str
    #: Given the rows of a sentence so far and the next row, whether that row starts another.
    falls_between: Callable[[Sequence[Row], Row], bool]


def find_cut(rows: Sequence[Row], word: int) -> Cut | None:
    """The rule that a file's first rows suggest, given the column of their words."""
    columns = list(zip(*rows, strict=True))
    if len(columns) < 2:
        return None
    if word > 0 and (cut := _by_numbering(columns[:word])):
        return cut
    # TreeTagger's files are known by a final tag on a final mark.
    if tags := _FINAL_TAGS.intersection(row[1] for row in rows if row[0] in FINAL_MARKS):
        return _after(f"after the tag {' or '.join(sorted(tags))}", word, 1, tags)
    return (
        _after("after final marks", word, word, FINAL_MARKS) if FINAL_MARKS & {*columns[word][:-1]} else None
    )


def _by_numbering(columns: Sequence[Sequence[str]]) -> Cut | None:
    """By a token's number that starts again, or else by an id that stays the same for a sentence."""
    places = range(len(columns))
    if (index := next((place for place in places if _starts_again(columns[place])), None)) is not None:
        start = columns[index][0]
        return Cut(f"where column {index + 1} starts again", lambda _, row: row[index] == start)
    if (name := next((place for place in reversed(places) if _has_runs(columns[place])), None)) is not None:
        return Cut(
            f"where column {name + 1} changes", lambda sentence, row: row[name] not in ("", sentence[0][name])
        )
    return None


def _starts_again(values: Sequence[str]) -> bool:
    """Whether these count up from 0 or 1, several times over."""
    return (
        counts_tokens(values) and values[0] in values[1:] and len(set(values)) > 1 and not _has_runs(values)
    )


def counts_tokens(values: Sequence[str]) -> bool:
    """Whether these are numbers that start at 0 or 1, and go up by one or start again."""
    numbers = [number for value in values if (number := whole_number(value)) is not None]
    if len(numbers) < len(values) or numbers[0] > 1:
        return False
    return all(after in (before + 1, numbers[0]) for before, after in pairwise(numbers))


def _has_runs(values: Sequence[str]) -> bool:
    """Whether each value fills one stretch of rows, as ids do and tags do not."""
    n_changes = sum(before != after for before, after in pairwise(filter(None, values)))
    return n_changes == len(set(values) - {""}) - 1 and n_changes < len(values) / 3


def _after(description: str, word: int, column: int, finals: frozenset[str]) -> Cut:
    def falls_between(sentence: Sequence[Row], row: Row) -> bool:
        if row[word] in _CLOSERS:
            return False
        for earlier in reversed(sentence):
            if earlier[column] in finals:
                return True
            if earlier[word] not in _CLOSERS:
                break
        return False

    return Cut(description, falls_between)
