"""Cut an English sentence into the Penn Treebank's tokens, exactly as NLTK's word tokenizer does.

The rules put spaces around tokens, one rule after the other. Only the rule for the final full stop looks past
a space. So a sentence is first cut at its spaces, and the rules run once for each different piece, not once
for each sentence. The tests hold this module to NLTK's answers.
"""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

import regex  # type: ignore[import-untyped]

#: How many different pieces are remembered. A million words of English have about 80,000.
_REMEMBERED = 2**17
#: What may follow a sentence's final full stop.
_CLOSERS = "])}>\"'»”’ "
_OPENING_QUOTE = "``"
_CLOSING_QUOTE = "''"


class _Rule(NamedTuple):
    #: A text that has none of these characters need not be searched.
    marks: frozenset[str]
    apply: Callable[[str], str]


def _rule(marks: str, pattern: str, replacement: str = r" \g<0> ") -> _Rule:
    return _Rule(frozenset(marks), partial(regex.compile(pattern).sub, replacement))


def _set_apart(marks: str) -> _Rule:
    spaced = str.maketrans({mark: f" {mark} " for mark in marks})
    return _Rule(frozenset(marks), lambda text: text.translate(spaced))


_OPENING_QUOTES = (
    _rule("«“‘„`", "[«“‘„]|`+"),
    _rule('"', '^"', _OPENING_QUOTE),
    _rule('"`', _OPENING_QUOTE),
    _rule("\"'", """(?<=[ ([{<])("|'')""", f" {_OPENING_QUOTE} "),
    # An apostrophe that starts a word is a quotation mark, unless the word is a clitic.
    _rule("'", r"(?i)(?<!\w)'(?!(re|ve|ll|[mtsdn])\b)(?=\w)", "' "),
)
_FINAL_STOP = _rule(".", rf"(?<=[^.])\.([{regex.escape(_CLOSERS)}]*+)\s*$", r" . \1 ")
_PUNCTUATION = (
    _rule(":,", r"([:,])(\D)", r" \1 \2"),  # but not in 3,000 or 12:30
    _rule(":,", "[:,]$"),
    _rule(".", r"\.{2,}"),
    _set_apart(";@#$%&‒–—―?!"),
    _rule("'", "([^'])' ", r"\1 ' "),
    _set_apart("*[](){}<>»”’"),
    _rule("-", "--"),
)
_CLOSING_QUOTES_AND_CLITICS = (
    _rule("\"'", "''|\"", f" {_CLOSING_QUOTE} "),
    _rule("'", r"\s+", " "),
    _rule("'", "([^' ])('[sSmMdD]?) ", r"\1 \2 "),
    _rule("'", "([^' ])('ll|'LL|'re|'RE|'ve|'VE|n't|N'T) ", r"\1 \2 "),
)
_ALL_MARKS = frozenset(mark for rule in (*_OPENING_QUOTES, *_PUNCTUATION) for mark in rule.marks)
# Words that are two tokens. These use `re`, whose idea of a word's edge differs a little from `regex`'s.
_CONTRACTIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(can)(not)\b", r"\b(d)('ye)\b", r"\b(gim)(me)\b", r"\b(gon)(na)\b", r"\b(got)(ta)\b",
        r"\b(lem)(me)\b", r"\b(more)('n)\b", r"\b(wan)(na)(?=\s)", r" ('t)(is)\b", r" ('t)(was)\b",
    )
]  # fmt: skip
_MAY_BE_CONTRACTED = re.compile(r"nn[oa]|mme|tta|'[ynt]", re.IGNORECASE)
_CURLY_APOSTROPHE = re.compile(r"(?<=\w)’(?=\w)")


def split_words(sentence: str) -> list[str]:
    """The tokens. Unlike NLTK, this finds clitics after a curly apostrophe, and leaves `"` as it is.

    >>> split_words('"We can’t pay $3.50, Dr. Fog."')
    ['"', 'We', 'ca', "n't", 'pay', '$', '3.50', ',', 'Dr.', 'Fog', '.', '"']
    """
    last_space = sentence.rfind(" ", 0, len(sentence.rstrip().rstrip(_CLOSERS)))
    if last_space < 0:
        words = list(_apply_rules(sentence, is_last=True))
    else:
        first, *inner = sentence[:last_space].split(" ")
        words = [
            *_first_piece(first),
            *chain.from_iterable(map(_inner_piece, inner)),
            *_last_piece(sentence[last_space:]),
        ]
    if '"' in sentence or _CLOSING_QUOTE in sentence:
        respelt = [quote for quote in (_OPENING_QUOTE, _CLOSING_QUOTE) if quote not in sentence]
        return ['"' if word in respelt else word for word in words]
    return words


def _first_piece(piece: str) -> tuple[str, ...]:
    """Only a straight quotation mark is read differently when no space comes before it."""
    return _apply_rules(f"{piece} ") if piece.startswith(('"', "'")) else _inner_piece(piece)


@lru_cache(_REMEMBERED)
def _inner_piece(piece: str) -> tuple[str, ...]:
    if _is_one_token(piece):
        return (piece,)
    if piece.endswith(",") and _is_one_token(piece[:-1]):
        return (piece[:-1], ",")
    return _apply_rules(f" {piece} ")


@lru_cache(_REMEMBERED // 4)
def _last_piece(piece: str) -> tuple[str, ...]:
    """The piece starts with the space before it."""
    if piece.endswith(".") and _is_one_token(piece[1:-1]):
        return (piece[1:-1], ".")
    return _apply_rules(piece, is_last=True)


def _is_one_token(piece: str) -> bool:
    """A quick test that most words pass, and that spares them the rules."""
    return piece.isalnum() and not _MAY_BE_CONTRACTED.search(piece)


def _apply_rules(text: str, is_last: bool = False) -> tuple[str, ...]:
    """`is_last` says that the text ends its sentence."""
    if "’" in text:
        text = _CURLY_APOSTROPHE.sub("'", text)
    before_padding, after_padding = _rules_for(_ALL_MARKS.intersection(text), is_last)
    for rule in before_padding:
        text = rule.apply(text)
    text = f" {text} "
    for rule in after_padding:
        text = rule.apply(text)
    if _MAY_BE_CONTRACTED.search(text):
        for contraction in _CONTRACTIONS:
            text = contraction.sub(r" \1 \2 ", text)
    return tuple(text.split())


@lru_cache(1024)
def _rules_for(marks: frozenset[str], is_last: bool) -> tuple[list[_Rule], list[_Rule]]:
    """The rules that can change a text with these marks: those for punctuation, and those for word ends."""
    punctuation = (*_OPENING_QUOTES, *([_FINAL_STOP] if is_last else []), *_PUNCTUATION)
    return (
        [rule for rule in punctuation if rule.marks & marks],
        [rule for rule in _CLOSING_QUOTES_AND_CLITICS if rule.marks & marks],
    )
