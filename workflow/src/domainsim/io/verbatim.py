"""What a reader keeps beside a corpus so that its sentences or rows can be written out as they were."""

from collections.abc import Sequence
from typing import NamedTuple

from domainsim.io.builder import Builder, Frame
from domainsim.io.rows.row import Dialect, Row


class Verbatim(NamedTuple):
    #: None if the files differ in format, so that their sentences cannot share a file.
    frame: Frame | None
    #: Each sentence as its file had it, with all its annotation.
    sentences: Sequence[str]
    #: Per sentence its document, and per document the lines that start it and that end it.
    document_ids: Sequence[int]
    markers: Sequence[str]
    end_markers: Sequence[str]
    #: All rows of all files, also those without text. Empty unless each file is a table with a text per row.
    rows: Sequence[Row]
    #: Per sentence, its place in `rows`.
    row_ids: Sequence[int]
    #: The different ways in which the tables among the files are stored.
    dialects: Sequence[Dialect]
    #: If only some tokens have a tag, each sentence's tags, with _ for those that are missing.
    tags: Sequence[list[str]] | None
    #: The columns or fields that have values which the corpus does not hold.
    unread: Sequence[str]


def verbatim_of(out: Builder, frame: Frame | None, kept: Sequence[int]) -> Verbatim:
    """Collect what a builder holds of the sentences `kept`, once it has built its corpus."""
    has_rows = len(out.row_ids) == out.n_sentences
    return Verbatim(
        frame,
        [out.sources[number] for number in kept],
        [out.document_ids[number] for number in kept],
        out.markers,
        out.end_markers,
        out.rows if has_rows else [],
        out.row_ids if has_rows else [],
        out.dialects,
        [out.partial_tags[number] for number in kept] if out.partial_tags else None,
        list(out.unread),
    )
