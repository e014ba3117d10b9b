"""Turn each of a corpus's files into sentences: read its bytes, recognise its format, and parse it."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from threading import Thread

from domainsim.errors import DomainsimError
from domainsim.io.builder import Builder
from domainsim.io.formats.markup import refuse_entity_declarations
from domainsim.io.formats.registry import FORMATS, PLAIN, WEAKLY_DETECTED, detect_format
from domainsim.io.formats.tables import read_table
from domainsim.io.layouts.layout import Chosen
from domainsim.io.options import Reading
from domainsim.io.refused import refuse_marked_text, refuse_unless_text
from domainsim.io.rows.opening import binary_format, binary_rows
from domainsim.io.sources import usual_size
from domainsim.io.strays import BLANK, ReadFile
from domainsim.io.text import TextFile, WrongEncodingError, decode
from domainsim.progress import task

#: Formats with no mark of their own, for which one that we refuse can pass.
_UNMARKED = {*WEAKLY_DETECTED, "columns", "jsonl", "penn", "slash"}
#: The same, but their files may have lines of markup around the text.
_AMONG_MARKUP = {"underscore", "vertical"}
#: In bytes. A smaller file is read in less time than it takes to pass it to another process and back.
_SMALL_FILE = 2000
_MIN_FILES_PER_TASK = 8
_MAX_TASKS = 500
_TASKS_PER_BATCH_AND_WORKER = 8


def read_files(
    files: Sequence[Chosen],
    options: Reading,
    verbatim: bool,
    is_named_alone: bool,
    workers: int,
    description: str,
) -> Iterator[ReadFile]:
    """Read the files in order. A problem with the content is returned, not raised: it may be a stray's."""
    read = partial(_read_file, options=options, verbatim=verbatim, is_named_alone=is_named_alone)
    is_much = (
        len(files) >= 4 * _MIN_FILES_PER_TASK and usual_size([one.source for one in files]) >= _SMALL_FILE
    )
    is_parallel = is_much and workers > 1 and "fork" in multiprocessing.get_all_start_methods()
    with task(description, len(files)) as progress:
        for number, file in enumerate(
            _in_parallel(read, files, workers) if is_parallel else map(read, files), 1
        ):
            progress.update(number)
            yield file


def _in_parallel(
    read: Callable[[Chosen], ReadFile], files: Sequence[Chosen], workers: int
) -> Iterator[ReadFile]:
    files_per_task = max(_MIN_FILES_PER_TASK, len(files) // _MAX_TASKS)
    # Forked, because a spawned worker would run a workflow script again.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _follow_parent) as pool:
        # Batches bound the memory of the results that wait to be merged.
        batch_size = workers * _TASKS_PER_BATCH_AND_WORKER * files_per_task
        for start in range(0, len(files), batch_size):
            yield from pool.map(read, files[start : start + batch_size], chunksize=files_per_task)


def _follow_parent() -> None:
    """A killed parent cannot stop its workers, so each watches it. Ctrl-C is the parent's to handle."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        Thread(target=_exit_after, args=[parent.join], daemon=True).start()


def _exit_after(wait: Callable[[], None]) -> None:
    wait()
    os._exit(1)


def _read_file(chosen: Chosen, options: Reading, verbatim: bool, is_named_alone: bool) -> ReadFile:
    source = chosen.source
    content = source.read()
    n_bytes = len(content)
    out = Builder(verbatim)
    out.start_document(source.name, chosen.domain)
    format_name = None
    try:
        if format_name := binary_format(source, content, options):
            read_table(binary_rows(source, format_name, options), out, options)
            return ReadFile(source, format_name, out, None, n_bytes)
        file = decode(content, str(source), options.encoding, source)
        content = b""  # a large file should not be in memory twice
        if not file.head:
            return ReadFile(source, BLANK, out)
        format_name = options.format or _format_of(file)
        if is_named_alone and format_name == "bnc":  # the user wants this text, whatever its category
            options = options.model_copy(update={"all_texts": True})
        FORMATS[format_name].read(file, out, options)
    except DomainsimError as error:
        if isinstance(error, WrongEncodingError):  # its format tells whether it is a stray
            format_name = options.format or detect_format(TextFile(str(source), content.decode("latin-1")))
        return ReadFile(source, format_name, Builder(), error, n_bytes)
    out.used_options.add("encoding")
    return ReadFile(source, format_name, out, None, n_bytes, file.encoding)


def _format_of(file: TextFile) -> str:
    format_name = detect_format(file) or "text"
    if format_name in PLAIN and file.head[0].startswith("<"):
        refuse_entity_declarations(file)
    if format_name in _UNMARKED | _AMONG_MARKUP:
        refuse_marked_text(file, may_be_xml=format_name in _AMONG_MARKUP)
    if format_name in PLAIN:
        refuse_unless_text(file)
    return format_name
