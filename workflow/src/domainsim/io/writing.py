"""Write a corpus, or some of its rows or sentences: as they were read, or in another format."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import DomainsimError, input_error, unknown_name
from domainsim.io.formats.mbt import DELIMITER
from domainsim.io.formats.registry import detect_format
from domainsim.io.output import format_of, write_text
from domainsim.io.row_output import ROW_FORMATS, copy_rows, stored_format, write_rows
from domainsim.io.rows.opening import open_rows
from domainsim.io.sources import Source
from domainsim.io.text import TextFile
from domainsim.io.units import Units
from domainsim.io.verbatim import Frame, Verbatim

logger = logging.getLogger(__name__)


def mbt_text(corpus: Corpus) -> Iterator[str]:
    """Yield each sentence in MBT's columns."""
    for words, tags in corpus.sentences():
        lines = words if tags is None else map("\t".join, zip(words, tags, strict=True))
        yield "\n".join([*lines, DELIMITER, ""])


def conllu_text(corpus: Corpus) -> Iterator[str]:
    """Yield each sentence as CoNLL-U, with the tag in both UPOS and XPOS. Its id starts with its domain."""
    previous_document = None
    for index, (words, tags) in enumerate(corpus.sentences()):
        document = corpus.document_ids[index]
        name, domain = (" ".join(text.split()) for text in corpus.documents[document])
        lines = [f"# newdoc id = {name}"] if document != previous_document else []
        if lines and len(corpus.domains) > 1:
            lines.append(f"# domain = {domain}")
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
    """Writes any rows or sentences of one corpus.

    The format is `to`, or else what the file's name says, or else the input's own. `unit` is "row" or
    "sentence", and `spaces` replaces the spaces inside tokens.
    """

    def __init__(
        self,
        corpus: Corpus,
        verbatim: Verbatim | None = None,
        to: str | None = None,
        unit: str = "row",
        spaces: str | None = None,
    ) -> None:
        if to and to not in (formats := [*WRITERS, *ROW_FORMATS]):
            raise DomainsimError(unknown_name("output format", to, formats))
        self.units = Units.of(corpus, verbatim, unit)
        # A corpus that lacks a tag counts as untagged, but its other tags are written.
        self._corpus = replace(corpus, tags=verbatim.tags) if verbatim else corpus
        if spaces is not None:
            spellings = [spaces.join(word.split()) for word in corpus.vocabulary]
            self._corpus = self._corpus.with_vocabulary(Vocabulary(spellings), spellings)
        self._unread = verbatim.unread if verbatim else ()
        self._verbatim = verbatim if spaces is None else None
        self._frame = self._verbatim and self._verbatim.frame
        self._has_rows = bool(self._verbatim) and self.units.kind == "row"
        self._to = to
        self._checked: set[str] = set()

    @property
    def suffix(self) -> str:
        """The suffix for a file whose name the user has not chosen."""
        if self._to:
            return WRITERS[self._to].suffix if self._to in WRITERS else f".{self._to}"
        if self._verbatim and self._has_rows:
            return f".{stored_format(self._verbatim.dialects)}"
        return self._frame.suffix if self._frame else ".conllu"

    def write(self, path: Path | None, units: Ints | None = None, careful: bool = False) -> None:
        """Write the units with these rising numbers, or all. Without a path they go to standard output."""
        named = format_of(path)
        if path and self._to and named not in (None, self._to):
            raise input_error(path, f"is named as {named}, but --to asks for {self._to}. Rename it.")
        wanted = self._to or named
        units = np.arange(self.units.count) if units is None else units
        sentences = self.units.sentences_of(units)
        verbatim, frame = self._verbatim, self._frame

        if verbatim and self._has_rows and wanted in (None, *ROW_FORMATS):
            rows = [verbatim.rows[number] for number in units.tolist()]
            copy_rows(path, rows, verbatim.dialects, wanted, careful)
        elif verbatim and frame and self._to not in WRITERS and _fits(verbatim, frame, wanted):
            write_text(path, _verbatim_text(verbatim, frame, sentences), named, careful=careful)
        elif frame and frame.suffix[1:] in ROW_FORMATS and wanted in (None, *ROW_FORMATS):
            # A table that was cut into sentences has all its fields in the text of those.
            text = "".join(self.text(sentences)).encode(errors="backslashreplace")
            table = open_rows(Source(f"rows{frame.suffix}", Path(self._corpus.name), content=text)) or ()
            write_rows(path, (row.record for row in table), default=wanted or "csv", careful=careful)
        elif wanted in ROW_FORMATS:
            self._check(wanted)
            write_rows(path, self._records(sentences), default=wanted, careful=careful)
        else:
            if not wanted and self._unread:
                raise input_error(
                    self._corpus.name,
                    f"its files differ in format, and one output would lose {', '.join(self._unread)}. "
                    "Give files of one format, or --to conllu for the words and tags alone.",
                )
            if not wanted and not self._checked:
                logger.warning("%s is not in one text format, so the output is CoNLL-U.", self._corpus.name)
            wanted = wanted if wanted in WRITERS else "conllu"
            self._check(wanted)
            write_text(path, WRITERS[wanted].write(self._corpus.take(sentences)), wanted, careful=careful)

    def text(self, sentences: Ints | None = None) -> Iterator[str]:
        """Yield the sentences as the input had them, or as CoNLL-U if its files differ in format."""
        sentences = np.arange(self._corpus.n_sentences) if sentences is None else sentences
        if self._verbatim and self._frame:
            return _verbatim_text(self._verbatim, self._frame, sentences)
        return conllu_text(self._corpus.take(sentences))

    def _records(self, sentences: Ints) -> Iterator[dict[str, Any]]:
        corpus = self._corpus
        is_prose = self._frame and self._frame.suffix == ".txt" and corpus.tags is None
        for number, (words, tags) in zip(sentences.tolist(), corpus.take(sentences).sentences(), strict=True):
            text = self._verbatim.sentences[number][0].strip() if self._verbatim and is_prose else None
            record = {"text": text} if text else {"tokens": words, **({"tags": tags} if tags else {})}
            yield record | {"domain": corpus.documents[corpus.document_ids[number]].domain}

    def _check(self, format: str) -> None:
        """Refuse what the format would garble, and say once what it has no place for."""
        if format in self._checked:
            return
        self._checked.add(format)
        corpus = self._corpus
        lost = list(self._unread)
        if format in WRITERS:
            _check_reads_back(corpus, format)
        if format == "text" and corpus.tags is not None:
            lost.append("the tags")
        if corpus.trees:
            lost.append("the trees")
        if format in ("mbt", "text") and len(corpus.domains) > 1:
            lost.append(f"the {len(corpus.domains):,} domains (conllu and jsonl keep them)")
        if lost:
            logger.warning("%s: the output is %s, and leaves out %s.", corpus.name, format, ", ".join(lost))


def _fits(verbatim: Verbatim, frame: Frame, wanted: str | None) -> bool:
    """Whether the sentences can be written as they were read."""
    if any(dialect.format == "xlsx" for dialect in verbatim.dialects):
        return False  # as CSV, a workbook's text would become formulas
    has_tabs = frame.suffix == ".conll" and "\t" in verbatim.sentences[0][0]
    return wanted in (None, frame.suffix[1:]) or (wanted == "tsv" and has_tabs)


def _verbatim_text(verbatim: Verbatim, frame: Frame, sentences: Ints) -> Iterator[str]:
    yield frame.header
    # If all sentences are from the first document, the file had no marker, and none is written.
    previous_document = None if verbatim.sentences[-1][1] else 0
    end_marker = ""
    for number in sentences.tolist():
        sentence, document = verbatim.sentences[number]
        if sentence.startswith("# global.columns"):  # CoNLL-U Plus wants it on the first line
            declaration, _, sentence = sentence.partition("\n")
            yield declaration + "\n"
        if document != previous_document:
            yield end_marker + verbatim.markers[document].start
            end_marker = verbatim.markers[document].end
        previous_document = document
        yield sentence
    yield end_marker + frame.footer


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
