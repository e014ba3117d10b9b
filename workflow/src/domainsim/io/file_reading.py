"""Turn each of a corpus's files into sentences: read its bytes, recognise its format, and parse it."""

from collections.abc import Iterator, Sequence
from functools import partial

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
from domainsim.io.workers import map_files

#: Formats with no mark of their own, for which one that we refuse can pass.
_UNMARKED = {*WEAKLY_DETECTED, "columns", "jsonl", "penn", "slash"}
#: The same, but their files may have lines of markup around the text.
_AMONG_MARKUP = {"underscore", "vertical"}
#: In bytes. A smaller file is read in less time than it takes to pass it to another process and back.
_SMALL_FILE = 2000


def read_files(
    files: Sequence[Chosen], options: Reading, verbatim: bool, workers: int, description: str
) -> Iterator[ReadFile]:
    """Read the files in order. A problem with the content is returned, not raised: it may be a stray's."""
    if usual_size([file.source for file in files]) < _SMALL_FILE:
        workers = 1
    return map_files(partial(_read_file, options=options, verbatim=verbatim), files, workers, description)


def _read_file(chosen: Chosen, options: Reading, verbatim: bool) -> ReadFile:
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
        if chosen.is_named_alone and format_name == "bnc":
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
