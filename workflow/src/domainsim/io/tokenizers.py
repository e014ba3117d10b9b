"""Cut text into sentences and tokens. Each tokenizer gives every sentence with its tokens."""

from collections.abc import Callable, Iterator

import regex  # type: ignore[import-untyped]

from domainsim.io.english_sentences import split_sentences
from domainsim.io.english_words import split_words

Sentences = Iterator[tuple[str, list[str]]]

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
    return ((sentence, split_words(sentence)) for sentence in split_sentences(text))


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
