"""Collect sentences of strings into a corpus."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import counted


class Column:
    """A growing sequence of strings that costs four bytes for each repeat."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._ids = array("i")

    def __len__(self) -> int:
        return len(self._ids)

    def extend(self, strings: Iterable[str]) -> None:
        self._ids.extend(map(self._numbers.__getitem__, strings))

    def finish(self) -> tuple[Vocabulary, Ints]:
        vocabulary = Vocabulary(self._numbers)
        return vocabulary, vocabulary.encode(self._numbers)[np.frombuffer(self._ids, np.int32)]


class Builder:
    """What a reader writes to: documents, their sentences, and a count of what it had to leave out."""

    def __init__(self) -> None:
        self._words = Column()
        self._tags = Column()
        self._lengths = array("i")
        self._document_ids = array("i")
        self._documents: list[Document] = []
        self._skipped: Counter[tuple[str, str]] = Counter()
        self._first_skipped: dict[tuple[str, str], str] = {}

    def start_document(self, name: str, domain: str) -> None:
        self._documents.append(Document(name, domain))

    def add(self, words: Sequence[str], tags: Sequence[str] | None = None) -> None:
        """Add a sentence to the current document, unless it is empty."""
        if words:
            self._words.extend(words)
            self._tags.extend(tags or ())
            self._lengths.append(len(words))
            self._document_ids.append(len(self._documents) - 1)

    def skip(self, thing: str, reason: str, file: str, line: int | None = None) -> None:
        """Count something unreadable, as in `skip("token", "without a tag", file, line)`."""
        self._skipped[thing, reason] += 1
        self._first_skipped.setdefault((thing, reason), f"{file}, line {line}" if line else file)

    def build(self, name: str) -> Corpus:
        vocabulary, words = self._words.finish()
        tagset, tags = self._tags.finish()
        return Corpus(
            name=name,
            vocabulary=vocabulary,
            tagset=tagset,
            documents=tuple(self._documents),
            words=words,
            tags=tags if len(tags) == len(words) else None,
            offsets=offsets_of(self._lengths),
            document_ids=np.array(self._document_ids, np.int32),
            notes=tuple(
                f"left out {counted(number, thing)} {reason} (first: {self._first_skipped[thing, reason]})"
                for (thing, reason), number in self._skipped.items()
            ),
        )
