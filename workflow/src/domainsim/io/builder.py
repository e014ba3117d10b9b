"""Collect sentences of strings into a corpus."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.trees import Phrase, Trees
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import counted, input_error
from domainsim.io.verbatim import Frame as Frame
from domainsim.io.verbatim import Marker, Verbatim

_BATCH = 500
BLANK_TAG = "_"
#: Word counts become as many tokens, of four bytes each.
_MAX_COUNTED_TOKENS = 10**9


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


class Builder:
    """What a reader writes to: documents, their sentences, and a count of what it had to leave out."""

    def __init__(self, verbatim: bool = False) -> None:
        self._words = Column()
        self._tags = Column()
        #: Whether a token that needs a tag has none.
        self.lacks_tags = False
        #: Per sentence, its number of tokens and its number of phrases.
        self.lengths = array("i")
        self._tree_sizes = array("i")
        #: Per sentence, a hash of its words, by which repeated text is found. Forked workers hash alike.
        self.hashes = array("q")
        #: Per phrase, its label; and its start, end and depth.
        self._labels = Column()
        self._spans = array("i")
        #: How often each thing was left out for each reason, and where first. A warning is about no thing.
        self._remarks: Counter[tuple[str, str]] = Counter()
        self._first_places: dict[tuple[str, str], str] = {}
        #: Where the format found the words and the tags, for the summary line: "word 1, tag 4 (UPOS)".
        self.columns = ""
        self.documents: list[Document] = []
        self.document_ids = array("i")
        #: Sentence ids, from formats that have them.
        self.ids: list[str] = []
        #: Why some sentences have no tags and what to do about that, if the format knows.
        self.untagged = ""
        #: The name or the number of the column that has the tags, if the format has several.
        self.tag_column = ""
        #: How many of the sentences are whole texts, with a label in place of their tags.
        self.n_labelled_texts = 0
        self.frame = Frame()
        self.verbatim = Verbatim() if verbatim else None
        #: In a frequency list each sentence is one word, and this is its count.
        self.counts: list[int] = []
        #: The reading options that the format makes use of.
        self.used_options: set[str] = set()

    @property
    def n_sentences(self) -> int:
        return len(self.lengths)

    @property
    def is_tagged(self) -> bool:
        return not self.lacks_tags and bool(self._tags or not self._words)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(
            f"left out {counted(number, thing)} {reason} (first: {self._first_places[thing, reason]})"
            for (thing, reason), number in self._remarks.items()
            if thing
        )

    @property
    def left_out(self) -> str:
        """The notes in brief: '2 files, 1 token'."""
        totals = Counter(thing for thing, _ in self._remarks.elements() if thing)
        return ", ".join(counted(number, thing) for thing, number in totals.items())

    @property
    def warnings(self) -> list[str]:
        return [
            f"{self._first_places[thing, message]}{f' (first of {number:,})' * (number > 1)}: {message}"
            for (thing, message), number in self._remarks.items()
            if not thing
        ]

    def start_document(self, name: str, domain: str = "", marker: str = "", end_marker: str = "") -> None:
        """A format gives a domain only if it knows one."""
        self.documents.append(Document(name, domain))
        if self.verbatim:
            self.verbatim.markers.append(Marker(marker, end_marker))

    def mark_document(self, marker: str) -> None:
        """Give the line that is to start the current document if it is written after another."""
        if self.verbatim:
            self.verbatim.markers[-1] = Marker(marker)

    def add(
        self,
        words: Sequence[str],
        tags: Sequence[str] | None = None,
        phrases: Sequence[Phrase] = (),
        source: str = "",
        needs_tags: bool = True,
    ) -> None:
        """Add a sentence to the current document, unless it is empty."""
        if not words:
            return
        if tags:
            self._fill_in_tags()
            self._tags.extend(tags)
        elif needs_tags:
            self.lacks_tags = True
        self._words.extend(words)
        self.lengths.append(len(words))
        self.hashes.append(hash(tuple(words)))
        self.document_ids.append(len(self.documents) - 1)
        if phrases:
            self._tree_sizes.append(len(phrases))
            self._labels.extend(phrase.label for phrase in phrases)
            self._spans.fromlist([number for phrase in phrases for number in phrase[1:]])
        if self.verbatim:
            self.verbatim.sentences.append((source, len(self.documents) - 1))

    def _fill_in_tags(self) -> None:
        """Give the untagged tokens so far a stand-in, so that later tags line up with their words."""
        if n_missing := len(self._words) - len(self._tags):
            self._tags.extend([BLANK_TAG] * n_missing)

    def skip(self, thing: str, reason: str, file: str, line: int | None = None) -> None:
        """Count something that was not read, as in `skip("token", "without a tag", file, line)`."""
        self._remarks[thing, reason] += 1
        self._first_places.setdefault((thing, reason), f"{file}, line {line}" if line else file)

    def warn(self, message: str, file: str, line: int | None = None) -> None:
        """Count a doubt about something that was read. A message is shown once, with its first place."""
        self.skip("", message, file, line)

    def has_skipped(self, thing: str, reason: str) -> bool:
        return (thing, reason) in self._remarks

    def absorb(self, other: Builder) -> None:
        """Append all that another builder holds."""
        n_earlier = len(self.documents)
        self.document_ids.fromlist([n_earlier + number for number in other.document_ids])
        self.documents += other.documents
        if other._tags:
            self._fill_in_tags()
        self._words.absorb(other._words)
        self._tags.absorb(other._tags)
        self._labels.absorb(other._labels)
        self.lengths += other.lengths
        self.hashes += other.hashes
        self._tree_sizes += other._tree_sizes
        self._spans += other._spans
        self._remarks.update(other._remarks)
        self._first_places = other._first_places | self._first_places
        self.lacks_tags |= other.lacks_tags
        self.counts += other.counts
        self.ids += other.ids
        if self.verbatim and other.verbatim:
            self.verbatim.absorb(other.verbatim)
        self.used_options |= other.used_options
        self.untagged = self.untagged or other.untagged
        self.tag_column = self.tag_column or other.tag_column
        self.n_labelled_texts += other.n_labelled_texts

    def build(self, name: str) -> Corpus:
        """The corpus has tags, or trees, if every sentence came with them."""
        if self._tags:
            self._fill_in_tags()
        vocabulary, words = self._words.finish()
        tagset, tags = self._tags.finish()
        if self.verbatim and len(tags):
            self.verbatim.tags = tags
        if self.counts and len(self.counts) < self.n_sentences:
            raise input_error(name, "has both word counts and text. Give one of the two.")
        if sum(self.counts) > _MAX_COUNTED_TOKENS:
            raise input_error(name, f"counts over {_MAX_COUNTED_TOKENS:,} tokens. Divide all counts alike.")
        if self.is_tagged and 0 < self.n_labelled_texts < self.n_sentences:
            raise input_error(name, "has both labelled texts and tagged tokens. Give one of the two.")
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
            tag_column=self.tag_column,
            labels_texts=self.n_labelled_texts > 0,
        )
