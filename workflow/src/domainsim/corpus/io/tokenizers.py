"""Cut text into sentences and tokens. Each tokenizer gives every sentence with its tokens."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import regex  # type: ignore[import-untyped]

Sentences = Iterator[tuple[str, list[str]]]

_ABBREVIATIONS = "mr mrs ms dr prof st jr sr vs etc e.g i.e cf fig no inc ltd co u.s u.k a.m p.m"
_SENTENCE_BREAK = regex.compile(
    r"""(?<=[。！？][\p{Pe}\p{Pf}]*) (?![\p{STerm}\p{Pe}\p{Pf}])  # after these marks, no space is written
      | (?<=\p{STerm}[\p{Pe}\p{Pf}"'“]*) \s++ (?![\p{Ll}\p{STerm}])
      | \n
    """,
    regex.VERBOSE,
)
_WORD_BREAK = regex.compile(r"\b", regex.WORD | regex.VERSION1)
_CHARACTER = regex.compile(r"(?!\s)\X")


def english(text: str) -> Sentences:
    """The Penn Treebank's rules."""
    splitter, tokeniser = _nltk_tokenisers()
    for sentence in splitter.tokenize(text):
        # The rules know clitics only by the straight apostrophe, and respell the straight double quote.
        words = tokeniser.tokenize(re.sub(r"(?<=\w)’(?=\w)", "'", sentence))
        yield sentence, [('"' if word in ("``", "''") and word not in sentence else word) for word in words]


def whitespace(text: str) -> Sentences:
    """A line is a sentence, and its tokens are set apart already."""
    return ((line, line.split()) for line in text.split("\n"))


def unicode(text: str) -> Sentences:
    """Unicode's default word boundaries (UAX 29), which suit any language that writes spaces."""
    for sentence in _SENTENCE_BREAK.split(text):
        yield sentence, [word for chunk in sentence.split() for word in _WORD_BREAK.split(chunk) if word]


def characters(text: str) -> Sentences:
    """Each character, with its accents and vowel signs, is a token."""
    return ((sentence, _CHARACTER.findall(sentence)) for sentence in _SENTENCE_BREAK.split(text))


TOKENIZERS: dict[str, Callable[[str], Sentences]] = {
    "english": english,
    "whitespace": whitespace,
    "unicode": unicode,
    "characters": characters,
}


@cache
def _nltk_tokenisers() -> tuple[Any, Any]:
    from nltk.tokenize import NLTKWordTokenizer
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    return PunktSentenceTokenizer(parameters), NLTKWordTokenizer()
