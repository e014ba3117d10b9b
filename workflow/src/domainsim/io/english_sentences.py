"""Cut English text into sentences, exactly as NLTK's Punkt does with our abbreviations and no training.

Importing NLTK takes longer than reading five megabytes does here. The tests hold this module to its answers.
"""

from collections.abc import Iterator
from itertools import pairwise

import regex  # type: ignore[import-untyped]

#: In lower case, and without their last full stop.
ABBREVIATIONS = frozenset({
    "mr", "mrs", "ms", "dr", "prof", "st", "jr", "sr", "vs", "etc", "e.g", "i.e", "cf", "fig", "no", "inc",
    "ltd", "co", "u.s", "u.k", "a.m", "p.m",
})  # fmt: skip
_FINAL_MARKS = (".", "?", "!")
_PUNCTUATION = (*_FINAL_MARKS, ",", ":", ";")

_NEVER_IN_WORD = r"""[][(){}"'‘’“”«»;:*@?!]"""
_DASH_OR_ELLIPSIS = r"-{2,}|\.{2,}|(?:\.\s){2,}\."
_WORD_END = rf"\s|$|{_NEVER_IN_WORD}|{_DASH_OR_ELLIPSIS}"
# A word keeps its full stop here, and any comma that is not at its end.
_TOKEN = regex.compile(rf"""{_DASH_OR_ELLIPSIS}|[^][(){{}}"`:;&#*@,\s-]\S*?(?=,?(?:{_WORD_END}))|\S""")
# A mark that may end a sentence, with the punctuation or the word that follows it
_CANDIDATE = regex.compile(rf"[.?!](?=(?P<after>{_NEVER_IN_WORD}|\s+(?P<next_word>\S+)))")
_LAST_SPACE = regex.compile(r"[ \t\n\r\v\f]", regex.REVERSE)
_INITIAL = regex.compile(r"[^\W\d]\.")
_NUMBER = regex.compile(r"-?[.,]?\d[\d,.-]*")
# Closing quotes and brackets, which belong to the sentence before them
_CLOSERS = regex.compile(r"""[]"')}‘’“”«»]+(?:\s+|(?=--)|$)""")


def split_sentences(text: str) -> Iterator[str]:
    """The sentences, each as the text has it.

    >>> list(split_sentences('Dr. Fog said "Wait." We did.'))
    ['Dr. Fog said "Wait."', 'We did.']
    """
    spans = _spans(text)
    start, end = next(spans)
    for next_start, next_end in spans:
        if closers := _CLOSERS.match(text[next_start:next_end]):
            end = next_start + len(closers[0].rstrip())
            next_start += closers.end()
        if start < end:
            yield text[start:end]
        start, end = next_start, next_end
    if start < end:
        yield text[start:end]


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts, and where its final mark ends."""
    start = 0
    for word, mark in _candidates(text):
        if _ends_sentence(word, mark[0], mark["after"]):
            yield start, mark.end()
            start = mark.start("next_word") if mark["next_word"] else mark.end()
    yield start, len(text.rstrip())


def _candidates(text: str) -> Iterator[tuple[str, regex.Match]]:
    """Each mark that may end a sentence, with the word before it. In `what?!` only the last mark may."""
    word_start = word_end = 0
    previous = None
    for mark in _CANDIDATE.finditer(text):
        space = _LAST_SPACE.search(text, word_end + 1, mark.start()) if mark.start() > word_end else None
        if previous and (space or word_start == word_end):
            yield text[word_start:word_end], previous
        if space:
            word_start = space.end()
        word_end = mark.start()
        previous = mark
    if previous:
        yield text[word_start:word_end], previous


def _ends_sentence(word: str, mark: str, after: str) -> bool:
    if len(word) > 1 and word.isalpha() and word.lower() not in ABBREVIATIONS and not after.isspace():
        return True  # the usual case, which needs no tokens
    lines = f"{word}{mark}{after}".split("\n")
    tokens = [token for line in lines if line.strip() for token in _TOKEN.findall(line)]
    return any(_is_final(token, following) for token, following in pairwise(tokens))


def _is_final(token: str, following: str) -> bool:
    """Whether a sentence ends between these two tokens."""
    if token in _FINAL_MARKS:
        return True
    if not token.endswith(".") or token.endswith(".."):
        return False
    if token[:-1].lower().rpartition("-")[2] in ABBREVIATIONS:
        return False
    goes_on = following in _PUNCTUATION or following[0].islower()
    if _INITIAL.fullmatch(token):
        return not goes_on and not following[0].isupper()
    return not (goes_on and _NUMBER.fullmatch(token))
