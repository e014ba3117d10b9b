"""Outputs as scikit-learn's users hold them: an array from `predict_proba`, and the labels beside it."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

from domainsim.corpus.values import as_list, is_sequence
from domainsim.io.rows.objects import rows_in_memory
from domainsim.scoring.table import Table


def is_labelled_pair(data: Any) -> bool:
    """Whether this is a tuple such as `(probabilities, labels)` or `(texts, labels)`."""
    if not isinstance(data, tuple) or len(data) != 2 or _is_table(data[1]):
        return False
    return not any(isinstance(one, str | Mapping | tuple) or not hasattr(one, "__len__") for one in data)


def table_in_memory(data: Any, name: str) -> Table:
    """Read whatever `rows_in_memory` does, an array of probabilities, or a pair of either and labels."""
    if is_labelled_pair(data):
        table, labels = table_in_memory(data[0], name), as_list(data[1])
        if len(labels) != len(table.records):
            raise table.error(
                f"has {len(table.records):,} rows, but {len(labels):,} labels. Give one for each."
            )
        # `y_true` goes before a column `label` that the rows may have.
        return replace(
            table, records=[row | {"y_true": one} for row, one in zip(table.records, labels, strict=True)]
        )
    items = as_list(data) if is_sequence(data) and not _is_table(data) else None
    if items and isinstance(items[0], float) and not any(isinstance(item, str) for item in items):
        data = [{"y_pred_proba": item} for item in items]
    elif items and all(map(_is_numbers, items)):
        data = [
            {"probs": dict(enumerate(item))} if len(item) > 1 else {"y_pred_proba": item[0]} for item in items
        ]
    elif items is not None and iter(data) is data:  # looking has used it up
        data = items
    return Table.of(rows_in_memory(data, name))


def _is_table(data: Any) -> bool:
    return hasattr(data, "columns") or hasattr(data, "column_names")


def _is_numbers(item: Any) -> bool:
    return is_sequence(item) and isinstance(next(iter(item), None), Real)
