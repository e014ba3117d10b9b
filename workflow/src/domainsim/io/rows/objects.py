"""The rows of Python objects: a DataFrame, a dataset, or a sequence of records, texts or token lists."""

from collections.abc import Mapping
from typing import Any

from domainsim.corpus.values import as_list, describe, is_missing, is_sequence
from domainsim.errors import counted
from domainsim.io.rows.class_labels import class_names, class_names_in_schema, with_names
from domainsim.io.rows.row import Dialect, Origin, Record, Row, Rows

_WHAT_TO_GIVE = "Give a Corpus, a path, a list of texts or of token lists, a DataFrame, or a list of records."


def rows_in_memory(data: Any, name: str) -> Rows:
    """Return the rows, with the types that JSON has. A bare text or list of tokens gets the field `text`."""
    origin = Origin(name, name, "record", in_memory=True)
    items = [item._asdict() if hasattr(item, "_asdict") else item for item in _items_in(data, origin)]
    has_names = any(isinstance(item, Mapping) for item in items)
    if not has_names and items and all(is_pair(item) and isinstance(item, tuple) for item in items):
        # These are more often tagged words, or texts with their labels, than sentences of two tokens.
        raise origin.error(
            "is a flat list of pairs. Give a list of (word, tag) pairs for each sentence, or the texts alone."
        )
    names = class_names(getattr(data, "features", None))
    if hasattr(data, "to_pylist"):  # Arrow
        names = class_names_in_schema(getattr(data, "schema", None))
    as_record = _plain_record if has_names else record_around
    rows = [
        Row(origin, number, with_names(as_record(item, origin, number), names), item)
        for number, item in enumerate(items, 1)
    ]
    return Rows(origin, Dialect("memory", () if has_names else ("text",), has_names), lambda: iter(rows))


def record_around(item: object, origin: Origin, number: int) -> Record:
    if isinstance(item, str) or is_missing(item):
        return {"text": item}
    if not is_sequence(item):
        raise origin.error(f"is {describe(item)}. Give a text, a list of tokens or a record.", number)
    tokens = as_list(item)
    if tokens and all(map(is_pair, tokens)):
        return {"text": [word for word, _ in tokens], "tags": [tag for _, tag in tokens]}
    return {"text": tokens}


def is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[0], str)


def _items_in(data: Any, origin: Origin) -> list[Any]:
    """Return the rows of a table, or the items of a sequence. Most tables iterate over their columns."""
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


def _plain_record(item: object, origin: Origin, number: int) -> Record:
    """Return the record with the types that JSON has."""
    if is_missing(item):
        return {}
    if not isinstance(item, Mapping):
        raise origin.error(f"is {describe(item)}, but others are records. Give items of one kind.", number)
    return {str(field): _plain(value) for field, value in item.items()}


def _plain(value: object) -> Any:
    if isinstance(value, Mapping):
        return {str(field): _plain(inner) for field, inner in value.items()}
    if hasattr(value, "tolist") or is_sequence(value):
        items = as_list(value)  # which turns one of NumPy's numbers into a plain number
        # pandas reads a list of lists from Parquet as an array of arrays.
        is_nested = isinstance(items, list) and items and hasattr(items[0], "tolist")
        return list(map(_plain, items)) if is_nested else items
    return value
