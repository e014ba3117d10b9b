"""Tags such as B-PER and I-PER, and the spans of tokens that they mark."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints

OUTSIDE = "O"
#: The prefixes of BIO, BIOES and BILOU
_TAG = re.compile(r"([BIESLU][-_])(.+)")


class Spans(NamedTuple):
    """Per span: its first token, the token after its last, and its place in `Scheme.types`."""

    starts: Ints
    ends: Ints
    types: Ints


def split_tag(tag: str) -> tuple[str, str]:
    """('B-', 'PER'), or ('', 'PER') for a tag without a prefix."""
    match = _TAG.fullmatch(tag)
    return (match[1], match[2]) if match else ("", tag)


def marks_spans(classes: Sequence[str]) -> bool:
    return all(name == OUTSIDE or split_tag(name)[0] for name in _with_types(classes))


def _with_types(classes: Sequence[str]) -> Sequence[str]:
    """The tags B, I and O mark spans of one type."""
    if set("BIO") <= set(classes) <= set("BIOESLU"):
        return [name if name == OUTSIDE else f"{name}-span" for name in classes]
    return classes


class Scheme:
    """Reads spans as conlleval and seqeval do: an I- tag that continues nothing starts a span."""

    def __init__(self, classes: Sequence[str]) -> None:
        prefixes, names = zip(*map(split_tag, _with_types(classes)), strict=True)
        self.types = tuple(
            dict.fromkeys(name for name, tag in zip(names, classes, strict=True) if tag != OUTSIDE)
        )
        #: Per class, its place in `types`, or -1 for the tag O.
        self.type_of = np.array(
            [
                -1 if tag == OUTSIDE else self.types.index(name)
                for name, tag in zip(names, classes, strict=True)
            ]
        )
        self._opens = np.array([prefix.startswith(("B", "S", "U")) for prefix in prefixes])
        self._closes = np.array([prefix.startswith(("E", "L", "S", "U")) for prefix in prefixes])
        #: Class × type: whether a span of that type normally starts with that tag.
        self.first_tags = self.type_of[:, None] == np.arange(len(self.types))
        has_opening_tag = self.first_tags[self._opens].any(axis=0)
        self.first_tags &= self._opens[:, None] | ~has_opening_tag

    def spans(self, tags: Ints, offsets: Ints) -> Spans:
        """`offsets` says where the sentences start, and where the last one ends."""
        types = self.type_of[tags]
        is_boundary = np.ones(len(tags) + 1, bool)
        is_boundary[1:-1] = self._closes[tags[:-1]] | self._opens[tags[1:]] | (types[:-1] != types[1:])
        is_boundary[offsets] = True
        boundaries = np.flatnonzero(is_boundary)
        starts, ends = boundaries[:-1], boundaries[1:]
        is_span = types[starts] >= 0
        return Spans(starts[is_span], ends[is_span], types[starts[is_span]])
