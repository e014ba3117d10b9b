"""MBT's pattern language: `ddfa` is two tags to the left, the word's ambitag and the next word's."""

from typing import NamedTuple

from domainsim.errors import DomainsimError
from domainsim.learners.knn.settings import Knn, Mbt

_LETTERS = "dafFwWpschn"
_KIND_NAMES = {"d": "tag", "a": "ambitag", "w": "word", "h": "hyphen", "c": "capital", "n": "digit"}


class Feature(NamedTuple):
    """A property of the token at `offset` from the focus.

    `kind` is a pattern letter: d tag, a ambitag, w word, h hyphen, c capital, n digit,
    and p or s for the byte that lies `byte` places from the word's start or end.
    """

    kind: str
    offset: int = 0
    byte: int = 0

    def __str__(self) -> str:
        if self.kind in "ps":
            return f"byte {self.byte + 1} from the {'start' if self.kind == 'p' else 'end'}"
        name = _KIND_NAMES[self.kind]
        return f"{name} at {self.offset:+}" if self.offset else name


def parse_pattern(pattern: str) -> list[Feature]:
    """The features in MBT's order, which is fixed whatever the order of the letters."""
    if unknown := [letter for letter in pattern if letter not in _LETTERS]:
        raise DomainsimError(f"pattern {pattern!r}: {unknown[0]!r} is not one of the letters {_LETTERS}.")
    letters = pattern
    # W is the focus word itself. With no f or F before it, it marks the focus too.
    if "W" in pattern and not {"f", "F"} & set(pattern.partition("W")[0]):
        letters = pattern.replace("W", "FW", 1)
    if letters.count("f") + letters.count("F") != 1:
        raise DomainsimError(f"pattern {pattern!r}: needs exactly one focus, f or F.")
    left, _, right = letters.replace("F", "f").partition("f")
    if "d" in right:
        raise DomainsimError(f"pattern {pattern!r}: no tag is known right of the focus. Use a instead of d.")

    def window(kinds: str, focus: str) -> list[Feature]:
        before, after = ([letter for letter in side if letter in kinds] for side in (left, right))
        return [
            *(Feature(kind, offset) for offset, kind in enumerate(before, start=-len(before))),
            *map(Feature, focus),
            *(Feature(kind, offset) for offset, kind in enumerate(after, start=1)),
        ]

    features = [
        *(Feature("p", byte=byte) for byte in range(letters.count("p"))),
        *window("w", "w" if "W" in letters else ""),
        *window("da", "a" if "f" in letters else ""),
        *(Feature("s", byte=byte) for byte in reversed(range(letters.count("s")))),
        *(Feature(kind) for kind in "hcn" if kind in letters),
    ]
    if not features:
        raise DomainsimError(f"pattern {pattern!r}: gives no feature. Add a letter, as in dFa.")
    return features


def check_patterns(settings: Mbt) -> None:
    """Refuse a bad pattern, or an ignored feature that it does not have, before anything is trained."""
    for pattern, learner in (
        (settings.known_pattern, settings.known),
        (settings.unknown_pattern, settings.unknown),
    ):
        used_features(len(parse_pattern(pattern)), learner)


def used_features(n_features: int, settings: Knn) -> list[int]:
    """The places, from 0, of the features that are not ignored."""
    places = [place for place in range(n_features) if place + 1 not in settings.ignore]
    if not places or max(settings.ignore, default=0) > n_features:
        raise DomainsimError(
            f"cannot ignore features {settings.ignore} of {n_features}. Count from 1, and keep at least one."
        )
    return places
