"""Turn whatever was given for a corpus into a `Corpus`.

The commands import this module to declare their flags, so it loads the readers only when they are used.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from domainsim.api.arguments import is_path, wrong_argument
from domainsim.errors import DomainsimError
from domainsim.files import StrPath
from domainsim.printable import encodable

if TYPE_CHECKING:
    from domainsim.corpus.corpus import Corpus
    from domainsim.io.options import Reading
    from domainsim.io.verbatim import Verbatim

#: A `Corpus`, a path, texts, token lists, a DataFrame, or anything that iterates as records.
CorpusLike: TypeAlias = "Corpus | StrPath | Iterable[Any]"
#: Names with their corpora, a list of paths or of `Corpus` objects, or one corpus.
Corpora: TypeAlias = "Mapping[str, CorpusLike] | CorpusLike"
#: Users give the keys of the config's block `reading`. The commands give a `Reader` that has them.
ReadingOptions: TypeAlias = "Mapping[str, Any] | Reader | None"

_NAME_THEM = "Give a dict that names each corpus, as {'news': ..., 'web': ...}."


@dataclass(frozen=True)
class Reader:
    """Reads every corpus of one call, with the same options."""

    #: The keys of `reading` that were set.
    options: Mapping[str, Any]
    #: Processes for a corpus of many files. A script or a notebook cannot always start more than its own.
    workers: int = 1

    def as_corpus(self, value: Any, name: str, or_counts: bool = False) -> "Corpus":
        """Return the corpus for the argument `name`. Word counts are refused, unless `or_counts` is set."""
        return self._read(value, name, or_counts, verbatim=False)[0]

    def from_file(self, path: StrPath, or_counts: bool = False) -> "Corpus":
        return self.as_corpus(Path(path), "path", or_counts)

    def with_source(self, value: Any, name: str = "pool") -> "tuple[Corpus, Verbatim | None]":
        """Also return the sentences and rows as the input has them. A `Corpus`, even saved, has none."""
        return self._read(value, name, or_counts=False, verbatim=True)

    def _read(
        self, value: Any, name: str, or_counts: bool, verbatim: bool
    ) -> "tuple[Corpus, Verbatim | None]":
        from domainsim.corpus.corpus import Corpus
        from domainsim.io.corpora import read
        from domainsim.io.memory import read_data

        if isinstance(value, Corpus):
            corpus, source = value, None
        elif isinstance(value, str) and not _exists(value):
            raise DomainsimError(
                f"{name}: the path {value[:200]!r} does not exist. "
                "Check it, or if it is a text, give a list of texts."
            )
        elif is_path(value):
            corpus, source = read(value, self.settings(), self.workers, verbatim)
        elif isinstance(value, Iterable) and not isinstance(value, bytes):
            corpus, source = read_data(value, self.settings(), name, verbatim)
        else:
            raise wrong_argument(name, "a Corpus, a path, or a list or table of texts", value)
        if not or_counts:
            corpus.require_order("this command")
        return corpus, source

    def as_named_corpora(
        self, value: Any, name: str, by_domain: bool = False, or_counts: bool = False
    ) -> "dict[str, Corpus]":
        """With `by_domain`, a lone corpus that has several domains stands for those domains."""
        if isinstance(value, Mapping):
            if not value or not all(isinstance(key, str) for key in value):
                raise wrong_argument(name, "at least one corpus, each under a name that is a string", value)
            return {encodable(key): self.as_corpus(data, key, or_counts) for key, data in value.items()}

        items = _listed_corpora(value, name)
        corpora = {label_of(item, name): self.as_corpus(item, name, or_counts) for item in items}
        if len(corpora) < len(items) and not all(map(is_path, items)):
            raise DomainsimError(f"{name}: two of these corpora have one name. {_NAME_THEM}")
        first = next(iter(corpora.values()))
        if by_domain and len(items) == 1 and len(first.domains) > 1:
            return {domain: first.domain(domain) for domain in first.domains}
        return corpora

    def settings(self) -> "Reading":
        from domainsim.io.options import Reading
        from domainsim.settings import parse

        return parse(Reading, dict(self.options), "reading")


def as_reader(reading: ReadingOptions) -> Reader:
    if isinstance(reading, Reader):
        return reading
    if reading is not None and not isinstance(reading, Mapping):
        raise wrong_argument("reading", "a dict such as {'tag_column': 'xpos'}", reading)
    options = reading or {}
    reader = Reader({key: str(value) if isinstance(value, Path) else value for key, value in options.items()})
    reader.settings()  # refuses a wrong key even if no corpus has to be read
    return reader


def label_of(value: Any, name: str) -> str:
    """What a result calls a corpus: its path, its own name, or else the name of its argument."""
    from domainsim.corpus.corpus import Corpus

    if isinstance(value, Corpus):
        return encodable(value.name)
    return encodable(os.fsdecode(value)) if is_path(value) else name


def _listed_corpora(value: Any, name: str) -> list[Any]:
    """The items of a list of paths or of `Corpus` objects. Any other value is one corpus."""
    from domainsim.corpus.corpus import Corpus

    if not isinstance(value, list | tuple) or (value and isinstance(value[0], Mapping)):
        return [value]
    # A list of lists might be one corpus of token lists or several of texts, so it is not guessed at.
    if not value or not all(is_path(item) or isinstance(item, Corpus) for item in value):
        raise DomainsimError(f"{name}: a list should hold paths or Corpus objects. {_NAME_THEM}")
    return list(value)


def _exists(text: str) -> bool:
    """Unlike `Path`, `os.path` takes any text without raising an error, however long it is."""
    return os.path.exists(os.path.expanduser(text))  # noqa: PTH110, PTH111
