"""What the reader must know about a named corpus of which only some files or texts are to be read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from domainsim.io.sources import Source

if TYPE_CHECKING:  # the Snakefile imports this, and must not need NumPy
    from domainsim.corpus.corpus import Corpus


class Chosen(NamedTuple):
    """A file of the corpus."""

    source: Source
    #: Its domain, if its name tells.
    domain: str = ""
    #: Why it is not to be read, if it is not.
    left_out: str = ""
    #: Whether the user gave this file itself, and not a folder or an archive.
    is_named_alone: bool = False


class Kept(NamedTuple):
    """What remains of a corpus, and the numbers that those sentences had in it."""

    corpus: Corpus
    sentences: Sequence[int]


def keep_all(corpus: Corpus) -> Kept:
    return Kept(corpus, range(corpus.n_sentences))


@dataclass(frozen=True)
class Layout:
    """How a named corpus is laid out, and which of its texts are read unless `all_texts` is set."""

    #: The formats that it comes in.
    formats: tuple[str, ...]
    #: Given all files and the option `all_texts`, the files of the corpus. Empty if this is another corpus.
    choose_files: Callable[[Sequence[Source], bool], list[Chosen]]
    #: The reason given for a text that only `all_texts` would have read.
    not_selected: str
    #: A last step, for what can be decided only when all texts are read. It leaves other corpora as they are.
    finish: Callable[[Corpus], Kept] = keep_all
