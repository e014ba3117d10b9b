"""The user's renaming of classes, and which class a label means."""

import re
from collections.abc import Collection, Mapping, Sequence
from unicodedata import normalize

import numpy as np

from domainsim.arrays import Floats
from domainsim.errors import DomainsimError
from domainsim.scoring.spans import OUTSIDE, type_in

_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0")
_BETWEEN_WORDS = re.compile(r"(?<=[^\W_])[ _-](?=[^\W_])")
_TRUTH_VALUES = {"false": "0", "true": "1"}


class ClassMap:
    """Renames the model's classes and the gold labels alike. MISC=O also covers B-MISC and MISC-I."""

    def __init__(self, new_names: Mapping[str, str]) -> None:
        self._new_names = dict(new_names)
        self._used: set[str] = set()
        self._model_classes: set[str] = set()

    def __call__(self, name: str) -> str:
        for part in (name, type_in(name)):
            old = spelt_as_in(self._new_names, part)
            # Capitals do not matter, unless the model has both spellings as classes.
            if old and (old == part or not {old, part} <= self._model_classes):
                self._used.add(old)
                new = self._new_names[old]
                if new == OUTSIDE or part == name:
                    return new
                return name[:2] + new if name[2:] == part else new + name[-2:]
        return name

    def classes(self, model_classes: Sequence[str]) -> tuple[str, ...]:
        self._model_classes.update(model_classes)
        merged = tuple(dict.fromkeys(map(self, model_classes)))
        if len(merged) < 2:
            raise DomainsimError(f"map: leaves only the class {merged[0]!r}. Keep at least two.")
        return merged

    def merge(self, probs: Floats, model_classes: Sequence[str]) -> Floats:
        """Add up the probabilities of classes that get one name."""
        merged = self.classes(model_classes)
        if len(merged) == len(model_classes):
            return probs
        return probs @ np.eye(len(merged))[[merged.index(self(name)) for name in model_classes]]

    @property
    def unused(self) -> list[str]:
        return [name for name in self._new_names if name not in self._used]


def class_of(label: object, model_classes: Sequence[str], rename: ClassMap, by_number: bool) -> str | None:
    """Return the renamed class that a label means, or None if it means none.

    With `by_number`, 0 is the first of the model's classes, unless some of those have numbers for names.
    """
    name = rename(text := label_text(label))
    if known := spelt_as_in(rename.classes(model_classes), name):
        return known
    name = _TRUTH_VALUES.get(name.lower(), name) if len(model_classes) == 2 else name
    if known := spelt_as_in(model_classes, text) or spelt_as_in(model_classes, name):
        return rename(known)
    by_number = by_number and not any(one.isdecimal() for one in model_classes)
    if by_number and name in map(str, range(len(model_classes))):
        return rename(model_classes[int(name)])
    return None


def spelt_as_in(names: Collection[str], name: str) -> str | None:
    """Return the one of `names` that is `name`, but perhaps for capitals and the marks between words."""
    same = [name] if name in names else [one for one in names if _plain(one) == _plain(name)]
    return same[0] if len(same) == 1 else None


def label_text(label: object) -> str:
    """Return a label as text. pandas writes 1 as 1.0 in a column that has empty cells, which is undone."""
    text = str(label).strip()
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text


def _plain(name: str) -> str:
    return _BETWEEN_WORDS.sub(" ", normalize("NFKC", name)).casefold()
