"""An instance for each prepositional phrase and each chunk of its sentence that it might attach to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from domainsim.arrays import Flags, Ints, offsets_of, ranges
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.io.builder import Column
from domainsim.errors import DomainsimError
from domainsim.learners.attachment.syntax import Chunk, Unit, analyse

#: The first 13 are those of the attacher in MBSP, with lower-cased words for lemmas. The last two are ours.
FEATURES = (
    "commas between", "other punctuation between", "distance", "candidate's preposition", "candidate head",
    "candidate tag", "word before", "tag before", "preposition", "PP head", "PP head tag",
    "noun chunks between", "PPs between", "verb chunks between", "hyphen in candidate head",
)  # fmt: skip
LEXICAL = tuple(map(FEATURES.index, ("candidate head", "word before", "PP head")))
PREPOSITION = FEATURES.index("preposition")
#: A class is 2 for the anchor, plus 1 for a verb chunk.
CLASSES = ("n-NP", "n-VP", "NP", "VP")
VERB, ANCHOR = 1, 2


@dataclass(frozen=True)
class Attachments:
    #: Per candidate: its features (a row each), its class, and its head's offset from the preposition.
    values: Ints
    classes: Ints
    distances: Ints
    #: Per prepositional phrase: its sentence, and (with one more at the end) its first candidate.
    sentences: Ints
    offsets: Ints

    @property
    def is_anchor(self) -> Flags:
        return self.classes >= ANCHOR

    def of_sentences(self, sentences: Ints) -> Attachments:
        units = np.flatnonzero(np.isin(self.sentences, sentences))
        sizes = np.diff(self.offsets)[units]
        rows = ranges(self.offsets[units], sizes)
        values = self.values.take(rows, axis=1)
        return Attachments(
            values, self.classes[rows], self.distances[rows], self.sentences[units], offsets_of(sizes)
        )


def attachments(corpus: Corpus) -> Attachments:
    """Every prepositional phrase that the trees attach somewhere, whether or not that is a candidate."""
    if corpus.trees is None:
        raise DomainsimError(f"{corpus.name}: has no constituent trees, which PP attachment needs.")
    values = Column()
    classes, distances, sentences, sizes = [], [], [], []
    for number, (words, tags) in enumerate(corpus.sentences()):
        chunks, units = analyse(corpus.trees.of(number), tags or ())
        for unit in units:
            if unit.anchor < 0:
                continue
            rows = list(_describe(unit, chunks, units, [word.lower() for word in words], tags or ()))
            for chunk, features in rows:
                values.extend(map(str, features))
                classes.append(
                    ANCHOR * (chunk.start <= unit.anchor <= chunk.head) + VERB * (chunk.kind == "VP")
                )
                distances.append(chunk.head - unit.preposition)
            sentences.append(number)
            sizes.append(len(rows))
    # Each feature's values are numbered from 0, which keeps the learner's tables small.
    columns = values.finish()[1].reshape(-1, len(FEATURES)).T
    numbered = np.array([np.unique(column, return_inverse=True)[1] for column in columns], np.int32)
    arrays = (np.array(numbers, np.int32) for numbers in (classes, distances, sentences))
    return Attachments(numbered, next(arrays), next(arrays), next(arrays), offsets_of(sizes))


def _describe(
    unit: Unit, chunks: list[Chunk], units: list[Unit], words: Sequence[str], tags: Sequence[str]
) -> Iterator[tuple[Chunk, tuple[object, ...]]]:
    prepositions = {other.head: words[other.preposition] for other in units}
    marks = [
        [word == "," for word in words],
        [word != "," and not any(map(str.isalnum, word)) for word in words],
        *([i in heads for i in range(len(words))] for heads in (
            {chunk.head for chunk in chunks if chunk.kind == "NP"},
            {other.preposition for other in units},
            {chunk.head for chunk in chunks if chunk.kind == "VP"},
        )),
    ]  # fmt: skip
    totals = [list(accumulate(flags, initial=0)) for flags in marks]
    at = unit.preposition
    before = (words[at - 1], tags[at - 1]) if at else ("", "")
    for chunk in chunks:
        is_later = chunk.head > unit.head
        if at <= chunk.head <= unit.head or (is_later and chunk.head in prepositions):
            continue
        first, end = (unit.head + 1, max(chunk.start, unit.head + 1)) if is_later else (chunk.head + 1, at)
        commas, punctuation, *between = (total[end] - total[first] for total in totals)
        head = words[chunk.head]
        own = (prepositions.get(chunk.head, ""), head, tags[chunk.head])
        phrase = (*before, words[at], words[unit.head], tags[unit.head])
        yield chunk, (commas, punctuation, chunk.head - at, *own, *phrase, *between, "-" in head)
