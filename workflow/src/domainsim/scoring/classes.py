"""The user's renaming of classes, and which class a gold label means."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from domainsim.arrays import Floats
from domainsim.errors import DomainsimError
from domainsim.scoring.spans import OUTSIDE, split_tag

_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0")


class ClassMap:
    """Renames the model's classes and the gold labels alike. MISC=O also covers B-MISC and I-MISC."""

    def __init__(self, new_names: Mapping[str, str]) -> None:
        self._new_names = dict(new_names)
        self._used: set[str] = set()

    def __call__(self, name: str) -> str:
        prefix, span_type = ("", name) if name in self._new_names else split_tag(name)
        if span_type not in self._new_names:
            return name
        self._used.add(span_type)
        new_name = self._new_names[span_type]
        return new_name if new_name == OUTSIDE else prefix + new_name

    def classes(self, model_classes: Sequence[str]) -> tuple[str, ...]:
        merged = tuple(dict.fromkeys(map(self, model_classes)))
        if len(merged) < 2:
            raise DomainsimError(f"map: leaves only the class {merged[0]!r}. Keep at least two.")
        return merged

    def merge(self, probs: Floats, model_classes: Sequence[str]) -> Floats:
        """Classes that get one name have their probabilities added."""
        merged = self.classes(model_classes)
        if len(merged) == len(model_classes):
            return probs
        return probs @ np.eye(len(merged))[[merged.index(self(name)) for name in model_classes]]

    @property
    def unused(self) -> list[str]:
        return [name for name in self._new_names if name not in self._used]


def class_of(label: object, model_classes: Sequence[str], rename: ClassMap, by_number: bool) -> int | None:
    """The label's place among the renamed classes, or None if it is none of them.

    With `by_number`, 0 is the first of the model's classes, unless some of those have numbers for names.
    """
    classes = rename.classes(model_classes)
    name = rename(text := label_text(label))
    if known := spelt_as_in(classes, name):
        return classes.index(known)
    if known := spelt_as_in(model_classes, text):
        return classes.index(rename(known))
    by_number = by_number and not any(one.isdecimal() for one in model_classes)
    if by_number and name in map(str, range(len(model_classes))):
        return classes.index(rename(model_classes[int(name)]))
    return None


def spelt_as_in(names: Collection[str], name: str) -> str | None:
    """The name itself, or else the only one of `names` that differs from it just in its capitals."""
    same = [name] if name in names else [one for one in names if one.casefold() == name.casefold()]
    return same[0] if len(same) == 1 else None


def label_text(label: object) -> str:
    """pandas writes 1 as 1.0 in a column that has empty cells."""
    text = str(label).strip()
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text
