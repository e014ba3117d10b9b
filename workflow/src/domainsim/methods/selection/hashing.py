"""Cut UTF-8 text into tokens and hash them, in compiled code.

A token is a run of letters and digits, or any other character that is not white space. In scripts that are
written without spaces, each character is a token. A character is hashed as its canonical decomposition, so
composed and decomposed accents give the same token.
"""

from functools import cache
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import regex  # type: ignore[import-untyped]

from domainsim.arrays import Ints
from domainsim.kernels.compiled import kernel

#: What a character does. A mark, such as an accent, joins the token before it. A stop also ends a sentence.
SPACE, LETTER, MARK, SINGLE, STOP = range(5)
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_KINDS = {
    SPACE: r"[\s\p{Cc}\ufeff]",
    LETTER: rf"(?!{_UNSPACED})[\p{{L}}\p{{N}}]",
    MARK: r"[\p{M}\u200c\u200d\xad]",
    STOP: r"\p{STerm}",
}
#: The tables end here. Later characters, which are mostly emoji and rare ideographs, are tokens of their own.
_N_CHARACTERS = 0x10000
#: A token's hash is the polynomial of its code points at this arbitrary odd number, modulo 2^64.
BASE = 0x2545F4914F6CDD1D


class Tokens(NamedTuple):
    hashes: Ints
    #: For each token, the kind of its first character.
    kinds: Ints
    #: Text i has the tokens from `offsets[i]` up to `offsets[i + 1]`.
    offsets: Ints


def tokenise(texts: Any, lowercase: bool) -> Tokens:
    """Return the tokens of an Arrow array of large strings, which has no nulls."""
    return Tokens(*_tokenise(*_bytes_and_bounds(texts), *_character_tables(lowercase)))


def quick_hashes(texts: Any) -> Ints:
    """Return a number below 2^16 for each text, from its length and a few of its bytes alone."""
    content, bounds = _bytes_and_bounds(texts)
    lengths = np.diff(bounds)
    hashes = lengths * BASE
    for fifth in range(5 if len(content) else 0):
        places = np.minimum(bounds[:-1] + lengths * fifth // 5, len(content) - 1)
        hashes = (hashes + content[places] * (lengths > 0)) * BASE
    return hashes >> 48 & 0xFFFF


def _bytes_and_bounds(texts: Any) -> tuple[Ints, Ints]:
    _, offsets, content = texts.buffers()
    # Arrow's buffers differ in whether they may be written to, and each kind would be compiled anew.
    codes = np.frombuffer(memoryview(content or b"").toreadonly(), np.uint8)
    return codes, np.frombuffer(offsets, np.int64)[texts.offset : texts.offset + len(texts) + 1].copy()


def spellings(text: str) -> list[str]:
    """Return the words among a text's tokens. This is far slower than `tokenise`."""
    letter, mark = _KINDS[LETTER], _KINDS[MARK]
    return regex.findall(rf"{letter}(?:{letter}|{mark})*|{_UNSPACED}{mark}*", text)


@cache
def _character_tables(lowercase: bool) -> tuple[Ints, Ints]:
    """Return each character's kind, and the factor and the term with which it extends a hash."""
    characters = "".join(map(chr, range(_N_CHARACTERS)))
    kinds = np.full(_N_CHARACTERS, SINGLE, np.uint8)
    for kind, pattern in _KINDS.items():
        for run in regex.finditer(f"(?:{pattern})+", characters):
            kinds[run.start() : run.end()] = kind
    steps = np.stack([np.full(_N_CHARACTERS, BASE, np.uint64), np.arange(_N_CHARACTERS, dtype=np.uint64)], 1)
    for code, character in enumerate(characters):
        parts = normalize("NFD", character)
        if lowercase:  # without the dot above, the lower case of the Turkish İ is i
            parts = parts.casefold().replace("\u0307", "")
        if parts != character:
            term = 0
            for part in parts:
                term = (term * BASE + ord(part)) % 2**64
            steps[code] = np.array([pow(BASE, len(parts), 2**64), term], np.uint64)
    steps[kinds == SPACE] = 1, 0
    return kinds, steps.view(np.int64)


@kernel
def _tokenise(content: Ints, bounds: Ints, kind_of: Ints, steps: Ints) -> tuple[Ints, Ints, Ints]:
    """Whether a token starts is arithmetic here, since a processor cannot predict it as a branch.

    Each character rewrites the hash of the latest token. Place 0 takes what comes before any token.
    """
    room = bounds[-1] - bounds[0] + 2
    hashes, kinds = np.empty(room, np.int64), np.empty(room, np.uint8)
    offsets = np.zeros(len(bounds), np.int64)
    one = np.uint64(1)  # unsigned places spare the check for a negative index
    n_tokens = np.uint64(0)
    value = 0
    kind: Any
    for text in range(len(bounds) - 1):
        at, end = np.uint64(bounds[text]), np.uint64(bounds[text + 1])
        previous: Any = SPACE
        while at < end:
            code = np.int64(content[at])
            at += one
            if code < 0x80:
                kind = np.int64(kind_of[np.uint64(code)])
                factor, term = steps[np.uint64(code), 0], steps[np.uint64(code), 1]
            else:
                n_more: Any = 1 + (code >= 0xE0) + (code >= 0xF0)
                code &= 0x3F >> n_more
                for _ in range(min(n_more, np.int64(end - at))):
                    code = code << 6 | content[at] & 0x3F
                    at += one
                kind, factor, term = SINGLE, BASE, code
                if code < _N_CHARACTERS:
                    kind, factor, term = np.int64(kind_of[code]), steps[code, 0], steps[code, 1]
                if kind == MARK:
                    kind = SINGLE if previous == SPACE else previous
                    if previous != SPACE:
                        value = value * factor + term
                        hashes[n_tokens] = value
                        continue
            starts = np.int64((kind != SPACE) & ((kind != LETTER) | (previous != LETTER)))
            kinds[n_tokens + one] = kind  # which stays only if a token starts here
            n_tokens += np.uint64(starts)
            value = (value & (starts - 1)) * factor + term
            hashes[n_tokens] = value
            previous = kind
        offsets[text + 1] = n_tokens
    return hashes[1 : offsets[-1] + 1], kinds[1 : offsets[-1] + 1], offsets
