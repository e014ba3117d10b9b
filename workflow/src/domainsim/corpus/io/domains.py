"""Decide which domain each document of a corpus belongs to."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from domainsim.config.reading import Reading
from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.io.sheets import find_sheet, rows_of
from domainsim.corpus.io.sources import Source
from domainsim.corpus.io.text import decode
from domainsim.errors import DomainsimError, input_error

logger = logging.getLogger(__name__)

#: A file with one of these names, at the top of a corpus, is its sheet of domains.
SHEET_NAMES = ("domains.tsv", "domains.csv", "cats.txt", "categories.txt")
_DOMAIN_COLUMNS = ("domain", "genre", "category")
_FILE_COLUMNS = ("file", "file name", "filename", "path", "document", "name")
_SPLIT = re.compile(r"(?<![a-z])(train|dev|test)(?![a-z])")
_LEADING_LETTERS = re.compile(r"[^\W\d_]+")
_MAX_GUESSED = 20


def read_domain_sheet(sheet: Source, sources: Sequence[Source]) -> dict[str, str]:
    """The domain of each listed file, by its path in the corpus. A row may give its name or stem alone."""
    file = decode(sheet.read(), str(sheet))
    if found := find_sheet(file, _DOMAIN_COLUMNS):
        domain = next(i for i, key in enumerate(found.keys) if key in _DOMAIN_COLUMNS)
        name = next((i for i, key in enumerate(found.keys) if key in _FILE_COLUMNS), int(domain == 0))
    if found and len(found.keys) > 1:
        rows = [(line, [cells[name], cells[domain]]) for line, cells in found.rows]
    elif delimiter := next((mark for mark in "\t;," if all(mark in line for line in file.head)), None):
        rows = [(line, cells[:2]) for line, cells in rows_of(file, delimiter)]
    else:
        rows = [(line, text.strip().rsplit(None, 1)) for line, text in file.lines() if text.strip()]

    known: dict[str, list[str]] = {}
    for source in sources:
        for spelling in {source.name, PurePosixPath(source.name).name, source.stem}:
            known.setdefault(spelling, []).append(source.name)
    domains: dict[str, str] = {}
    for line, cells in rows:
        if len(cells) < 2 or not all(cells):
            raise file.error("expected a file and its domain. Fill in both, or remove the row.", line)
        written = re.sub(r"^\./|\.(gz|xz|bz2)$", "", cells[0].replace("\\", "/"))
        if written not in known:
            logger.warning("%s, line %d: the corpus has no file %r.", sheet, line, cells[0])
        for listed in [written] if written in known.get(written, ()) else known.get(written, ()):
            if domains.setdefault(listed, cells[1]) != cells[1]:
                raise file.error(f"gives {listed} a second domain. Keep one.", line)
    if not domains:
        raise file.error("lists none of the corpus's files. Give a file and its domain on each row.")
    return domains


def assign_domains(
    corpus: Corpus, files: Sequence[str], ids: Sequence[str], sheet: Mapping[str, str], options: Reading
) -> Corpus:
    """`files` has the file of each document, and `ids` the id of each sentence, or nothing."""
    has_ids = len(ids) == corpus.n_sentences and all(ids)
    if options.domain_pattern:
        pattern = compile_pattern(options.domain_pattern)
        if has_ids and any(map(pattern.search, ids)):
            return _by_sentence(corpus, [_match(pattern, text, "sentence id", corpus) for text in ids])
        return _by_document(corpus, [_match(pattern, name, "file", corpus) for name in files])
    if sheet:
        return _by_document(corpus, [sheet[name] for name in files])
    if options.domains == "one":
        return _by_document(corpus, [corpus.name] * len(files))

    top = os.path.commonpath([str(PurePosixPath(name).parent) for name in files])
    paths = [PurePosixPath(name).relative_to(top) for name in files]
    if options.domains == "files":
        return _by_document(corpus, [str(path.with_suffix("")) for path in paths])
    if options.domains == "folders":
        flat = PurePosixPath(top).name or corpus.name
        return _by_document(corpus, [path.parts[0] if len(path.parts) > 1 else flat for path in paths])
    # A treebank's files are its train, dev and test splits; its genres are in the sentence ids.
    if (
        has_ids
        and len(set(files)) > 1
        and all(_SPLIT.search(path.name) and len(path.parts) == 1 for path in paths)
    ):
        starts = [match[0] if (match := _LEADING_LETTERS.match(text)) else "" for text in ids]
        if all(starts) and 1 < len(set(starts)) <= _MAX_GUESSED and not any(map(_SPLIT.search, set(starts))):
            logger.info("%s: taking domains from the start of the sentence ids.", corpus.name)
            return _by_sentence(corpus, starts)
    by_place = [path.parts[0] if len(path.parts) > 1 else path.stem for path in paths]
    return _by_document(
        corpus, [d.domain or name for d, name in zip(corpus.documents, by_place, strict=True)]
    )


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise DomainsimError(f"the domain pattern {pattern!r} is no regular expression: {error}.") from None


def _match(pattern: re.Pattern[str], text: str, kind: str, corpus: Corpus) -> str:
    """The pattern's first group, or all that it matched. A file's own name is tried before its path."""
    match = (kind == "file" and pattern.search(PurePosixPath(text).name)) or pattern.search(text)
    if not match or not (domain := match[min(1, pattern.groups)]):
        problem = f"the domain pattern {pattern.pattern!r} finds nothing in the {kind} {text!r}. Widen it."
        raise input_error(corpus.name, problem)
    return domain


def _by_document(corpus: Corpus, domains: Sequence[str]) -> Corpus:
    names = [document.name for document in corpus.documents]
    return replace(corpus, documents=tuple(map(Document, names, domains)))


def _by_sentence(corpus: Corpus, domains: Sequence[str]) -> Corpus:
    """A document with sentences of several domains becomes a document for each."""
    numbers: dict[tuple[int, str], int] = {}
    pairs = zip(corpus.document_ids.tolist(), domains, strict=True)
    ids = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs], np.int32)
    documents = tuple(Document(corpus.documents[number].name, domain) for number, domain in numbers)
    return replace(corpus, documents=documents, document_ids=ids)
