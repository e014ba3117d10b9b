"""Collect sentences of strings into a corpus."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.trees import Phrase, Trees
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import counted, input_error
from domainsim.io.rows.row import Dialect, Row

_BATCH = 500
BLANK_TAG = "_"
#: Word counts become as many tokens, of four bytes each.
_MAX_COUNTED_TOKENS = 10**9

Key = TypeVar("Key")


class _Numbering(dict[str, int]):
    """Gives a string the next number when it is first looked up."""

    def __missing__(self, string: str) -> int:
        self[string] = number = len(self)
        return number


class Column:
    """A growing sequence of strings that costs four bytes for each repeat.

    Strings are numbered in batches, so a small file's are numbered only by the column that absorbs them.
    """

    __slots__ = ("_ids", "_numbers", "_waiting")

    def __init__(self) -> None:
        self._numbers = _Numbering()
        self._ids = array("i")
        self._waiting: list[str] = []

    def __len__(self) -> int:
        return len(self._ids) + len(self._waiting)

    def extend(self, strings: Iterable[str]) -> None:
        self._waiting += strings
        if len(self._waiting) >= _BATCH:
            self._number_waiting()

    def _number_waiting(self) -> None:
        self._ids.fromlist(list(map(self._numbers.__getitem__, self._waiting)))
        self._waiting = []

    def absorb(self, other: Column) -> None:
        """Append another column, whose strings have other numbers."""
        if other._ids:
            self._number_waiting()
            numbers = np.array(list(map(self._numbers.__getitem__, other._numbers)), np.int32)
            self._ids.frombytes(numbers[np.frombuffer(other._ids, np.int32)].tobytes())
        if other._waiting:
            self.extend(other._waiting)

    def finish(self) -> tuple[Vocabulary, Ints]:
        """Renumber in place, so that memory stays that of the result. The column is then used up."""
        self._number_waiting()
        vocabulary = Vocabulary(self._numbers)
        ids = np.frombuffer(self._ids, np.int32)
        numbers = vocabulary.encode(self._numbers)
        for chunk in np.array_split(ids, 1 + len(ids) // 1_000_000):
            chunk[:] = numbers[chunk]
        return vocabulary, ids


class Frame(NamedTuple):
    """What a file needs around its sentences."""

    suffix: str = ".txt"
    header: str = ""
    footer: str = ""
    #: Its columns or fields. Sentences that differ in these cannot share a file.
    layout: tuple[int | str, ...] = ()


_NO_FRAME = Frame()


class _Tally(NamedTuple):
    """How often something happened, and where first."""

    number: int
    first: str


def _add_up(tallies: dict[Key, _Tally], key: Key, more: _Tally) -> None:
    earlier = tallies.get(key)
    tallies[key] = _Tally(earlier.number + more.number, earlier.first) if earlier else more


class Builder:
    """What a reader writes to: documents, their sentences, and a count of what it had to leave out."""

    def __init__(self, verbatim: bool = False) -> None:
        self._words = Column()
        self._tags = Column()
        #: Per sentence, whether `_tags` has its tags.
        self._has_tags = bytearray()
        #: Whether `_tags` has stand-ins for tags that are missing.
        self.lacks_tags = False
        #: Per sentence, its number of tokens and its number of phrases.
        self.lengths = array("i")
        self._tree_sizes = array("i")
        #: Per sentence, a hash of its words, by which repeated text is found. Forked workers hash alike.
        self.hashes = array("q")
        #: Per phrase, its label; and its start, end and depth.
        self._labels = Column()
        self._spans = array("i")
        #: By what was left out and why.
        self._skipped: dict[tuple[str, str], _Tally] = {}
        #: By message.
        self._warned: dict[str, _Tally] = {}
        #: Where the format found the words and the tags, for the summary line: "word 1, tag 4 (UPOS)".
        self.columns = ""
        self.documents: list[Document] = []
        self.document_ids = array("i")
        #: Sentence ids, from formats that have them.
        self.ids: list[str] = []
        #: Why some sentences have no tags and what to do about that, if the format knows.
        self.untagged = ""
        #: With `verbatim`, each sentence as its file has it, to be written back in `frame`.
        self.verbatim = verbatim
        self.sources: list[str] = []
        self.frame = _NO_FRAME
        #: Per document, the lines that start it and that end it, in the formats that have such lines.
        self.markers: list[str] = []
        self.end_markers: list[str] = []
        #: With `verbatim`, what `Verbatim` has under these names.
        self.rows: list[Row] = []
        self.row_ids: list[int] = []
        self.dialects: list[Dialect] = []
        self.partial_tags: list[list[str]] = []
        self.unread: dict[str, None] = {}
        #: In a frequency list each sentence is one word, and this is its count.
        self.counts: list[int] = []
        #: The reading options that the format makes use of.
        self.used_options: set[str] = set()

    @property
    def n_sentences(self) -> int:
        return len(self.lengths)

    @property
    def is_tagged(self) -> bool:
        return len(self._tags) == len(self._words) and not self.lacks_tags

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(
            f"left out {counted(number, thing)} {reason} (first: {first})"
            for (thing, reason), (number, first) in self._skipped.items()
        )

    @property
    def left_out(self) -> str:
        """The notes in brief: '2 files, 1 token'."""
        totals: Counter[str] = Counter()
        for (thing, _), (number, _) in self._skipped.items():
            totals[thing] += number
        return ", ".join(counted(number, thing) for thing, number in totals.items())

    @property
    def warnings(self) -> list[str]:
        return [
            f"{first}{f' (first of {number:,})' if number > 1 else ''}: {message}"
            for message, (number, first) in self._warned.items()
        ]

    def start_document(self, name: str, domain: str = "", marker: str = "", end_marker: str = "") -> None:
        """A format gives a domain only if it knows one."""
        self.documents.append(Document(name, domain))
        self.markers.append(marker)
        self.end_markers.append(end_marker)

    def add(
        self,
        words: Sequence[str],
        tags: Sequence[str] | None = None,
        phrases: Sequence[Phrase] = (),
        source: str = "",
    ) -> None:
        """Add a sentence to the current document, unless it is empty."""
        if not words:
            return
        self._words.extend(words)
        if tags:
            self._tags.extend(tags)
        self._has_tags.append(bool(tags))
        self.lengths.append(len(words))
        self.hashes.append(hash(tuple(words)))
        self.document_ids.append(len(self.documents) - 1)
        if phrases:
            self._tree_sizes.append(len(phrases))
            self._labels.extend(phrase.label for phrase in phrases)
            self._spans.fromlist([number for phrase in phrases for number in phrase[1:]])
        if self.verbatim:
            self.sources.append(source)

    def skip(self, thing: str, reason: str, file: str, line: int | None = None) -> None:
        """Count something that was not read, as in `skip("token", "without a tag", file, line)`."""
        _add_up(self._skipped, (thing, reason), _Tally(1, f"{file}, line {line}" if line else file))

    def warn(self, message: str, file: str, line: int | None = None) -> None:
        """Count a doubt about something that was read. A message is shown once, with its first place."""
        _add_up(self._warned, message, _Tally(1, f"{file}, line {line}" if line else file))

    def has_skipped(self, thing: str, reason: str) -> bool:
        return (thing, reason) in self._skipped

    def absorb(self, other: Builder) -> None:
        """Append all that another builder holds."""
        n_earlier = len(self.documents)
        self.document_ids.fromlist([n_earlier + number for number in other.document_ids])
        self.documents += other.documents
        self._words.absorb(other._words)
        self._tags.absorb(other._tags)
        self._labels.absorb(other._labels)
        self.lengths += other.lengths
        self.hashes += other.hashes
        self._tree_sizes += other._tree_sizes
        self._spans += other._spans
        for omission, tally in other._skipped.items():
            _add_up(self._skipped, omission, tally)
        for message, tally in other._warned.items():
            _add_up(self._warned, message, tally)
        self._has_tags += other._has_tags
        self.lacks_tags |= other.lacks_tags
        self.row_ids += [len(self.rows) + number for number in other.row_ids]
        self.rows += other.rows
        self.dialects += [dialect for dialect in other.dialects if dialect not in self.dialects]
        self.unread |= other.unread
        self.counts += other.counts
        self.ids += other.ids
        self.sources += other.sources
        self.markers += other.markers
        self.end_markers += other.end_markers
        self.used_options |= other.used_options
        self.untagged = self.untagged or other.untagged

    def build(self, name: str) -> Corpus:
        """The corpus has tags, or trees, if every sentence came with them."""
        vocabulary, words = self._words.finish()
        tagset, tags = self._tags.finish()
        if self.verbatim and len(tags) and not self.is_tagged:
            given = iter(tagset.decode(tags))
            self.partial_tags = [
                list(islice(given, length)) if has_tags else [BLANK_TAG] * length
                for length, has_tags in zip(self.lengths, self._has_tags, strict=True)
            ]
        if self.counts and len(self.counts) < self.n_sentences:
            raise input_error(name, "has both word counts and text. Give one of the two.")
        if sum(self.counts) > _MAX_COUNTED_TOKENS:
            raise input_error(name, f"counts over {_MAX_COUNTED_TOKENS:,} tokens. Divide all counts alike.")
        trees = None
        if len(self._tree_sizes) == self.n_sentences > 0:
            labels, label_ids = self._labels.finish()
            nodes = np.column_stack([label_ids, np.frombuffer(self._spans, np.int32).reshape(-1, 3)])
            trees = Trees(labels, nodes, offsets_of(self._tree_sizes))
        return Corpus(
            name=name,
            vocabulary=vocabulary,
            tagset=tagset,
            documents=tuple(self.documents),
            words=np.repeat(words, self.counts) if self.counts else words,
            tags=tags if self.is_tagged else None,
            offsets=offsets_of(self.counts or self.lengths),
            document_ids=np.array(self.document_ids, np.int32),
            trees=trees,
            notes=self.notes,
            untagged="" if self.is_tagged else self.untagged,
            has_order=not self.counts,
        )
