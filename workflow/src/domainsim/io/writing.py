"""A corpus as text."""

import logging
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError, unknown_name
from domainsim.io.formats.mbt import DELIMITER
from domainsim.io.formats.registry import detect_format
from domainsim.io.output import format_of, write_text
from domainsim.io.text import TextFile
from domainsim.io.verbatim import Verbatim

logger = logging.getLogger(__name__)


def mbt_text(corpus: Corpus) -> Iterator[str]:
    """Each sentence in MBT's columns."""
    for words, tags in corpus.sentences():
        lines = words if tags is None else map("\t".join, zip(words, tags, strict=True))
        yield "\n".join([*lines, DELIMITER, ""])


def conllu_text(corpus: Corpus) -> Iterator[str]:
    """The tag goes in both UPOS and XPOS. A sentence's id starts with its domain."""
    previous_document = None
    for index, (words, tags) in enumerate(corpus.sentences()):
        document = corpus.document_ids[index]
        name, domain = (" ".join(text.split()) for text in corpus.documents[document])
        lines = [f"# newdoc id = {name}"] if document != previous_document else []
        lines.append(f"# sent_id = {domain}-{index + 1}")
        for number, (word, tag) in enumerate(zip(words, tags or ["_"] * len(words), strict=True), start=1):
            lines.append(f"{number}\t{word}\t_\t{tag}\t{tag}\t_\t_\t_\t_\t_")
        previous_document = document
        yield "\n".join([*lines, "\n"])


def plain_text(corpus: Corpus) -> Iterator[str]:
    return (" ".join(words) + "\n" for words, _ in corpus.sentences())


class Writer(NamedTuple):
    write: Callable[[Corpus], Iterator[str]]
    suffix: str
    #: The format that reads it back.
    reader: str


WRITERS = {
    "mbt": Writer(mbt_text, ".mbt", "mbt"),
    "conllu": Writer(conllu_text, ".conllu", "conllu"),
    "text": Writer(plain_text, ".txt", "tokenised"),
}


class Output:
    """Writes any sentences of one corpus: in the format `to`, or else as they were read."""

    def __init__(self, corpus: Corpus, verbatim: Verbatim | None = None, to: str | None = None) -> None:
        self._corpus = corpus
        verbatim = verbatim if verbatim and verbatim.frame else None
        self._verbatim = None if to else verbatim
        if not to and not verbatim:
            logger.warning("%s is not in one text format, so the output is CoNLL-U.", corpus.name)
        to = to or "conllu"
        if to not in WRITERS:
            raise DomainsimError(unknown_name("output format", to, WRITERS))
        self._writer = WRITERS[to]
        self.suffix = self._verbatim.frame.suffix if self._verbatim else self._writer.suffix
        if not self._verbatim:
            _check_reads_back(corpus, to)

    def write(self, path: Path | None, sentences: Ints | None = None, careful: bool = False) -> None:
        format = format_of(Path(f"a{self.suffix}"))
        write_text(path, self.text(sentences), format, careful=careful)

    def text(self, sentences: Ints | None = None) -> Iterator[str]:
        if sentences is None:
            sentences = np.arange(self._corpus.n_sentences)
        if self._verbatim:
            return _verbatim_text(self._verbatim, sentences)
        return self._writer.write(self._corpus.take(sentences))


def _verbatim_text(verbatim: Verbatim, sentences: Ints) -> Iterator[str]:
    yield verbatim.frame.header
    # If all sentences are from the first document, the file had no marker, and none is written.
    previous_document = None if any(verbatim.document_ids) else 0
    end_marker = ""
    for number in sentences.tolist():
        sentence = verbatim.sentences[number]
        if sentence.startswith("# global.columns"):  # CoNLL-U Plus wants it on the first line
            declaration, _, sentence = sentence.partition("\n")
            yield declaration + "\n"
        document = verbatim.document_ids[number]
        if document != previous_document:
            yield end_marker + verbatim.markers[document]
            end_marker = verbatim.end_markers[document]
        previous_document = document
        yield sentence
    yield end_marker + verbatim.frame.footer


def _check_reads_back(corpus: Corpus, to: str) -> None:
    """Refuse a token that would not be read back as it is."""
    words = corpus.vocabulary.decode(np.unique(corpus.words))
    spaced = next((word for word in words if len(word.split()) > 1), None)
    if to == "text" or (to == "mbt" and corpus.tags is None):
        if spaced:
            remedy = "Write CoNLL-U, or use --spaces _ to replace them."
            raise DomainsimError(
                f"{corpus.name}: the token {spaced!r} holds a space, which {to} cannot. {remedy}"
            )
        if DELIMITER in words:
            raise DomainsimError(
                f"{corpus.name}: the token {DELIMITER!r} would end a sentence. Write CoNLL-U."
            )
    elif to == "mbt" and spaced:
        logger.warning(
            "The token %r holds a space. We read that back; for MBT itself use --spaces _.", spaced
        )
    writer = WRITERS[to]
    first_sentences = "".join(islice(writer.write(corpus), 1000))
    detected = detect_format(TextFile("", first_sentences))
    if detected != writer.reader:
        logger.warning("The output looks like %s. Read it with --format %s.", detected, writer.reader)
