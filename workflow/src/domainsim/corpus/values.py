"""Turn values from JSON or from a Python program into clean tokens, tags and names."""

import unicodedata
from collections.abc import Iterable, Mapping, Set
from numbers import Number
from typing import Any

from domainsim.errors import DomainsimError, counted


def is_missing(value: object) -> bool:
    """Whether it is None, NaN, or pandas' NA or NaT. Names tell those two, so pandas is not imported."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, Number) and value != value


def is_sequence(value: object) -> bool:
    """Whether it gives items in a fixed order, as a list or a generator does. A string does not count."""
    if isinstance(value, str | bytes | bytearray | Mapping | Set):
        return False
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def as_list(sequence: Any) -> list[Any]:
    """Its items, as Python's own numbers and strings if it is an array or a Series."""
    return sequence.tolist() if hasattr(sequence, "tolist") else list(sequence)


def clean_text(value: object) -> str:
    """A string or a number as text with composed accents and single spaces. Anything else gives ''."""
    if not isinstance(value, str) and (not isinstance(value, Number) or is_missing(value)):
        return ""
    # A string, unlike a decoded file, can hold NULs and lone surrogates.
    text = str(value).replace("\0", " ").encode(errors="replace").decode()
    return " ".join(unicodedata.normalize("NFC", text).split())


def clean_sentences(sentences: object, argument: str) -> list[list[str]]:
    """A list of tokens, or of tags, per sentence. Messages refer to the whole as `argument`."""
    if not is_sequence(sentences) or hasattr(sentences, "columns"):  # a DataFrame iterates over its headings
        raise DomainsimError(f"{argument}: is {describe(sentences)}. Give a list with a list per sentence.")
    return [
        _clean_sentence(sentence, f"{argument}[{index}]") for index, sentence in enumerate(as_list(sentences))
    ]


def _clean_sentence(sentence: object, place: str) -> list[str]:
    if isinstance(sentence, str):
        raise DomainsimError(f"{place}: is a string, not a list. Split it first, as with str.split.")
    if not is_sequence(sentence):
        raise DomainsimError(f"{place}: is {describe(sentence)}. Give a list of strings.")
    if not (values := as_list(sentence)):
        raise DomainsimError(f"{place}: is empty. Leave that sentence out.")
    return _clean_each(values, place)


def name_per_sentence(names: object, n_sentences: int, argument: str) -> list[str]:
    """The domain, or the document, of each sentence: from one name for all, or from a name for each."""
    if isinstance(names, str) and clean_text(names):
        return [clean_text(names)] * n_sentences
    if not is_sequence(names) or hasattr(names, "columns"):
        raise DomainsimError(f"{argument}: is {describe(names)}. Give one name, or a name per sentence.")
    values = as_list(names)
    if len(values) != n_sentences:
        raise DomainsimError(
            f"{argument}: has {counted(len(values), 'name')} for {counted(n_sentences, 'sentence')}. "
            "Give one name as a string, or a name per sentence."
        )
    return _clean_each(values, argument)


def _clean_each(values: list[Any], place: str) -> list[str]:
    texts = list(map(clean_text, values))
    if not all(texts):
        index = texts.index("")
        raise DomainsimError(
            f"{place}[{index}]: is {describe(values[index])}. Give a string with text in it."
        )
    return texts


def describe(value: object) -> str:
    """What a wrong value is, to follow 'is' in a message."""
    if is_missing(value):
        return f"missing ({value})"
    if isinstance(value, str) and not clean_text(value):
        return "empty"
    return f"of type {type(value).__name__}"
