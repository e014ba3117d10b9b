"""Read two public corpora as positive and negative texts. A text that is neither is left out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.values import clean_text
from domainsim.files import StrPath
from domainsim.io.formats.plain import split_text
from domainsim.io.options import Reading
from domainsim.io.sources import list_sources

#: A text's domain, its tokens, and a number whose sign is its sentiment.
Rated = tuple[str, list[str], float]


def _vader(file: str, line: str) -> Rated:
    """A line has an id, the mean of people's ratings from -4 to 4, and the text. Under 0.5 is neutral."""
    _, rating, text = line.split("\t", 2)
    words = [word for _, sentence in split_text(clean_text(text), False, Reading()) for word in sentence]
    return re.split("[A-Z_]", file)[0], words, float(rating) * (abs(float(rating)) >= 0.5)


def _dmaste(file: str, line: str) -> Rated:
    """A line has a review and its aspects. The review counts as what most of its aspects are."""
    text, aspects, _ = line.rsplit("####", 2)
    return file.partition("/")[0], text.split(), aspects.count("'POS'") - aspects.count("'NEG'")


#: By the manifest's `format`.
SENTIMENT_FORMATS: dict[str, Callable[[str, str], Rated]] = {"vader": _vader, "dmaste": _dmaste}


def read_sentiment(path: StrPath, format_name: str) -> Corpus:
    """Read a fetched archive. Its digest has been checked, so its lines are known to be well-formed."""

    def texts() -> Iterator[Rated]:
        for source in list_sources(path):
            for line in filter(str.strip, source.read().decode().split("\n")):
                yield SENTIMENT_FORMATS[format_name](source.name, line.strip())

    domains, sentences, signs = zip(*(text for text in texts() if text[1] and text[2]), strict=True)
    labels = [
        ["positive" if sign > 0 else "negative"] * len(words)
        for words, sign in zip(sentences, signs, strict=True)
    ]
    corpus = Corpus.from_sentences(sentences, labels, domains)
    return replace(corpus, labels_texts=True, tag_column="sentiment")
