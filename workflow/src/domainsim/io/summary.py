"""Tell the user what a read understood, in one line, and what about it is doubtful."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field

from domainsim.corpus.corpus import Corpus
from domainsim.errors import counted
from domainsim.files import StrPath
from domainsim.io.doubts import doubts_about
from domainsim.io.strays import ReadFile

logger = logging.getLogger(__name__)
_MAX_LISTED = 3


@dataclass
class HowRead:
    """The formats, columns and encodings of a corpus's files, each once, in the order of the files."""

    formats: dict[str, None] = field(default_factory=dict)
    encodings: dict[str, None] = field(default_factory=dict)
    n_files: int = 0
    #: A warning for each file whose encoding is in doubt.
    encoding_doubts: list[str] = field(default_factory=list)

    def add(self, file: ReadFile) -> None:
        if not file.content.n_sentences:
            return
        columns = file.content.columns
        self.formats[f"{file.format} [{columns}]" if columns else str(file.format)] = None
        self.n_files += 1
        if file.encoding:
            self.encodings[file.encoding] = None
        if file.encoding_doubt:
            self.encoding_doubts.append(file.encoding_doubt)

    def __str__(self) -> str:
        files = f"{self.n_files:,} files " if self.n_files > 1 else ""
        encodings = f" in {_listed(self.encodings)}" if self.encodings else ""
        return f"read {files}as {_listed(self.formats)}{encodings}"

    def warn_of_encodings(self) -> None:
        if self.encoding_doubts:
            n_more = len(self.encoding_doubts) - 1
            more = f" The same goes for {counted(n_more, 'other file')}." if n_more else ""
            logger.warning("%s%s", self.encoding_doubts[0], more)


def summarise(corpus: Corpus, place: StrPath, how: str, left_out: str = "") -> None:
    """Log the summary at INFO, which the command and the workflow show, and each doubt as a warning."""
    parts = [
        counted(corpus.n_tokens, "token"),
        counted(corpus.n_sentences, "sentence"),
        "no tags" if corpus.tags is None else counted(len(corpus.tagset), "tag"),
    ]
    logger.info("%s: %s: %s%s.", place, how, ", ".join(parts), f"; left out {left_out}" if left_out else "")
    if corpus.n_tokens:
        for doubt in doubts_about(corpus):
            logger.warning("%s: %s", place, doubt)


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    if len(names) > _MAX_LISTED:
        names[_MAX_LISTED:] = [f"{len(names) - _MAX_LISTED} more"]
    return " and ".join(names)
