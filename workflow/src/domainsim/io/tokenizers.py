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

#: Scripts that put no spaces between words: Chinese, Japanese, Thai, Lao, Burmese and Khmer.
UNSPACED = r"\u3040-\u30ff\u3400-\u9fff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
# Punctuation outside ASCII that the English rules do not know
_OTHER_MARK = r"(?![\x00-\x7f‘’“”„«»‒–—―])\p{P}"
# Marks that may stand inside a word: hyphens, the dot in col·legi, and those of Hebrew, Armenian and Arabic
_INNER_MARKS = "‐‑·־׳״՚՛՜՞٫٬"
_OWN_TOKEN = regex.compile(rf"(?=[{UNSPACED}])\X|(?!(?<=\w)[{_INNER_MARKS}]\w){_OTHER_MARK}")
_OTHER_SENTENCE_BREAK = regex.compile(
    r"""(?<=(?![.!?])\p{STerm}[\p{Pe}\p{Pf}]*) (?![\p{STerm}\p{Pe}\p{Pf}]|["'](?!\S))""", regex.VERBOSE
)


def standard(text: str) -> Sentences:
    """The Penn Treebank's rules, and the punctuation of other scripts. Unspaced scripts go by character."""
    if text.isascii() or not _OWN_TOKEN.search(text):
        return english(text)
    return (
        (sentence, split_words(_OWN_TOKEN.sub(r" \g<0> ", sentence).strip()))
        for part in _OTHER_SENTENCE_BREAK.split(text)
        for sentence in split_sentences(part.strip())
    )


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
    "standard": standard,
    "english": english,
    "whitespace": whitespace,
    "unicode": unicode,
    "characters": characters,
}
