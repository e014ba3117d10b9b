"""Frequency lists: each word once, with its count after it or, as `uniq -c` writes it, before it."""

import re
from collections.abc import Iterable, Sequence

from domainsim.corpus.values import clean_text
from domainsim.io.builder import Builder
from domainsim.io.headings import COUNT_FIELDS, WORD_FIELDS
from domainsim.io.options import Reading
from domainsim.io.records.cells import mostly
from domainsim.io.records.table import Table
from domainsim.io.text import TextFile

_COUNT = re.compile(r"\d{1,15}(\.0)?|\d(\.\d+)?[eE]\+\d\d?|\d{1,3}(,\d{3})+")
_WORD_NAMES = (*WORD_FIELDS, "words", "term", "type", "lemma")
_WORD_FIRST = re.compile(rf"(?P<word>\S+?)(?:\s*[\t,;:]\s*|\s+)(?P<count>{_COUNT.pattern})")
_COUNT_FIRST = re.compile(rf"(?P<count>{_COUNT.pattern})(?:\s*[\t,;]\s*|\s+)(?P<word>\S+)")
_HEADER = re.compile(rf"(?i)(\w+\W+)?({'|'.join(COUNT_FIELDS)})(\W+\w+)?")

Counts = list[tuple[str, int]]


def detect(file: TextFile) -> bool:
    """Tokens with numbered tags look alike, but there words recur, and blank lines part the sentences."""
    lines = file.head[_has_header(file) : -1 if len(file.head) > 100 else None]
    if len(lines) < 2 or not (pattern := _pattern(lines[:5])):
        return False
    found = [(line["word"], _number(line["count"])) for line in map(pattern.fullmatch, lines) if line]
    if len(found) < 0.8 * len(lines) or file.suffix == ".csv":
        return False
    has_breaks = "\n\n" in file.text[:10_000].strip()
    is_sorted = [count for _, count in found] == sorted((count for _, count in found), reverse=True)
    return _has_header(file) or (_are_counts(found) and (is_sorted or not has_breaks))


def read(file: TextFile, out: Builder, options: Reading) -> None:
    lines = [(number, line.strip()) for number, line in file.lines() if line.strip()][_has_header(file) :]
    pattern = _pattern(line for _, line in lines[:5]) or _WORD_FIRST
    counts = []
    for number, line in lines:
        if not (found := pattern.fullmatch(line)):
            raise file.error(f"expected a word and its count, found {line[:60]!r}. Mend the line.", number)
        counts.append((found["word"], _number(found["count"])))
    add_counts(counts, out)


def counts_in_table(table: Table) -> Counts | None:
    """Return the counts if the table has a column for each, by their names or as its only two."""
    words, counts = table.with_keys(_WORD_NAMES), table.with_keys(COUNT_FIELDS)
    is_named = bool(words and counts)
    if not is_named:
        if table.dialect.has_names or len(table.columns) != 2:
            return None
        words, counts = table.columns[:1], table.columns[1:]
    found = []
    for number, record in table.rows:
        word, count = clean_text(words[0].of(record)), clean_text(counts[0].of(record))
        if not _COUNT.fullmatch(count) or (" " in word and not is_named):
            if is_named and counts[0].key != "n":
                raise table.origin.error(f"has the count {count!r}. Give a whole number.", number)
            return None
        found.append((word, _number(count)))
    return found if _are_counts(found) or (is_named and len(table.columns) == 2) else None


def add_counts(counts: Counts, out: Builder) -> None:
    """Each word is added once, as a sentence. `Builder.build` repeats it."""
    out.columns = "words and their counts"
    out.untagged = "It holds word counts. Give tagged text."
    if counts[-1:] and counts[-1][0].lower() == "total" and 2 * counts[-1][1] == sum(n for _, n in counts):
        counts = counts[:-1]
    for word, count in counts:
        if word and count:
            out.add([word])
            out.counts.append(count)


def _has_header(file: TextFile) -> bool:
    return bool(_HEADER.fullmatch(file.head[0][:100])) and not re.search(r"\d", file.head[0])


def _pattern(lines: Iterable[str]) -> re.Pattern[str] | None:
    first = [line[:200] for line in lines]
    best = max((_WORD_FIRST, _COUNT_FIRST), key=lambda one: sum(bool(one.fullmatch(line)) for line in first))
    return best if any(map(best.fullmatch, first)) else None


def _number(count: str) -> int:
    return round(float(count.replace(",", "")))


def _are_counts(found: Sequence[tuple[str, int]]) -> bool:
    """Whether the words differ, and the numbers are neither classes from 0 nor the numbers of the lines."""
    words, numbers = zip(*found, strict=True)
    are_ids = len(numbers) > 2 and numbers == tuple(range(numbers[0], numbers[0] + len(numbers)))
    # In 1,fog,NN the supposed word is two further cells.
    are_words = mostly(lambda word: any(map(str.isalpha, word)) and not re.search("[,;]", word), words)
    return are_words and len(set(words)) > 0.9 * len(words) and 0 not in numbers[:20] and not are_ids
