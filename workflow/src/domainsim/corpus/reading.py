"""Read a corpus from a path."""

import logging
from pathlib import Path

from domainsim.corpus.builder import Builder
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.formats.registry import FORMATS, detect_format, format_named
from domainsim.corpus.sources import list_sources, name_of
from domainsim.corpus.store import load_corpus
from domainsim.corpus.text import decode
from domainsim.errors import input_error
from domainsim.files import StrPath

logger = logging.getLogger(__name__)
_SHEETS = ("cats.txt", "categories.txt")


def read_corpus(path: StrPath, *, format: str | None = None) -> Corpus:
    """Read a file, a folder or an archive. The format is detected from the content unless it is given."""
    if Path(path).suffix == ".npz" and Path(path).is_file():
        return load_corpus(path)
    sources = list_sources(path)
    sheet = next((source for source in sources if source.name in _SHEETS), None)
    listed = dict(line.split() for line in sheet.read().decode().splitlines()) if sheet else None
    out = Builder()
    for source in sources:
        if listed is not None and source.name not in listed:
            continue
        file = decode(source.read(), str(source))
        if file.head:
            domain = listed[source.name] if listed else Path(Path(source.name).parts[0]).stem
            out.start_document(source.name, domain)
            (format_named(format) if format else detect_format(file)).read(file, out)
    corpus = out.build(name_of(path))
    if not corpus.n_tokens:
        raise input_error(path, f"holds no sentences. Looked for text in the formats {', '.join(FORMATS)}.")
    for note in corpus.notes:
        logger.warning("%s: %s", path, note)
    return corpus
