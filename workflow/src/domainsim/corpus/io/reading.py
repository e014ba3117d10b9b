"""Read a corpus from a file, a folder or an archive."""

import logging
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from domainsim.config.base import parse
from domainsim.config.reading import Reading
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.datasets.layouts import LAYOUTS
from domainsim.corpus.io.builder import Builder, Frame
from domainsim.corpus.io.domains import SHEET_NAMES, assign_domains, compile_pattern, read_domain_sheet
from domainsim.corpus.io.formats.markup import refuse_entity_declarations
from domainsim.corpus.io.formats.registry import BINARY_FORMATS, FORMATS, detect_format, format_named
from domainsim.corpus.io.layout import Chosen, Kept, keep_all
from domainsim.corpus.io.sources import Source, list_sources, name_of
from domainsim.corpus.io.strays import BLANK, ReadFile, without_strays
from domainsim.corpus.io.text import DamagedTextError, NotTextError, decode
from domainsim.corpus.store import load_corpus
from domainsim.corpus.values import describe
from domainsim.errors import DomainsimError, input_error
from domainsim.files import StrPath

logger = logging.getLogger(__name__)
_LOOKED_FOR = f"Looked for text in the formats {', '.join(FORMATS)}."
_FILES_PER_TASK = 8
_MIN_FILES_FOR_WORKERS = 4 * _FILES_PER_TASK
_TASKS_PER_BATCH_AND_WORKER = 8
#: The options that apply whatever the format.
_ALWAYS_USED = {"format", "domains", "domain_pattern", "domain_sheet"}


class Verbatim(NamedTuple):
    """Each sentence as its file had it, with all its annotation."""

    frame: Frame
    sentences: Sequence[str]
    #: Per sentence its document, and per document the lines that start it.
    document_ids: Sequence[int]
    markers: Sequence[str]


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
    path: StrPath, options: Reading, workers: int = 1, verbatim: bool = False
) -> tuple[Corpus, Verbatim | None]:
    """The corpus; and its sentences verbatim, if those are asked for and all files have one format."""
    check_options(options)
    if Path(path).suffix == ".npz" and Path(path).is_file():
        warn_of_unused_options(path, options, set(), "a saved corpus")
        return load_corpus(path), None

    out = Builder(verbatim)
    chosen, listed_domains = _choose_files(list_sources(path, out.skip), options, out)
    is_single_file = len(chosen) == 1 and str(chosen[0].source) == str(Path(path))
    file_per_document: list[str] = []
    formats_and_frames: set[tuple[str, Frame]] = set()
    for file in without_strays(_read_files(chosen, options, is_single_file, verbatim, workers), out):
        if not file.content.is_tagged and not file.content.untagged:
            file.content.untagged = (
                f"{file.source} was read as {file.format}, without tags. Give tagged text only."
            )
        out.absorb(file.content)
        file_per_document += [file.source.name] * len(file.content.documents)
        if file.content.n_sentences:
            formats_and_frames.add((str(file.format), file.content.frame))
    if not out.n_sentences:
        raise _no_sentences(path, out)

    corpus = assign_domains(out.build(name_of(path)), file_per_document, out.ids, listed_domains, options)
    corpus, kept = _finish_layouts(corpus)
    for note in corpus.notes:
        logger.warning("%s: %s", path, note)
    for warning in out.warnings:
        logger.warning("%s", warning)

    formats = {name for name, _ in formats_and_frames}
    used_options = out.used_options | _ALWAYS_USED
    if any(formats.intersection(layout.formats) for layout in LAYOUTS):
        used_options.add("all_texts")
    warn_of_unused_options(path, options, used_options, f"this input, read as {', '.join(sorted(formats))}")

    if not verbatim or len(formats_and_frames) > 1:
        return corpus, None
    _, frame = formats_and_frames.pop()
    sentences = [out.sources[number] for number in kept]
    document_ids = [out.document_ids[number] for number in kept]
    return corpus, Verbatim(frame, sentences, document_ids, out.markers)


def check_options(options: Reading) -> None:
    """Refuse an unknown format or a faulty pattern before any file is read."""
    if options.format and options.format not in BINARY_FORMATS:
        format_named(options.format)
    if options.domain_pattern:
        compile_pattern(options.domain_pattern)


def warn_of_unused_options(path: StrPath, options: Reading, used: set[str], kind: str) -> None:
    """Warn of each option that was set but not `used`. `kind` says what was read."""
    for name in options.model_dump(exclude_defaults=True, exclude=used):
        logger.warning("%s: --%s does not apply to %s.", path, name.replace("_", "-"), kind)


def _no_sentences(path: StrPath, out: Builder) -> DomainsimError:
    left_out = f" ({'; '.join(out.notes)})" if out.notes else ""
    has_unselected_texts = any(out.has_skipped("text", layout.not_selected) for layout in LAYOUTS)
    remedy = "Use --all-texts to read those too." if has_unselected_texts else _LOOKED_FOR
    return input_error(path, f"holds no sentences{left_out}. {remedy}")


def _choose_files(
    sources: list[Source], options: Reading, out: Builder
) -> tuple[list[Chosen], dict[str, str]]:
    """The files to read, and the domain of each if there is a sheet of domains."""
    sheet, sources = _set_sheets_aside(sources, options)
    listed_domains = read_domain_sheet(sheet, sources) if sheet else {}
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


def _finish_layouts(corpus: Corpus) -> Kept:
    """Every layout gets its turn, because a file with any name can hold texts of a named corpus."""
    kept = keep_all(corpus)
    for layout in LAYOUTS:
        rest = layout.finish(kept.corpus)
        if len(rest.sentences) < len(kept.sentences):
            kept = Kept(rest.corpus, [kept.sentences[number] for number in rest.sentences])
        else:
            kept = Kept(rest.corpus, kept.sentences)
    return kept


def _read_files(
    chosen: list[Chosen], options: Reading, is_single_file: bool, verbatim: bool, workers: int
) -> Iterator[ReadFile]:
    read_file = partial(_read_file, options=options, is_single_file=is_single_file, verbatim=verbatim)
    if workers < 2 or len(chosen) < _MIN_FILES_FOR_WORKERS:
        yield from map(read_file, chosen)
        return
    # Forked, because a spawned worker would run a workflow script again.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
        # Batches bound the memory of the results that wait to be merged.
        batch_size = workers * _TASKS_PER_BATCH_AND_WORKER * _FILES_PER_TASK
        for start in range(0, len(chosen), batch_size):
            yield from pool.map(read_file, chosen[start : start + batch_size], chunksize=_FILES_PER_TASK)


def _read_file(chosen: Chosen, options: Reading, is_single_file: bool, verbatim: bool) -> ReadFile:
    """A problem with the content is returned, not raised: it does not matter if the file is a stray."""
    source = chosen.source
    out = Builder(verbatim)
    content = source.read()
    n_bytes = len(content)
    for name, binary in BINARY_FORMATS.items():
        if options.format == name or binary.detect(content):
            try:
                out.start_document(source.name, chosen.domain)
                binary.read(content, str(source), out, options)
            except DomainsimError as error:
                return ReadFile(source, name, Builder(), error, n_bytes)
            return ReadFile(source, name, out, n_bytes=n_bytes)
    try:
        file = decode(content, str(source))
    except NotTextError as error:
        return ReadFile(source, None, out, error)
    except DamagedTextError as error:  # its format tells whether it is a stray
        file = decode(content.decode(errors="replace").encode(), str(source))
        return ReadFile(source, options.format or detect_format(file), out, error, n_bytes)
    del content  # a large file should not be in memory twice
    if not file.head:
        return ReadFile(source, BLANK, out)

    format_name = None
    try:
        format_name = options.format or detect_format(file)
        if not format_name:
            refuse_entity_declarations(file)
            raise file.error(f"is markup of a kind that cannot be read. {_LOOKED_FOR}")
        if is_single_file and any(format_name in one.formats for one in LAYOUTS if one.reads_any_single_file):
            options = options.model_copy(update={"all_texts": True})
        out.start_document(source.name, chosen.domain)
        FORMATS[format_name].read(file, out, options)
    except DomainsimError as error:
        return ReadFile(source, format_name, Builder(), error, n_bytes)
    return ReadFile(source, format_name, out, n_bytes=n_bytes)
