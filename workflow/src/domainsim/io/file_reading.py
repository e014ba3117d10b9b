"""Turn each of a corpus's files into sentences: read its bytes, recognise its format, and parse it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from domainsim.errors import DomainsimError
from domainsim.io.builder import Builder
from domainsim.io.formats.markup import refuse_entity_declarations
from domainsim.io.formats.registry import BINARY_FORMATS, FORMATS, WEAKLY_DETECTED, detect_format
from domainsim.io.layouts.layout import Chosen
from domainsim.io.layouts.registry import LAYOUTS
from domainsim.io.options import Reading
from domainsim.io.refused import refuse_binary, refuse_other_xml, refuse_text
from domainsim.io.sources import usual_size
from domainsim.io.strays import BLANK, ReadFile
from domainsim.io.text import TextFile, WrongEncodingError, decode
from domainsim.io.workers import map_files

LOOKED_FOR = f"Looked for text in the formats {', '.join(FORMATS)}."
#: Formats with no mark of their own, for which one that we refuse can pass.
_UNMARKED = {*WEAKLY_DETECTED, "columns", "jsonl", "penn", "slash"}
#: The same, but their files may have lines of markup around the text.
_AMONG_MARKUP = {"underscore", "vertical"}
#: In bytes. A smaller file is read in less time than it takes to pass it to another process and back.
_SMALL_FILE = 2000
_SMALL_FILES_PER_BATCH = 100


class _Recognised(NamedTuple):
    """A text file that has not been parsed yet."""

    chosen: Chosen
    file: TextFile
    format: str
    n_bytes: int


def read_files(
    files: Sequence[Chosen], options: Reading, verbatim: bool, workers: int, description: str
) -> Iterator[ReadFile]:
    """In their order. A problem with the content is returned, not raised: the file may be a stray."""
    batch_size = 1
    if usual_size([file.source for file in files]) < _SMALL_FILE:
        batch_size = _SMALL_FILES_PER_BATCH
        workers = 1
    batches = [files[start : start + batch_size] for start in range(0, len(files), batch_size)]
    read_batch = partial(_read_batch, options=options, verbatim=verbatim)
    return chain.from_iterable(map_files(read_batch, batches, workers, description))


def _read_batch(batch: Sequence[Chosen], options: Reading, verbatim: bool) -> list[ReadFile]:
    """All files go through one step before the next, so that its code stays in the processor's cache."""
    contents = [chosen.source.read() for chosen in batch]
    files = [_recognise(*pair, options, verbatim) for pair in zip(batch, contents, strict=True)]
    del contents  # a large file should not be in memory twice
    return [_parse(file, options, verbatim) if isinstance(file, _Recognised) else file for file in files]


def _recognise(chosen: Chosen, content: bytes, options: Reading, verbatim: bool) -> _Recognised | ReadFile:
    """A file that is binary, blank or refused is done with after this step."""
    source = chosen.source
    format_name = None
    try:
        for name, binary in BINARY_FORMATS.items():
            if options.format == name or binary.detect(content):
                format_name = name
                out = _builder_for(chosen, verbatim)
                binary.read(content, str(source), out, options)
                return ReadFile(source, name, out, n_bytes=len(content))
        refuse_binary(content, str(source))
        file = decode(content, str(source), options.encoding, source)
        if not file.head:
            return ReadFile(source, BLANK, Builder())
        return _Recognised(chosen, file, options.format or _format_of(file), len(content))
    except WrongEncodingError as error:  # its format tells whether it is a stray
        format_name = options.format or detect_format(TextFile(str(source), content.decode("latin-1")))
        return ReadFile(source, format_name, Builder(), error, len(content))
    except DomainsimError as error:
        return ReadFile(source, format_name, Builder(), error, len(content))


def _parse(recognised: _Recognised, options: Reading, verbatim: bool) -> ReadFile:
    chosen, file, format_name, n_bytes = recognised
    if chosen.is_named_alone and any(
        format_name in one.formats for one in LAYOUTS if one.reads_any_single_file
    ):
        options = options.model_copy(update={"all_texts": True})
    out = _builder_for(chosen, verbatim)
    try:
        FORMATS[format_name].read(file, out, options)
    except DomainsimError as error:
        return ReadFile(chosen.source, format_name, Builder(), error, n_bytes)
    out.used_options.add("encoding")
    return ReadFile(chosen.source, format_name, out, None, n_bytes, file.encoding)


def _builder_for(chosen: Chosen, verbatim: bool) -> Builder:
    out = Builder(verbatim)
    out.start_document(chosen.source.name, chosen.domain)
    return out


def _format_of(file: TextFile) -> str:
    format_name = detect_format(file)
    if format_name is None:
        refuse_entity_declarations(file)
    if format_name is None or format_name in _UNMARKED | _AMONG_MARKUP:
        refuse_text(file)
        if format_name not in _AMONG_MARKUP:
            refuse_other_xml(file)
    if format_name is None:
        raise file.error(f"is in no format that can be read. {LOOKED_FOR}")
    return format_name
