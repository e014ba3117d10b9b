"""Decide which domain each document of a corpus belongs to."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from domainsim.corpus.corpus import Corpus, Document
from domainsim.errors import DomainsimError, input_error
from domainsim.io.headings import column_key
from domainsim.io.options import Reading
from domainsim.io.rows.grid import is_among
from domainsim.io.rows.opening import binary_format, binary_rows
from domainsim.io.rows.sheets import sheet_rows
from domainsim.io.sources import Source, stem_of
from domainsim.io.text import decode

logger = logging.getLogger(__name__)

#: A file with one of these names, at the top of a corpus, is its sheet of domains.
SHEET_NAMES = ("domains.tsv", "domains.csv", "cats.txt", "categories.txt")
_DOMAIN_COLUMNS = ("domain", "genre", "category")
_FILE_COLUMNS = ("file", "file name", "filename", "path", "document", "name")
# As in en_ewt-ud-train.conllu, but not in contest.conllu
_SPLIT = re.compile(r"(?<![a-z])(train|dev|test)(?![a-z])")
_LEADING_LETTERS = re.compile(r"[^\W\d_]+")
# "./" before a path, or ".gz" after it
_PATH_EXTRAS = re.compile(r"^\./|\.(gz|xz|bz2)$")
#: More prefixes of sentence ids than this are taken for names of documents, not of domains.
_MAX_GUESSED_DOMAINS = 20


def read_domain_sheet(
    sheet: Source, sources: Sequence[Source], encoding: str | None = None
) -> dict[str, str]:
    """The domain of each listed file, by its path in the corpus. A row may give its name or stem alone."""
    files_by_spelling: dict[str, list[str]] = {}
    for source in sources:
        for spelling in {source.name, source.file_name, source.stem}:
            files_by_spelling.setdefault(spelling, []).append(source.name)

    domains: dict[str, str] = {}
    for line, cells in _file_and_domain_cells(sheet, encoding):
        if len(cells) < 2 or not all(cells):
            raise input_error(
                str(sheet), "expected a file and its domain. Fill in both, or remove the row.", line
            )
        written, domain = cells
        spelling = _PATH_EXTRAS.sub("", written.replace("\\", "/"))
        meant = files_by_spelling.get(spelling, [])
        if not meant:
            logger.warning("%s, line %d: the corpus has no file %r.", sheet, line, written)
        if spelling in meant:  # a whole path means that file, not its namesakes in subfolders
            meant = [spelling]
        for name in meant:
            if domains.setdefault(name, domain) != domain:
                raise input_error(str(sheet), f"gives {name} a second domain. Keep one.", line)
    if not domains:
        raise input_error(
            str(sheet), "lists none of the corpus's files. Give a file and its domain on each row."
        )
    return domains


def _file_and_domain_cells(sheet: Source, encoding: str | None) -> list[tuple[int, list[str]]]:
    """Return each row's line and two cells: by the header, the first two, or those around the last space."""
    content = sheet.read()
    if format_name := binary_format(sheet, content, Reading()):
        rows = binary_rows(sheet, format_name, Reading(), _DOMAIN_COLUMNS)
    else:
        file = decode(content, str(sheet), encoding, sheet)
        rows = sheet_rows(file, Reading(), _DOMAIN_COLUMNS)
        if len(rows.dialect.columns) < 2:
            return [(line, text.strip().rsplit(maxsplit=1)) for line, text in file.lines() if text.strip()]
        if not any(is_among(name, _DOMAIN_COLUMNS) for name in rows.dialect.columns):
            rows = sheet_rows(file, Reading(), header=False)
    names = rows.dialect.columns or ("",)
    domain = next((name for name in names if column_key(name) in _DOMAIN_COLUMNS), names[:2][-1])
    path = min(names, key=lambda name: (name == domain, column_key(name) not in _FILE_COLUMNS))
    return [(row.number, [str(row.record[name] or "") for name in (path, domain)]) for row in rows]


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

    shared_folder = os.path.commonpath(list({name.rpartition("/")[0] for name in files}))
    paths = [name.removeprefix(f"{shared_folder}/") for name in files]
    if options.domains == "files":
        return _by_document(corpus, [str(PurePosixPath(path).with_suffix("")) for path in paths])
    if options.domains == "folders":
        top_name = PurePosixPath(shared_folder).name or corpus.name
        return _by_document(corpus, [_first_folder(path) or top_name for path in paths])

    # A treebank's files are its train, dev and test splits; its genres are in the sentence ids.
    if has_ids and _are_splits(paths) and (genres := _genres_in(ids)):
        logger.info("%s: taking domains from the start of the sentence ids.", corpus.name)
        return _by_sentence(corpus, genres)
    domains = [
        document.domain or _first_folder(path) or stem_of(path)
        for document, path in zip(corpus.documents, paths, strict=True)
    ]
    return _by_document(corpus, domains)


def _first_folder(path: str) -> str | None:
    return path.partition("/")[0] if "/" in path else None


def _are_splits(paths: Sequence[str]) -> bool:
    """Whether these are several files in one folder, each named as a train, dev or test set."""
    return len(set(paths)) > 1 and all(_SPLIT.search(path) and "/" not in path for path in paths)


def _genres_in(sentence_ids: Sequence[str]) -> list[str] | None:
    """The letters that each id starts with, if they look like genres: 'email' for email-enron-0001."""
    prefixes = []
    for sentence_id in sentence_ids:
        if not (letters := _LEADING_LETTERS.match(sentence_id)):
            return None
        prefixes.append(letters[0])
    distinct = set(prefixes)
    if 1 < len(distinct) <= _MAX_GUESSED_DOMAINS and not any(map(_SPLIT.search, distinct)):
        return prefixes
    return None


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise DomainsimError(f"the domain pattern {pattern!r} is no regular expression: {error}.") from None


def _match(pattern: re.Pattern[str], text: str, kind: str, corpus: Corpus) -> str:
    """The pattern's first group, or all that it matched. A file's own name is tried before its path."""
    match = (kind == "file" and pattern.search(PurePosixPath(text).name)) or pattern.search(text)
    group = 1 if pattern.groups else 0
    if not match or not match[group]:
        problem = f"the domain pattern {pattern.pattern!r} finds nothing in the {kind} {text!r}. Widen it."
        raise input_error(corpus.name, problem)
    return match[group]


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
