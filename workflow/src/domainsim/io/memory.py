"""Read a corpus from Python objects, as if they were the records of a JSON Lines file."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.values import as_list, describe, is_missing, is_sequence
from domainsim.errors import counted, input_error
from domainsim.io.builder import Builder
from domainsim.io.corpora import check_options, warn_of_unused_options
from domainsim.io.options import Reading
from domainsim.io.records.class_labels import class_names, class_names_in_schema, with_names
from domainsim.io.records.items import is_pair, record_around, without_field_names
from domainsim.io.records.sentences import read_table
from domainsim.io.records.table import Origin, Record, Table

logger = logging.getLogger(__name__)
_WHAT_TO_GIVE = "Give a Corpus, a path, a list of texts or of token lists, a DataFrame, or a list of records."


def corpus_from(data: object, options: Reading, name: str) -> Corpus:
    """The corpus in a table, or in a sequence of texts, token lists, (word, tag) lists or records.

    Each row or item is a document, unless it is one token.
    `name` names the corpus, in messages too, and is the domain of each
    document that has no field `domain`. Messages count records from 1.
    """
    check_options(options)
    origin = Origin(name, stem=name, unit="record", in_memory=True)

    out = Builder()
    out.start_document(name)  # as the reader of files does, so that documents get the same numbers
    _read_data(data, origin, out, options)
    if not out.n_sentences:
        left_out = f" ({'; '.join(out.notes)})" if out.notes else ""
        raise input_error(name, f"holds no sentences{left_out}. Give at least one text.")
    out.untagged = out.untagged or (
        "Give every sentence its tags: as (word, tag) pairs, or as lists in the fields 'tokens' and 'tags'."
    )
    corpus = out.build(name)

    for note in corpus.notes:
        logger.warning("%s: %s", name, note)
    for warning in out.warnings:
        logger.warning("%s", warning)
    warn_of_unused_options(name, options, out.used_options | {"domains"}, "data in memory")
    use_own_domains = options.domains == "auto"
    documents = [
        Document(document.name, document.domain if use_own_domains and document.domain else name)
        for document in corpus.documents
    ]
    return replace(corpus, documents=tuple(documents))


def _read_data(data: object, origin: Origin, out: Builder, options: Reading) -> None:
    items = [item._asdict() if hasattr(item, "_asdict") else item for item in items_in(data, origin)]
    numbered = list(enumerate(items, start=1))
    if any(isinstance(item, Mapping) for item in items):
        names = class_names(getattr(data, "features", None))
        if hasattr(data, "to_pylist"):
            names = class_names_in_schema(getattr(data, "schema", None))
        rows = [(number, with_names(plain_record(item, origin, number), names)) for number, item in numbered]
        read_table(Table(rows, origin), out, options)
        return
    if items and all(is_pair(item) and isinstance(item, tuple) for item in items):
        # These are more often tagged words, or texts with their labels, than sentences of two tokens.
        raise origin.error(
            "is a flat list of pairs. Give a list of (word, tag) pairs for each sentence, or the texts alone."
        )
    rows = [(number, record_around(item, origin, number)) for number, item in numbered]
    read_table(Table(rows, origin), out, without_field_names(options))


def items_in(data: Any, origin: Origin) -> list[Any]:
    """The rows of a table, or the items of a sequence. Most tables would iterate over their columns."""
    if isinstance(data, Mapping):
        return _rows_of_columns(data, origin)
    if hasattr(data, "columns") and hasattr(data, "iloc"):  # pandas
        if data.columns.has_duplicates:
            repeated = data.columns[data.columns.duplicated()][0]
            raise origin.error(f"has several columns called {repeated!r}. Keep one.")
        return data.to_dict("records")
    if hasattr(data, "to_dicts"):  # Polars
        return data.to_dicts()
    if hasattr(data, "to_pylist"):  # Arrow
        return data.to_pylist()
    if not is_sequence(data):
        raise origin.error(f"is {describe(data)}. {_WHAT_TO_GIVE}")
    return as_list(data)


def _rows_of_columns(table: Mapping[Any, Any], origin: Origin) -> list[Record]:
    columns = {}
    for heading, column in table.items():
        if hasattr(column, "column_names"):  # a Hugging Face DatasetDict
            raise origin.error(f"holds several datasets. Choose one, as with [{heading!r}].")
        if not is_sequence(column):
            raise origin.error(f"its column {heading!r} is {describe(column)}. Give a list for each column.")
        columns[heading] = as_list(column)
    if len({len(column) for column in columns.values()}) > 1:
        sizes = ", ".join(f"{heading!r} has {counted(len(rows), 'row')}" for heading, rows in columns.items())
        raise origin.error(f"has columns of unequal length ({sizes}). Give each a value for every row.")
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def plain_record(item: object, origin: Origin, number: int) -> Record:
    """The record with the types that JSON has."""
    if is_missing(item):
        return {}
    if not isinstance(item, Mapping):
        raise origin.error(f"is {describe(item)}, but others are records. Give items of one kind.", number)
    return {str(field): _plain(value) for field, value in item.items()}


def _plain(value: object) -> Any:
    if isinstance(value, Mapping):
        return {str(field): _plain(inner) for field, inner in value.items()}
    if hasattr(value, "tolist") or is_sequence(value):
        return as_list(value)  # which turns one of NumPy's numbers into a plain number
    return value
