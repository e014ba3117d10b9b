"""The type that holds a model's outputs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from domainsim.arrays import Flags, Floats, Ints, offsets_of, ranges
from domainsim.scoring.spans import Scheme, Spans

#: In `Predictions.gold`, a unit without a gold label.
UNLABELLED = -1
#: An example's text, its tokens, a pair of texts, or nothing.
Text = str | list[str] | tuple[str, str] | None
#: Per unit, the name of a class or of a tag in another span scheme, or "" for none.
Names = NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class Predictions:
    """Class probabilities for some examples. A *unit* is what gets a class: a whole text, or a token."""

    classes: tuple[str, ...]
    is_per_token: bool
    #: Unit × class.
    probs: Floats
    #: The gold labels, and the model's own decisions if they were given. An example has all of them or none.
    labels: Names
    answers: Names
    #: These have an item per example: its number of units, its text, its domain, and its row as it was given.
    lengths: Ints
    texts: list[Text]
    domains: list[str]
    records: list[dict[str, Any]]

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def offsets(self) -> Ints:
        """Example i has the units from `offsets[i]` up to `offsets[i + 1]`."""
        return offsets_of(self.lengths)

    @cached_property
    def examples(self) -> Ints:
        """Per unit, the number of its example."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def scheme(self) -> Scheme | None:
        return Scheme.of(self.classes) if self.is_per_token else None

    @cached_property
    def gold(self) -> Ints:
        """Per unit, the class of its gold label, or `UNLABELLED`."""
        return self._classes_of(self.labels, UNLABELLED)

    @cached_property
    def chosen(self) -> Ints:
        """Per unit, the class that the model decided on. If that was not given, it is the likeliest."""
        return self._classes_of(self.answers, self.probs.argmax(axis=1))

    @cached_property
    def confidence(self) -> Floats:
        """Per unit, the probability of the chosen class."""
        return self.probs[np.arange(len(self.probs)), self.chosen]

    @cached_property
    def has_own_rule(self) -> bool:
        """Whether some decision is not for the likeliest class, as after a threshold or a decoder."""
        return bool((self.confidence < self.probs.max(axis=1)).any())

    @cached_property
    def is_labelled(self) -> Flags:
        """Per example, whether it has its gold labels."""
        return self.labels[self.offsets[:-1]] != ""

    def spans(self) -> tuple[Spans, Spans]:
        """Return the model's spans and the gold ones. The latter mean nothing where there are no labels."""
        spans = cast(Scheme, self.scheme).spans
        found = spans(*self._encode(self.answers, self.chosen), self.offsets)
        return found, spans(*self._encode(self.labels, self.chosen), self.offsets)

    def with_labels_of(self, examples: Ints) -> Self:
        """Keep only the labels of these examples."""
        return replace(self, labels=np.where(np.isin(self.examples, examples), self.labels, ""))

    def take(self, examples: Ints) -> Self:
        units = ranges(self.offsets[examples], self.lengths[examples])
        numbers = examples.tolist()
        return replace(
            self,
            probs=self.probs[units],
            labels=self.labels[units],
            answers=self.answers[units],
            lengths=self.lengths[examples],
            texts=[self.texts[number] for number in numbers],
            domains=[self.domains[number] for number in numbers],
            records=[self.records[number] for number in numbers],
        )

    def in_order(self, classes: Sequence[str]) -> Self:
        """Return the same predictions, with the classes in another order."""
        if tuple(classes) == self.classes:
            return self
        return replace(
            self, classes=tuple(classes), probs=self.probs[:, list(map(self.classes.index, classes))]
        )

    def examples_by_domain(self) -> dict[str, Ints]:
        numbers: dict[str, list[int]] = {}
        for number, domain in enumerate(self.domains):
            numbers.setdefault(domain, []).append(number)
        return {domain: np.array(numbers[domain]) for domain in sorted(numbers)}

    def _encode(self, names: Names, default: Ints | int) -> tuple[list[str], Ints]:
        """Return the classes followed by any other tags among the names, and each name's place there."""
        every = names.tolist()
        known = [*self.classes, *sorted(set(every) - {"", *self.classes})]
        places = {name: place for place, name in enumerate(known)} | {"": -1}
        codes = np.fromiter(map(places.__getitem__, every), np.int64, len(every))
        return known, np.where(codes < 0, default, codes)

    def _classes_of(self, names: Names, default: Ints | int) -> Ints:
        known, codes = self._encode(names, default)
        nearest = [cast(Scheme, self.scheme).nearest_class(name) for name in known[len(self.classes) :]]
        return np.array([*range(len(self.classes)), *nearest, UNLABELLED])[codes]


def join(parts: Sequence[Predictions]) -> Predictions:
    """Concatenate predictions that have the same classes, in any order."""
    if len(parts) == 1:
        return parts[0]
    parts = [part.in_order(parts[0].classes) for part in parts]
    return replace(
        parts[0],
        probs=np.concatenate([part.probs for part in parts]),
        labels=np.concatenate([part.labels for part in parts]),
        answers=np.concatenate([part.answers for part in parts]),
        lengths=np.concatenate([part.lengths for part in parts]),
        texts=list(chain.from_iterable(part.texts for part in parts)),
        domains=list(chain.from_iterable(part.domains for part in parts)),
        records=list(chain.from_iterable(part.records for part in parts)),
    )
