"""A pool that is read as a stream: tables with a text in each row, of any number and size."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from domainsim.digests import hash_of_file
from domainsim.errors import DomainsimError, counted
from domainsim.files import StrPath
from domainsim.io.corpora import check_options
from domainsim.io.domains import SHEET_NAMES
from domainsim.io.formats.counts import counts_in_table
from domainsim.io.guard import is_stream
from domainsim.io.options import Reading
from domainsim.io.records import choice
from domainsim.io.records.cells import holds_lists
from domainsim.io.records.table import Field, Table
from domainsim.io.records.token_rows import word_field
from domainsim.io.rows.batches import Batch, batches_of
from domainsim.io.rows.objects import rows_in_memory
from domainsim.io.rows.opening import open_rows
from domainsim.io.rows.row import SAMPLE_SIZE, Dialect, Origin, Row, Rows
from domainsim.io.sources import Source, list_sources

logger = logging.getLogger(__name__)
#: Any other reading option is about tokens, tags or domains, which only a `Corpus` has.
_STREAM_OPTIONS = {"format", "text_field", "sheet", "encoding"}


@dataclass(frozen=True, eq=False)
class Shard:
    """One table of a pool. It holds none of its file, since a pool may have thousands."""

    #: None for data in memory.
    source: Source | None
    origin: Origin
    dialect: Dialect
    read: Callable[[], Iterable[Row]]
    text: Field
    domain: Field | None

    def batches(self) -> Iterator[Batch]:
        return batches_of(self.source, self.origin, self.dialect, self.read)

    def field(self, name: str, option: str) -> Field:
        """Return the field that an option names."""
        table = _first_rows(self.read(), self.origin, self.dialect)
        if field := table.find(name):
            return field
        remedy = f"Give one of these to {self.origin.option(option)}."
        raise self.origin.error(f"has no field {name!r}, but: {table.field_names}. {remedy}")

    def digest(self) -> str:
        """Return a digest of the content, and of how it is read."""
        digest = hashlib.sha256(repr((self.text, self.dialect.encoding, self.dialect.columns)).encode())
        source = self.source
        # A member of an archive, a pipe and a workbook's sheet have no file to themselves.
        if source and not source.member and source.content is None and self.dialect.format != "xlsx":
            digest.update(hash_of_file(source.path).encode())
        else:
            for row in self.read():
                digest.update(ascii(row.record).encode())
        return digest.hexdigest()


def shard_of_rows(rows: Sequence[Row]) -> Shard:
    """Return one or more rows that have been read already."""
    return Shard(None, rows[0].origin, Dialect("memory"), lambda: rows, Field(("text",)), None)


def shard_of_texts(texts: Sequence[str], name: str) -> Shard:
    origin = Origin(name, name, "record", in_memory=True)
    return shard_of_rows([Row(origin, number, {"text": text}, text) for number, text in enumerate(texts, 1)])


def shards_in_memory(data: object, name: str, options: Reading) -> list[Shard] | None:
    """Return a DataFrame or a sequence as one shard, or None unless it has a text in each row."""
    shard = _shard_of(rows_in_memory(data, name), None, options) if _can_stream(options) else None
    return [shard] if shard else None


def shards_at(paths: Sequence[StrPath], options: Reading) -> list[Shard] | None:
    """Return the tables at these paths, or None if the files are something else, such as CoNLL or prose.

    The largest file at a path decides. Files with its suffix must be tables too. Others are left out with a
    warning, if they are not tables and together are smaller than a hundredth of the tables.
    """
    if not _can_stream(options):
        return None
    found = []
    for path in paths:
        if not (shards := _shards_below(Path(path), options)):
            return None
        found += shards
    return found


def _shards_below(path: Path, options: Reading) -> list[Shard] | None:
    if is_stream(path) or path.suffix == ".npz":  # a pipe can be read only once
        return None
    sizes = {source: size for source in list_sources(path) if (size := source.stored_size())}
    if not sizes or any(source.name in SHEET_NAMES for source in sizes):
        return None
    largest = max(sizes, key=sizes.__getitem__)
    if not (first := open_shard(largest, options)):
        return None
    shards, strays = [], []
    for source in sizes:
        if source.suffix == largest.suffix:
            if shard := first if source is largest else open_shard(source, options):
                shards.append(shard)
            elif not _is_empty(source, options):
                return None
        elif source.suffix != ".json" and (shard := _shard_if_sound(source, options)):
            shards.append(shard)
        else:  # a file called .json beside others describes them
            strays.append(source)
    if 100 * sum(map(sizes.__getitem__, strays)) > sum(sizes.values()):
        return None
    if strays:
        logger.warning(
            "%s: left out %s unlike the others, such as %s.", path, counted(len(strays), "file"), strays[0]
        )
    return shards


def _is_empty(source: Source, options: Reading) -> bool:
    rows = open_rows(source, options)
    return not any(rows) if rows else not source.read(2**16).strip()


def _shard_if_sound(source: Source, options: Reading) -> Shard | None:
    try:
        return open_shard(source, options)
    except DomainsimError:
        if source.suffix in (".jsonl", ".parquet"):  # a damaged shard must not pass for a stray
            raise
        return None


def open_shard(source: Source, options: Reading) -> Shard | None:
    """Return a file as a shard, or None unless it is a table with a text in each row."""
    rows = open_rows(source, options)
    return _shard_of(rows, source, options) if rows else None


def _can_stream(options: Reading) -> bool:
    check_options(options)
    return not options.model_dump(exclude_defaults=True, exclude=_STREAM_OPTIONS)


def _first_rows(rows: Iterable[Row], origin: Origin, dialect: Dialect) -> Table:
    return Table([(row.number, row.record) for row in islice(rows, SAMPLE_SIZE)], origin, dialect)


def _shard_of(rows: Rows, source: Source | None, options: Reading) -> Shard | None:
    table = _first_rows(rows, rows.origin, rows.dialect)
    if not table.rows or (not options.text_field and counts_in_table(table)) or word_field(table, options):
        return None
    # The user has not seen the field of bare texts, and so cannot mean it.
    is_bare = not rows.dialect.has_names and rows.dialect.columns == ("text",)
    text = choice.text_field(table, None if is_bare else options.text_field)
    if holds_lists(table.sample(text)) or choice.tag_field(table, text, False, None):
        return None
    domain = next(iter(table.with_keys(("domain",))), None)
    if source is None:
        return Shard(None, rows.origin, rows.dialect, rows.read, text, domain)

    def read() -> Iterable[Row]:
        return open_rows(source, options) or ()

    return Shard(source, rows.origin, rows.dialect, read, text, domain)
