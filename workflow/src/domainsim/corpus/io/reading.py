"""Read a corpus from a file, a folder or an archive."""

import logging
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from domainsim.config.base import parse
from domainsim.config.reading import Reading
from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.datasets.layouts import (
    OUTSIDE_TABLE_3_2,
    WSJ_WITHOUT_CHAINS,
    Chosen,
    bnc_files,
    ontonotes_files,
)
from domainsim.corpus.io.builder import Builder, Frame
from domainsim.corpus.io.domains import SHEET_NAMES, assign_domains, compile_pattern, read_domain_sheet
from domainsim.corpus.io.formats.markup import refuse_entity_declarations
from domainsim.corpus.io.formats.records import NoRecordsError
from domainsim.corpus.io.formats.registry import FORMATS, WEAKLY_DETECTED, detect_format, format_named
from domainsim.corpus.io.sources import Source, list_sources, name_of
from domainsim.corpus.io.text import DamagedTextError, NotTextError, decode
from domainsim.corpus.store import load_corpus
from domainsim.corpus.values import describe
from domainsim.errors import DomainsimError, counted, input_error
from domainsim.files import StrPath

logger = logging.getLogger(__name__)
_LOOKED_FOR = f"Looked for text in the formats {', '.join(FORMATS)}."
_FILES_PER_TASK = 8
_ALWAYS_USED = {"format", "domains", "domain_pattern", "domain_sheet"}


class Verbatim(NamedTuple):
    """Each sentence as its file had it, with all its annotation."""

    frame: Frame
    sentences: Sequence[str]
    #: Per sentence its document, and per document the lines that start it.
    document_ids: Sequence[int]
    markers: Sequence[str]


class _Read(NamedTuple):
    """One file's sentences, or why it could not be read."""

    source: Source
    format: str | None
    content: Builder
    problem: DomainsimError | None = None
    size: int = 0

    @property
    def may_be_metadata(self) -> bool:
        """Whether it is JSON with no text, or one short object with no tags: a corpus can be described so."""
        if self.format != "jsonl" or self.problem:
            return self.format == "jsonl" and isinstance(self.problem, NoRecordsError)
        is_annotated = self.content.n_sentences and self.content.is_tagged
        n_records = len(self.content.documents) - 1
        return self.source.suffix != ".jsonl" and n_records == 1 and self.size < 500 and not is_annotated


def read_corpus(path: StrPath, **options: Any) -> Corpus:
    """Read a file, a folder or an archive, finding out its format and its domains.

    Parameters
    ----------
    path
        The file, folder or archive. `docs/corpora.md` lists the formats.
    **options
        What detection cannot tell, by the keys of `reading` in the config: `format`, `word_column`,
        `tag_column`, `text_field`, `domains`, `domain_pattern`, `domain_sheet` and `all_texts`.

    Raises
    ------
    DomainsimError
        If an option is wrong or the input cannot be read. The message names the file and the line.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "news.txt").write_text("The/DT fog/NN lifts/VBZ")
    ...     _ = Path(folder, "chat.txt").write_text("so/RB foggy/JJ")
    ...     corpus = read_corpus(folder)
    >>> corpus.n_tokens, corpus.domains
    (5, ('chat', 'news'))
    """
    if not isinstance(path, str | PathLike):
        raise DomainsimError(f"read_corpus: the path is {describe(path)}. Give a string or a Path.")
    plain = {key: str(value) if isinstance(value, Path) else value for key, value in options.items()}
    return read(path, parse(Reading, plain, "read_corpus"))[0]


def read(
    path: StrPath, options: Reading, workers: int = 1, verbatim: bool = False
) -> tuple[Corpus, Verbatim | None]:
    """The corpus; and its sentences verbatim, if those are asked for and all files have one format."""
    check_options(options)
    if Path(path).suffix == ".npz" and Path(path).is_file():
        warn_of_unused_options(path, options, set(), "a saved corpus")
        return load_corpus(path), None
    out = Builder(verbatim)
    chosen, sheet = _choose(list_sources(path, out.skip), options, out)
    alone = len(chosen) == 1 and str(chosen[0].source) == str(Path(path))
    files: list[str] = []  # per document
    frames = set()
    for file in _corpus_files(_read_all(chosen, options, alone, verbatim, workers), out):
        if not file.content.is_tagged and not file.content.untagged:
            file.content.untagged = (
                f"{file.source} was read as {file.format}, without tags. Give tagged text only."
            )
        out.absorb(file.content)
        files += [file.source.name] * len(file.content.documents)
        frames |= {(file.format, file.content.frame)} if file.content.n_sentences else set()
    if not out.n_sentences:
        left_out = f" ({'; '.join(out.notes)})" if out.notes else ""
        remedy = "Use --all-texts to read those too." if " outside " in left_out else _LOOKED_FOR
        raise input_error(path, f"holds no sentences{left_out}. {remedy}")

    corpus = assign_domains(out.build(name_of(path)), files, out.ids, sheet, options)
    corpus, kept = _settle_wsj(corpus)
    for note in corpus.notes:
        logger.warning("%s: %s", path, note)
    formats = sorted({str(name) for name, _ in frames})
    out.used_options |= {"all_texts"} if {"bnc", "conll2012", "penn"} & set(formats) else set()
    warn_of_unused_options(
        path, options, out.used_options | _ALWAYS_USED, f"this input, read as {', '.join(formats)}"
    )
    if not verbatim or len(frames) > 1:
        return corpus, None
    sentences, document_ids = [out.sources[n] for n in kept], [out.document_ids[n] for n in kept]
    return corpus, Verbatim(frames.pop()[1], sentences, document_ids, out.markers)


def check_options(options: Reading) -> None:
    if options.format:
        format_named(options.format)
    if options.domain_pattern:
        compile_pattern(options.domain_pattern)


def warn_of_unused_options(path: StrPath, options: Reading, used: set[str], kind: str) -> None:
    for name in options.model_dump(exclude_defaults=True, exclude=used):
        logger.warning("%s: --%s does not apply to %s.", path, name.replace("_", "-"), kind)


def _choose(sources: list[Source], options: Reading, out: Builder) -> tuple[list[Chosen], dict[str, str]]:
    """The files to read, and the domains that a sheet gives them."""
    sheets = [source for source in sources if source.name in SHEET_NAMES] if len(sources) > 1 else []
    given = list_sources(options.domain_sheet)[:1] if options.domain_sheet else []
    sources = [s for s in sources if s not in sheets and s.place not in [sheet.place for sheet in given]]
    automatic = options.domains == "auto" and not options.domain_pattern
    sheet = next(iter(given or (sheets if automatic else [])), None)
    listed = read_domain_sheet(sheet, sources) if sheet else {}
    chosen = []
    for file in bnc_files(sources) or ontonotes_files(sources, options.all_texts) or map(Chosen, sources):
        if file.domain is None:
            out.skip("text", OUTSIDE_TABLE_3_2, str(file.source))
        elif sheet and file.source.name not in listed:
            out.skip("file", f"that {sheet.name} does not list", str(file.source))
        else:
            chosen.append(file)
    return chosen, listed


def _read_all(
    chosen: list[Chosen], options: Reading, alone: bool, verbatim: bool, workers: int
) -> Iterator[_Read]:
    read_one = partial(_read_one, options=options, alone=alone, verbatim=verbatim)
    if workers < 2 or len(chosen) < 4 * _FILES_PER_TASK:
        yield from map(read_one, chosen)
        return
    # Forked, because a spawned worker would run a workflow script again.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
        batch = 8 * workers * _FILES_PER_TASK  # bounds the results that wait to be merged
        for start in range(0, len(chosen), batch):
            yield from pool.map(read_one, chosen[start : start + batch], chunksize=_FILES_PER_TASK)


def _read_one(chosen: Chosen, options: Reading, alone: bool, verbatim: bool) -> _Read:
    source, out, name = chosen.source, Builder(verbatim), None
    content = source.read()
    try:
        file = decode(content, str(source))
    except NotTextError as error:
        return _Read(source, None, out, error)
    except DamagedTextError as error:  # its format tells whether it is a stray file
        file = decode(content.decode(errors="replace").encode(), str(source))
        return _Read(source, options.format or detect_format(file), out, error, len(content))
    size = len(content)
    del content
    if not file.head:
        return _Read(source, "blank", out)
    try:
        if not (name := options.format or detect_format(file)):
            refuse_entity_declarations(file)
            raise file.error(f"is markup of a kind that cannot be read. {_LOOKED_FOR}")
        out.start_document(source.name, chosen.domain or "")
        # One BNC text, asked for by name, is read whatever its category.
        FORMATS[name].read(file, out, Reading(all_texts=True) if alone and name == "bnc" else options)
    except DomainsimError as error:
        return _Read(source, name, Builder(), error, size)
    return _Read(source, name, out, size=size)


def _corpus_files(results: Iterator[_Read], out: Builder) -> Iterator[_Read]:
    """Pass over stray files: those that are no annotated text, and whose suffix no corpus file has."""
    suffixes: set[str] = set()
    doubtful: list[_Read] = []
    for file in results:
        is_weak = file.format in WEAKLY_DETECTED or file.may_be_metadata
        if file.format is None or (is_weak and file.source.suffix not in suffixes):
            doubtful.append(file)
        elif file.format != "blank":
            if file.source.suffix not in suffixes:  # JSON that waited for this keeps its place
                suffixes.add(file.source.suffix)
                waited = [f for f in doubtful if f.may_be_metadata and f.source.suffix in suffixes]
                doubtful = [f for f in doubtful if not (f.may_be_metadata and f.source.suffix in suffixes)]
                yield from map(_sound, waited)
            yield _sound(file)
    suffixes = suffixes or {file.source.suffix for file in _likeliest(doubtful)}
    for file in doubtful:
        if file.source.suffix in suffixes:
            yield _sound(file)
        else:
            out.skip("file", "unlike the corpus's others", str(file.source))


def _sound(file: _Read) -> _Read:
    if file.problem:
        raise file.problem
    return file


def _likeliest(files: list[_Read]) -> list[_Read]:
    """With no annotated file, the corpus is the plain text or the JSON, whichever there is more of.

    A lone JSON file more often describes a corpus than is one. If nothing is text, the problem is the news.
    """
    json = [file for file in files if file.may_be_metadata]
    plain = [file for file in files if file.format in WEAKLY_DETECTED]
    margin = 10 if len(json) == 1 else 1
    return json if sum(f.size for f in json) > margin * sum(f.size for f in plain) else plain or files


def _settle_wsj(corpus: Corpus) -> tuple[Corpus, Sequence[int]]:
    """Of OntoNotes' WSJ, keep the texts with coreference chains if there are any: those are release 3.0's."""
    without = np.array([document.domain == WSJ_WITHOUT_CHAINS for document in corpus.documents])
    if without.any() and "wsj" in corpus.domains:
        kept = np.flatnonzero(~without[corpus.document_ids])
        n_texts = len(np.unique(corpus.document_ids[without[corpus.document_ids]]))
        note = f"left out {counted(n_texts, 'text')} of nw/wsj without coreference chains"
        return replace(corpus.take(kept), notes=(*corpus.notes, note)), kept.tolist()
    renamed = [Document(d.name, "wsj") if d.domain == WSJ_WITHOUT_CHAINS else d for d in corpus.documents]
    return replace(corpus, documents=tuple(renamed)), range(corpus.n_sentences)
