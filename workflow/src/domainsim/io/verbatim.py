"""What a reader keeps beside a corpus so that its sentences or rows can be written out as they were."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from domainsim.arrays import Ints
from domainsim.io.rows.row import Dialect, Row


class Frame(NamedTuple):
    """What a file needs around its sentences."""

    suffix: str = ".txt"
    header: str = ""
    footer: str = ""
    #: Its columns or fields. Sentences that differ in these cannot share a file.
    layout: tuple[int | str, ...] = ()


class Marker(NamedTuple):
    """The lines that start a document and that end it, in the formats that have such lines."""

    start: str = ""
    end: str = ""


@dataclass
class Verbatim:
    #: None if the files differ in format, so that their sentences cannot share a file.
    frame: Frame | None = None
    #: Each sentence as its file had it, with all its annotation, and the place of its document in `markers`.
    sentences: list[tuple[str, int]] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    #: All rows of the tables that have a text per row, also the rows without text.
    rows: list[Row] = field(default_factory=list)
    #: For each sentence from such a table, its place in `rows`.
    row_ids: list[int] = field(default_factory=list)
    #: The different ways in which the tables among the files are stored.
    dialects: list[Dialect] = field(default_factory=list)
    #: The tag of each token, with _ for a missing one. A corpus that lacks any tag has none itself.
    tags: Ints | None = None
    #: The columns or fields that have values which the corpus does not hold.
    unread: list[str] = field(default_factory=list)

    def absorb(self, other: Self) -> None:
        """Append what was kept of another file."""
        self.sentences += [(text, len(self.markers) + document) for text, document in other.sentences]
        self.markers += other.markers
        self.row_ids += [len(self.rows) + number for number in other.row_ids]
        self.rows += other.rows
        self.dialects += [dialect for dialect in other.dialects if dialect not in self.dialects]
        self.unread += [name for name in other.unread if name not in self.unread]
