"""Tell the files of a corpus from strays that lie among them, such as notes, lists and metadata."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domainsim.errors import DomainsimError
from domainsim.io.builder import Builder
from domainsim.io.formats.registry import WEAKLY_DETECTED
from domainsim.io.rows.opening import BINARY_FORMATS
from domainsim.io.rows.row import NoRecordsError
from domainsim.io.sources import Source

#: The format of a file that holds only white space.
BLANK = "blank"
_MAX_METADATA_BYTES = 500
#: A lone JSON file more often describes a corpus than is one, so it must be this many times the plain text.
_LONE_JSON_MARGIN = 10


class ReadFile(NamedTuple):
    """One file's sentences, or why it could not be read."""

    source: Source
    format: str | None
    content: Builder
    problem: DomainsimError | None = None
    n_bytes: int = 0
    #: Empty for a binary format.
    encoding: str = ""

    @property
    def may_be_metadata(self) -> bool:
        """Whether it is JSON with no text, or one short object with no tags: a corpus can be described so."""
        if self.format != "jsonl":
            return False
        if self.problem:
            return isinstance(self.problem, NoRecordsError)
        is_annotated = self.content.n_sentences > 0 and self.content.is_tagged
        n_records = len(self.content.documents) - 1  # the first document stands for the file
        is_one_short_object = n_records == 1 and self.n_bytes < _MAX_METADATA_BYTES
        return is_one_short_object and self.source.suffix != ".jsonl" and not is_annotated


def without_strays(files: Iterable[ReadFile], out: Builder) -> Iterator[ReadFile]:
    """The files of the corpus. Raises the problem of the first that has one, and tells `out` of the strays.

    A stray is a file that is no annotated text, and whose suffix no file of the corpus has.
    """
    corpus_suffixes: set[str] = set()
    doubtful: list[ReadFile] = []
    for file in files:
        if file.format == BLANK:
            continue
        suffix = file.source.suffix
        could_be_anything = file.format in (*WEAKLY_DETECTED, *BINARY_FORMATS) or file.may_be_metadata
        if file.format is None or (could_be_anything and suffix not in corpus_suffixes):
            doubtful.append(file)
            continue
        if suffix not in corpus_suffixes:
            corpus_suffixes.add(suffix)
            # Earlier JSON files with this suffix belong to the corpus after all, and keep their place in it.
            yield from (_checked(earlier) for earlier in doubtful if _is_doubtful_json(earlier, suffix))
            doubtful = [earlier for earlier in doubtful if not _is_doubtful_json(earlier, suffix)]
        yield _checked(file)

    if not corpus_suffixes:
        corpus_suffixes = {file.source.suffix for file in _likeliest_corpus(doubtful)}
    for file in doubtful:
        if file.source.suffix in corpus_suffixes:
            yield _checked(file)
        else:
            out.skip("file", "unlike the corpus's others", str(file.source))


def _is_doubtful_json(file: ReadFile, suffix: str) -> bool:
    return file.may_be_metadata and file.source.suffix == suffix


def _checked(file: ReadFile) -> ReadFile:
    if file.problem:
        raise file.problem
    return file


def _n_sentences(files: list[ReadFile]) -> int:
    return sum(file.content.n_sentences for file in files)


def _likeliest_corpus(files: list[ReadFile]) -> list[ReadFile]:
    """With no annotated file, the corpus is the binary tables, plain text or JSON, whichever is most."""
    tables = [file for file in files if file.format in BINARY_FORMATS]
    json = [file for file in files if file.may_be_metadata]
    plain = [file for file in files if file.format in WEAKLY_DETECTED]
    # Tables are compressed, so their bytes say little. One that could not be read has no sentences.
    n_others = _n_sentences(json + plain)
    if tables and (_n_sentences(tables) > n_others or not n_others):
        return tables
    margin = _LONE_JSON_MARGIN if len(json) == 1 else 1
    if sum(file.n_bytes for file in json) > margin * sum(file.n_bytes for file in plain):
        return json
    # If no file is text, all count as the corpus, so that the user learns why they cannot be read.
    return plain or files
