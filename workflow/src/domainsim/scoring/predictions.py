"""The type that holds a model's outputs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np

from domainsim.arrays import Flags, Floats, Ints, offsets_of, ranges

#: In `Predictions.gold`, a unit without a gold label.
UNLABELLED = -1
#: An example's text, its tokens, or nothing.
Text = str | list[str] | None


@dataclass(frozen=True, eq=False)
class Predictions:
    """Class probabilities for some examples. A *unit* is what gets a class: a whole text, or a token."""

    classes: tuple[str, ...]
    is_per_token: bool
    #: Unit × class.
    probs: Floats
    #: Per unit, the place of its gold label in `classes`. An example has all its labels or none.
    gold: Ints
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
    def chosen(self) -> Ints:
        """Per unit, the class that the model finds likeliest."""
        return self.probs.argmax(axis=1)

    @property
    def is_labelled(self) -> Flags:
        """Per example."""
        return self.gold[self.offsets[:-1]] != UNLABELLED

    def take(self, examples: Ints) -> Self:
        units = ranges(self.offsets[examples], self.lengths[examples])
        numbers = examples.tolist()
        return replace(
            self,
            probs=self.probs[units],
            gold=self.gold[units],
            lengths=self.lengths[examples],
            texts=[self.texts[number] for number in numbers],
            domains=[self.domains[number] for number in numbers],
            records=[self.records[number] for number in numbers],
        )

    def in_order(self, classes: Sequence[str]) -> Self:
        """The same predictions, with the classes in another order."""
        if tuple(classes) == self.classes:
            return self
        old_places = np.array([self.classes.index(name) for name in classes])
        gold = np.where(self.gold == UNLABELLED, UNLABELLED, old_places.argsort()[self.gold])
        return replace(self, classes=tuple(classes), probs=self.probs[:, old_places], gold=gold)

    def examples_by_domain(self) -> dict[str, Ints]:
        numbers: dict[str, list[int]] = {}
        for number, domain in enumerate(self.domains):
            numbers.setdefault(domain, []).append(number)
        return {domain: np.array(numbers[domain]) for domain in sorted(numbers)}


def join(parts: Sequence[Predictions]) -> Predictions:
    """All must have the same classes, in any order."""
    if len(parts) == 1:
        return parts[0]
    parts = [part.in_order(parts[0].classes) for part in parts]
    return replace(
        parts[0],
        probs=np.concatenate([part.probs for part in parts]),
        gold=np.concatenate([part.gold for part in parts]),
        lengths=np.concatenate([part.lengths for part in parts]),
        texts=list(chain.from_iterable(part.texts for part in parts)),
        domains=list(chain.from_iterable(part.domains for part in parts)),
        records=list(chain.from_iterable(part.records for part in parts)),
    )
