"""A corpus as text."""

from collections.abc import Iterator

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.formats.mbt import DELIMITER


def mbt_text(corpus: Corpus) -> Iterator[str]:
    """Each sentence in MBT's columns."""
    for words, tags in corpus.sentences():
        lines = words if tags is None else map("\t".join, zip(words, tags, strict=True))
        yield "\n".join([*lines, DELIMITER, ""])
