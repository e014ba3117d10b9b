"""Where sentences start among rows of tokens that no blank lines part, in a text file or in a table."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from domainsim.io.column_choice import whole_number

#: Where a file does not mark its sentences, they end after these words.
FINAL_MARKS = frozenset(".!?。！？।؟۔")
#: TreeTagger's tags for the end of a sentence: in most languages, in German and Dutch, and in Spanish.
_FINAL_TAGS = frozenset({"SENT", "$.", "FS"})
#: What belongs to the sentence before it, even after the final mark.
_CLOSERS = FINAL_MARKS | {")", "]", "''", "”", "’"}

Columns = Sequence[Sequence[str]]
#: Given the columns of some rows, the places of the rows that start a sentence.
Cut = Callable[[Columns], set[int]]


def find_cut(columns: Columns, word: int) -> tuple[str, Cut | None]:
    """Return the rule that the columns of a file's first rows suggest, in words and as a function."""
    if len(columns) < 2:
        return "", None
    if counters := [place for place in range(word) if _starts_again(columns[place])]:
        index = counters[0]
        return f"where column {index + 1} starts again", lambda own: places_of(columns[index][0], own[index])
    if ids := [place for place in range(word) if _has_runs(columns[place])]:
        return f"where column {ids[-1] + 1} changes", lambda own: changes(filled_down(own[ids[-1]]))
    # TreeTagger's files are known by a final tag on a final mark.
    if tags := _FINAL_TAGS & {tag for mark, tag in zip(*columns[:2], strict=True) if mark in FINAL_MARKS}:
        return f"after the tag {' or '.join(sorted(tags))}", lambda own: after_finals(own[word], own[1], tags)
    if FINAL_MARKS.intersection(columns[word][:-1]):
        return "after final marks", lambda own: after_finals(own[word], own[word])
    return "", None


def after_finals(
    words: Sequence[str], marks: Sequence[str], finals: frozenset[str] = FINAL_MARKS
) -> set[int]:
    """Return the place of the first word that is no closing mark, after each of the `finals` in `marks`."""
    starts = set()
    has_ended = False
    for place, (word, mark) in enumerate(zip(words, marks, strict=True)):
        if has_ended and word not in _CLOSERS:
            starts.add(place)
            has_ended = False
        has_ended = has_ended or mark in finals
    return starts


def places_of(wanted: str, values: Iterable[str]) -> set[int]:
    return {place for place, value in enumerate(values) if value == wanted}


def changes(values: Iterable[str]) -> set[int]:
    return {place for place, (before, after) in enumerate(pairwise(values), 1) if before != after}


def filled_down(values: Iterable[str]) -> list[str]:
    """Return each value, or for an empty one the nearest above it."""
    above = ""
    return [above := value or above for value in values]


def counts_tokens(values: Sequence[str]) -> bool:
    """Whether these are numbers that start at 0 or 1, and go up by one or start again."""
    numbers = [number for value in values if (number := whole_number(value)) is not None]
    if len(numbers) < len(values) or numbers[0] > 1:
        return False
    return all(after in (before + 1, numbers[0]) for before, after in pairwise(numbers))


def _starts_again(values: Sequence[str]) -> bool:
    """Whether these count up from 0 or 1, several times over."""
    return counts_tokens(values) and 1 < len(set(values)) < len(values) and not _has_runs(values)


def _has_runs(values: Sequence[str]) -> bool:
    """Whether each value fills one stretch of rows, as ids do and tags do not."""
    n_changes = len(changes(filter(None, values)))
    return n_changes == len(set(values) - {""}) - 1 and n_changes < len(values) / 3
