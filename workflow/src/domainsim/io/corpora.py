"""Read a corpus from a file, a folder or an archive."""

import gc
import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.domains import merge_domains
from domainsim.corpus.store import load_corpus
from domainsim.corpus.values import describe
from domainsim.errors import DomainsimError, counted, input_error, unknown_name
from domainsim.files import StrPath
from domainsim.io.builder import Builder
from domainsim.io.domains import SHEET_NAMES, assign_domains, compile_pattern, read_domain_sheet
from domainsim.io.file_reading import read_files
from domainsim.io.formats.registry import FORMATS
from domainsim.io.guard import note_input
from domainsim.io.layouts.layout import Chosen
from domainsim.io.layouts.ontonotes import WSJ_WITHOUT_CHAINS
from domainsim.io.layouts.registry import LAYOUTS
from domainsim.io.options import Reading
from domainsim.io.repeats import released_files, repeated_text
from domainsim.io.rows.opening import BINARY_FORMATS
from domainsim.io.sources import Source, list_sources, name_of
from domainsim.io.strays import without_strays
from domainsim.io.summary import listed, summarise
from domainsim.io.text import codec_named
from domainsim.io.verbatim import Frame, Verbatim
from domainsim.progress import shows, task
from domainsim.settings import parse

logger = logging.getLogger(__name__)
#: The options that apply whatever the format.
_ALWAYS_USED = {"format", "domains", "domain_pattern", "domain_sheet"}


@shows("Reading")
def read_corpus(path: StrPath, **options: Any) -> Corpus:
    """Read a file, a folder or an archive, finding out its format and its domains.

    Parameters
    ----------
    path
        The file, folder or archive. `docs/corpora.md` lists the formats.
    **options
        What detection cannot tell, by the keys of `reading` in the config: `format`, `word_column`,
        `tag_column`, `text_field`, `sheet`, `encoding`, `tokenizer`, `domains`,
        `domain_pattern`, `domain_sheet` and `all_texts`.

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
    settings = {key: str(value) if isinstance(value, Path) else value for key, value in options.items()}
    corpus, _ = read(path, parse(Reading, settings, "read_corpus"))
    return corpus


def read(
    path: StrPath, options: Reading, workers: int = 1, verbatim: bool = False, more: Sequence[StrPath] = ()
) -> tuple[Corpus, Verbatim | None]:
    """Return the corpus and, if `verbatim` asks for it and the input is no saved corpus, its source text.

    With `more` paths, all are read as if they lay in one folder.
    """
    check_options(options)
    remedy = "Read a part of it, or allow more memory."
    try:
        with task(f"Reading {path}"), collecting_cycles_rarely():
            return _read(path, options, workers, verbatim, more)
    except MemoryError:
        problem = f"does not fit in the memory that this process may use. {remedy}"
    except BrokenExecutor:
        problem = f"a process that was reading it was killed, perhaps for lack of memory. {remedy}"
    raise input_error(path, problem)  # out here, what was read has been freed


@contextmanager
def collecting_cycles_rarely() -> Iterator[None]:
    """Reading keeps many small objects, which Python would search for cycles over and over, in vain."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _read(
    path: StrPath, options: Reading, workers: int, verbatim: bool, more: Sequence[StrPath]
) -> tuple[Corpus, Verbatim | None]:
    if Path(path).suffix == ".npz" and Path(path).is_file() and not more:
        warn_of_unused_options(path, options, set(), "a saved corpus")
        note_input(path)
        corpus = load_corpus(path)
        summarise(corpus, path, "read as a saved corpus")
        return corpus, None

    out = Builder(verbatim)
    sources = list_sources(path, out.skip) if not more else _side_by_side([path, *more], out)
    name, path = ("pool", f"{path} and {counted(len(more), 'other')}") if more else (name_of(path), path)
    chosen, listed_domains = _choose_files(sources, options, out)
    is_named_alone = len(chosen) == 1 and str(chosen[0].source) == str(Path(path))
    files = read_files(chosen, options, verbatim, is_named_alone, workers, f"Reading {path}")
    file_per_document: list[str] = []
    formats_and_frames: set[tuple[str, Frame]] = set()
    descriptions: list[str] = []
    encodings: list[str] = []
    for file in without_strays(files, out):
        if not file.content.is_tagged and not file.content.untagged:
            file.content.untagged = (
                f"{file.source} was read as {file.format}, without tags. Give tagged text only."
            )
        out.absorb(file.content)
        file_per_document += [file.source.name] * len(file.content.documents)
        if file.content.n_sentences:
            formats_and_frames.add((str(file.format), file.content.frame))
            columns = file.content.columns
            descriptions.append(f"{file.format} [{columns}]" if columns else str(file.format))
            encodings.append(file.encoding)
    if not out.n_sentences:
        raise _no_sentences(path, out)

    corpus = assign_domains(out.build(name), file_per_document, out.ids, listed_domains, options)
    corpus = _keep_wsj_with_chains(corpus, out.verbatim)
    n_files = f"{len(descriptions):,} files " if len(descriptions) > 1 else ""
    in_encodings = f" in {listed(encodings)}" if any(encodings) else ""
    summarise(corpus, path, f"read {n_files}as {listed(descriptions)}{in_encodings}", out)
    if corpus.has_order and (repeats := repeated_text(out, file_per_document)):
        logger.warning("%s: %s", path, repeats)

    formats = {name for name, _ in formats_and_frames}
    used_options = out.used_options | _ALWAYS_USED
    if any(formats.intersection(layout.formats) for layout in LAYOUTS):
        used_options.add("all_texts")
    warn_of_unused_options(path, options, used_options, f"this input, read as {', '.join(sorted(formats))}")

    if out.verbatim and len(formats_and_frames) == 1:
        _, out.verbatim.frame = formats_and_frames.pop()
    return corpus, out.verbatim


def _side_by_side(paths: Sequence[StrPath], out: Builder) -> list[Source]:
    """Return the files of several paths, named as they would be if the paths lay in one folder."""
    return [
        source
        if source.path == Path(path) and not source.member
        else replace(source, name=f"{name_of(path)}/{source.name}")
        for path in paths
        for source in list_sources(path, out.skip)
    ]


def check_options(options: Reading) -> None:
    """Refuse an unknown format or encoding, or a faulty pattern before any file is read."""
    if options.format and options.format not in (names := [*FORMATS, *BINARY_FORMATS]):
        raise DomainsimError(unknown_name("format", options.format, names))
    if options.encoding:
        codec_named(options.encoding)
    if options.domain_pattern:
        compile_pattern(options.domain_pattern)


def warn_of_unused_options(path: StrPath, options: Reading, used: set[str], kind: str) -> None:
    """Warn of each option that was set but not `used`. `kind` says what was read."""
    for name in options.model_dump(exclude_defaults=True, exclude=used):
        logger.warning("%s: --%s does not apply to %s.", path, name.replace("_", "-"), kind)


def _no_sentences(path: StrPath, out: Builder) -> DomainsimError:
    left_out = f" ({'; '.join(out.notes)})" if out.notes else ""
    has_unselected_texts = any(out.has_skipped("text", layout.not_selected) for layout in LAYOUTS)
    remedy = (
        "Use --all-texts to read those too."
        if has_unselected_texts
        else f"Looked for text in the formats {', '.join(FORMATS)}."
    )
    return input_error(path, f"holds no sentences{left_out}. {remedy}")


def _choose_files(
    sources: list[Source], options: Reading, out: Builder
) -> tuple[list[Chosen], dict[str, str]]:
    """The files to read, and the domain of each if there is a sheet of domains."""
    sheet, sources = _set_sheets_aside(released_files(sources, out), options)
    listed_domains = read_domain_sheet(sheet, sources, options.encoding) if sheet else {}
    chosen = []
    for file in _files_by_layout(sources, options.all_texts):
        if file.left_out:
            out.skip("text", file.left_out, str(file.source))
        elif sheet and file.source.name not in listed_domains:
            out.skip("file", f"that {sheet.name} does not list", str(file.source))
        else:
            chosen.append(file)
    return chosen, listed_domains


def _set_sheets_aside(sources: list[Source], options: Reading) -> tuple[Source | None, list[Source]]:
    """The sheet of domains to use, if any, and the files that are no such sheet."""
    found = [source for source in sources if source.name in SHEET_NAMES] if len(sources) > 1 else []
    others = [source for source in sources if source not in found]
    if options.domain_sheet and (given := list_sources(options.domain_sheet)):
        return given[0], [source for source in others if source.full_path != given[0].full_path]
    if found and options.domains == "auto" and not options.domain_pattern:
        return found[0], others
    return None, others


def _files_by_layout(sources: list[Source], all_texts: bool) -> list[Chosen]:
    """The files of a named corpus if this is one, or else all files."""
    for layout in LAYOUTS:
        if chosen := layout.choose_files(sources, all_texts):
            return chosen
    return [Chosen(source) for source in sources]


def _keep_wsj_with_chains(corpus: Corpus, verbatim: Verbatim | None) -> Corpus:
    """OntoNotes 3.0 had the WSJ texts with coreference chains. If a copy has no such text, all are kept."""
    if WSJ_WITHOUT_CHAINS not in corpus.domains:
        return corpus
    if "wsj" not in corpus.domains:
        return merge_domains(corpus, {"wsj": [WSJ_WITHOUT_CHAINS]})
    left_out = corpus.sentences_of(WSJ_WITHOUT_CHAINS)
    kept = np.delete(np.arange(corpus.n_sentences), left_out)
    if verbatim:
        verbatim.sentences = [verbatim.sentences[number] for number in kept]
        verbatim.tags = replace(corpus, tags=verbatim.tags).take(kept).tags
    n_texts = len(np.unique(corpus.document_ids[left_out]))
    note = f"left out {counted(n_texts, 'text')} of nw/wsj without coreference chains"
    return replace(corpus.take(kept), notes=(*corpus.notes, note))
