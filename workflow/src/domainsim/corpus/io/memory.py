"""Read a corpus from Python objects, as if they were the records of a JSON Lines file."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domainsim.config.reading import Reading
from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.io.builder import Builder
from domainsim.corpus.io.formats.records import Origin, Record, read_records
from domainsim.corpus.io.reading import check_options, warn_of_unused_options
from domainsim.corpus.values import as_list, describe, is_missing, is_sequence
from domainsim.errors import counted, input_error

logger = logging.getLogger(__name__)
_WHAT_TO_GIVE = "Give a Corpus, a path, a list of texts or of token lists, a DataFrame, or a list of records."


def corpus_from(data: object, options: Reading, name: str) -> Corpus:
    """The corpus in a table, or in a sequence of texts, token lists, (word, tag) lists or records.

    Each row or item is a document. `name` names the corpus, in messages too, and is the domain of each
    document that has no field `domain`. Messages count records from 1.
    """
    check_options(options)
    origin = Origin(name, stem=name, unit="record")
    records = _records_in(data, options.text_field or "text", origin)

    out = Builder()
    out.start_document(name)  # as the reader of files does, so that documents get the same numbers
    read_records(list(enumerate(records, start=1)), origin, out, options)
    if not out.n_sentences:
        left_out = f" ({'; '.join(out.notes)})" if out.notes else ""
        raise input_error(name, f"holds no sentences{left_out}. Give at least one text.")
    out.untagged = out.untagged or (
        "Give every sentence its tags: as (word, tag) pairs, or as lists in the fields 'tokens' and 'tags'."
    )
    corpus = out.build(name)

    for note in corpus.notes:
        logger.warning("%s: %s", name, note)
    warn_of_unused_options(name, options, out.used_options | {"domains"}, "data in memory")
    use_own_domains = options.domains == "auto"
    documents = [
        Document(document.name, document.domain if use_own_domains and document.domain else name)
        for document in corpus.documents
    ]
    return replace(corpus, documents=tuple(documents))


def _records_in(data: object, text_field: str, origin: Origin) -> list[Record]:
    items = [item._asdict() if hasattr(item, "_asdict") else item for item in _items_in(data, origin)]
    if any(isinstance(item, Mapping) for item in items):
        class_names = _class_names(data)
        return [_plain_record(item, class_names, origin, number) for number, item in enumerate(items, 1)]
    if items and all(_is_pair(item) and isinstance(item, tuple) for item in items):
        # These are more often tagged words, or texts with their labels, than sentences of two tokens.
        raise origin.error(
            "is a flat list of pairs. Give a list of (word, tag) pairs for each sentence, or the texts alone."
        )
    return [_record_around(item, text_field, origin, number) for number, item in enumerate(items, 1)]


def _items_in(data: Any, origin: Origin) -> list[Any]:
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


def _class_names(data: object) -> dict[str, dict[int, str]]:
    """For each field that a Hugging Face dataset stores as `ClassLabel` ids, the name of each id."""
    features = getattr(data, "features", None)
    if not isinstance(features, Mapping):
        return {}
    names = {}
    for field, feature in features.items():
        # A list of labels is described by `[label]`, or by an object whose `feature` is the label.
        label = feature[0] if isinstance(feature, list) else getattr(feature, "feature", feature)
        if label_names := getattr(label, "names", None):
            names[field] = dict(enumerate(label_names))
    return names


def _plain_record(
    item: object, class_names: dict[str, dict[int, str]], origin: Origin, number: int
) -> Record:
    """The record with the types that JSON has, and with names for its class ids."""
    if is_missing(item):
        return {}
    if not isinstance(item, Mapping):
        raise origin.error(f"is {describe(item)}, but others are records. Give items of one kind.", number)
    record = {}
    for field, value in item.items():
        if hasattr(value, "tolist") or is_sequence(value):
            value = as_list(value)  # which turns one of NumPy's numbers into a plain number
        if names := class_names.get(field):
            value = _named(value, names)
        record[str(field)] = value
    return record


def _named(ids: Any, names: dict[int, str]) -> Any:
    """An id without a name, such as the -1 of an unlabelled example, counts as missing."""
    if isinstance(ids, list):
        return [_named(one, names) for one in ids]
    return names.get(ids)


def _record_around(item: object, text_field: str, origin: Origin, number: int) -> Record:
    """The record for a text, a list of tokens or a list of (word, tag) pairs."""
    if isinstance(item, str) or is_missing(item):
        return {text_field: item}
    if not is_sequence(item):
        raise origin.error(f"is {describe(item)}. Give a text, a list of tokens or a record.", number)
    tokens = as_list(item)
    if tokens and all(map(_is_pair, tokens)):
        return {text_field: [word for word, _ in tokens], "tags": [tag for _, tag in tokens]}
    return {text_field: tokens}


def _is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[0], str)
