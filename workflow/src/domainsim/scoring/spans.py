"""Tags such as B-PER and I-PER, and the spans of tokens that they mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from domainsim.arrays import Flags, Ints

OUTSIDE = "O"
KNOWN_SCHEMES = "IO, IOB1, IOB2, IOE, BIOES, BILOU and BMES"
#: A scheme's letters are among one of these sets. IO, IOB and IOE use a part of the first.
_LETTERS = ("BIES", "BILU", "BMES")
_OPENING, _CLOSING = set("BSU"), set("ELSU")
#: The letter stands before the type, after it, or alone.
_FORMS = [
    re.compile(form.replace("#", "(?P<letter>[BIESLUM])"), re.IGNORECASE)
    for form in ("#[-_](?P<type>.+)", "(?P<type>.+)[-_]#", "#(?P<type>)")
]
#: What may be a token's place in a span, in a scheme that is known here or not.
_PLACE = r"([^\W_]|begin\w*?|start|first|inside|middle|end|last|single)"
_HAS_PLACE = re.compile(rf"{_PLACE}[\W_].+|.+[\W_]{_PLACE}", re.IGNORECASE)


class Spans(NamedTuple):
    """Per span: its first token, the token after its last, and its place in `Scheme.types`."""

    starts: Ints
    ends: Ints
    types: Ints


class Tag(NamedTuple):
    #: Its place in `Scheme.types`, or -1 for O; and whether a span always starts there, or always ends.
    type: int
    opens: bool = False
    closes: bool = False


def is_outside(tag: str) -> bool:
    return tag.upper() == OUTSIDE


def type_in(tag: str) -> str:
    """Return PER for B-PER or PER-B. A name without such a letter is returned whole."""
    return next((match["type"] for form in _FORMS[:2] if (match := form.fullmatch(tag))), tag)


def resembles_spans(classes: Sequence[str]) -> bool:
    """Whether the classes seem meant to mark spans, even if they follow no known scheme."""
    places = {(match[1] or match[2]).upper() for name in classes if (match := _HAS_PLACE.fullmatch(name))}
    return bool(places) and (any(map(is_outside, classes)) or ("B" in places and bool(places & set("IME"))))


@dataclass(frozen=True)
class Scheme:
    """Reads spans as conlleval and seqeval do: a tag that continues nothing starts a span.

    Every letter means the same in all schemes. So gold tags may follow another scheme than the model's.
    """

    classes: tuple[str, ...]
    types: tuple[str, ...]
    #: Where the classes have their letter, or None if they are bare types, such as O, PER and LOC.
    form: re.Pattern[str] | None

    @classmethod
    def of(cls, classes: Sequence[str]) -> Self | None:
        """Return the scheme of a model's classes, or None if they follow no known one."""
        inside = [name for name in classes if not is_outside(name)]
        has_outside = len(inside) < len(classes)
        for form in _FORMS:
            matches = [match for name in inside if (match := form.fullmatch(name))]
            letters = {match["letter"].upper() for match in matches}
            if len(matches) == len(inside) and (has_outside or len(letters) > 1):
                types = tuple(dict.fromkeys(match["type"] or "span" for match in matches))
                return cls(tuple(classes), types, form) if any(map(letters.issubset, _LETTERS)) else None
        has_letters = resembles_spans(classes) or {"B", "I"} <= set(inside)
        return cls(tuple(classes), tuple(inside), None) if has_outside and not has_letters else None

    def read(self, name: str) -> Tag | None:
        """Return what a tag of any known scheme means, or None if it has none of the model's types."""
        if is_outside(name):
            return Tag(-1) if any(map(is_outside, self.classes)) else None
        matches = (form.fullmatch(name) for form in filter(None, (self.form, *_FORMS)))
        readings = [(match["letter"].upper(), match["type"] or "span") for match in matches if match]
        for letter, found in [*readings, ("I", name)]:
            same = [one for one in self.types if one.casefold() == found.casefold()]
            if same:
                place = self.types.index(found if found in same else same[0])
                return Tag(place, letter in _OPENING, letter in _CLOSING)
        return None

    def table(self, names: Sequence[str]) -> tuple[Ints, Flags, Flags]:
        """Return the fields of `Tag` as arrays, with an item for each name."""
        types, opens, closes = np.array([self.read(name) for name in names]).T
        return types, opens > 0, closes > 0

    def nearest_class(self, name: str) -> int:
        """Return the place of the class that comes nearest to a tag of another scheme."""
        differs = np.array(self.table(self.classes)) != np.array(self.table([name]))
        return int(np.argmin([4, 2, 1] @ differs))

    def spans(self, names: Sequence[str], tags: Ints, offsets: Ints) -> Spans:
        """Find the spans in `tags`, which are places in `names`. Sentences start and end at `offsets`."""
        types, opens, closes = self.table(names)
        types, opens, closes = types[tags], opens[tags], closes[tags]
        is_boundary = np.ones(len(tags) + 1, bool)
        is_boundary[1:-1] = closes[:-1] | opens[1:] | (types[:-1] != types[1:])
        is_boundary[offsets] = True
        boundaries = np.flatnonzero(is_boundary)
        starts, ends = boundaries[:-1], boundaries[1:]
        is_span = types[starts] >= 0
        return Spans(starts[is_span], ends[is_span], types[starts[is_span]])

    def first_tags(self, used: Ints) -> Flags:
        """Return class × type: whether the model starts spans of that type with that class.

        `used` has the class at the start of each of its spans. A model that learned IOB1 has B- tags too,
        but starts nearly all its spans with I-.
        """
        types, opens, _ = self.table(self.classes)
        of_type = types[:, None] == np.arange(len(self.types))
        if 2 * opens[used].sum() < len(used):
            return of_type
        return of_type & (opens[:, None] | ~of_type[opens].any(axis=0))
