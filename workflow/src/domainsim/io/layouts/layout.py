"""What the reader must know about a named corpus of which only some files or texts are to be read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from domainsim.io.sources import Source


class Chosen(NamedTuple):
    """A file of the corpus."""

    source: Source
    #: Its domain, if its name tells.
    domain: str = ""
    #: Why it is not to be read, if it is not.
    left_out: str = ""


class Layout(NamedTuple):
    """How a named corpus is laid out, and which of its texts are read unless `all_texts` is set."""

    #: The formats that it comes in.
    formats: tuple[str, ...]
    #: Given all files and the option `all_texts`, the files of the corpus. Empty if this is another corpus.
    choose_files: Callable[[Sequence[Source], bool], list[Chosen]]
    #: The reason given for a text that only `all_texts` would have read.
    not_selected: str
