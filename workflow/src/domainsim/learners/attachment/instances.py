"""An instance for each prepositional phrase and each chunk of its sentence that it might attach to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import sub
from zipfile import BadZipFile

import numpy as np

from domainsim.arrays import Flags, Ints, offsets_of, ranges
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError, damaged
from domainsim.files import StrPath, replacing
from domainsim.io.builder import Column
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

    def save(self, path: StrPath) -> None:
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, **vars(self))

    @classmethod
    def load(cls, path: StrPath) -> Attachments:
        try:
            with np.load(path, allow_pickle=False) as archive:
                return cls(**archive)
        except (BadZipFile, EOFError, TypeError, ValueError) as error:
            raise damaged(path, "is damaged or holds no attachment instances") from error


def attachments(corpus: Corpus) -> Attachments:
    """Every prepositional phrase that the trees attach somewhere, whether or not that is a candidate."""
    if corpus.trees is None:
        raise DomainsimError(f"{corpus.name}: has no constituent trees, which PP attachment needs.")
    values = Column()
    classes = []
    distances = []
    sentences = []
    sizes = []
    for number, (words, tags) in enumerate(corpus.sentences()):
        chunks, units = analyse(corpus.trees.of(number), tags or ())
        for unit, rows in _describe(chunks, units, [word.lower() for word in words], tags or ()):
            for chunk, features in rows:
                values.extend(map(str, features))
                is_anchor = chunk.start <= unit.anchor <= chunk.head
                classes.append(ANCHOR * is_anchor + VERB * (chunk.kind == "VP"))
                distances.append(chunk.head - unit.preposition)
            sentences.append(number)
            sizes.append(len(rows))
    # Each feature's values are numbered from 0, which keeps the learner's tables small.
    columns = values.finish()[1].reshape(-1, len(FEATURES)).T
    numbered = np.array([np.unique(column, return_inverse=True)[1] for column in columns], np.int32)
    return Attachments(
        values=numbered,
        classes=np.array(classes, np.int32),
        distances=np.array(distances, np.int32),
        sentences=np.array(sentences, np.int32),
        offsets=offsets_of(sizes),
    )


def _describe(
    chunks: list[Chunk], units: list[Unit], words: Sequence[str], tags: Sequence[str]
) -> Iterator[tuple[Unit, list[tuple[Chunk, tuple[object, ...]]]]]:
    """Each phrase that has an anchor, and the chunks it might attach to with their values for `FEATURES`."""
    if not units:
        return
    preposition_of = {other.head: words[other.preposition] for other in units}
    noun_heads = {chunk.head for chunk in chunks if chunk.kind == "NP"}
    verb_heads = {chunk.head for chunk in chunks if chunk.kind == "VP"}
    prepositions = {other.preposition for other in units}
    counted = [
        [word == "," for word in words],
        [word != "," and not any(map(str.isalnum, word)) for word in words],
        [token in noun_heads for token in range(len(words))],
        [token in prepositions for token in range(len(words))],
        [token in verb_heads for token in range(len(words))],
    ]
    running_totals = list(zip(*(accumulate(flags, initial=0) for flags in counted), strict=True))
    for unit in units:
        if unit.anchor >= 0:
            yield unit, list(_candidates(unit, chunks, preposition_of, running_totals, words, tags))


def _candidates(
    unit: Unit,
    chunks: list[Chunk],
    preposition_of: dict[int, str],
    running_totals: list[tuple[int, ...]],
    words: Sequence[str],
    tags: Sequence[str],
) -> Iterator[tuple[Chunk, tuple[object, ...]]]:
    at = unit.preposition
    word_and_tag_before = (words[at - 1], tags[at - 1]) if at else ("", "")
    of_phrase = (*word_and_tag_before, words[at], words[unit.head], tags[unit.head])
    for chunk in chunks:
        is_later = chunk.head > unit.head
        # Neither the phrase's own noun nor that of a later prepositional phrase is a candidate.
        if at <= chunk.head <= unit.head or (is_later and chunk.head in preposition_of):
            continue
        # The tokens between the phrase and the candidate.
        if is_later:
            first, end = unit.head + 1, max(chunk.start, unit.head + 1)
        else:
            first, end = chunk.head + 1, at
        commas, punctuation, *chunks_between = map(sub, running_totals[end], running_totals[first])
        head = words[chunk.head]
        of_candidate = (chunk.head - at, preposition_of.get(chunk.head, ""), head, tags[chunk.head])
        yield chunk, (commas, punctuation, *of_candidate, *of_phrase, *chunks_between, "-" in head)
