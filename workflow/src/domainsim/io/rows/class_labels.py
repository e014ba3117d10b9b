"""Hugging Face datasets store labels as numbers, and their names in a description of the fields."""

import json
from collections.abc import Mapping
from typing import Any

from domainsim.io.rows.row import Record

#: For each field that holds `ClassLabel` ids, the name of each id. pandas may make floats of ids.
ClassNames = dict[str, dict[float, str]]


def class_names(features: object) -> ClassNames:
    """From a dataset's `features`, as objects or as the JSON that describes them."""
    if not isinstance(features, Mapping):
        return {}
    names: ClassNames = {}
    for field, feature in features.items():
        # A list of labels is described by `[label]`, or by an object whose `feature` is the label.
        label = feature[0] if isinstance(feature, list) and feature else _part(feature, "feature") or feature
        label_names = _part(label, "names")
        if label_names and isinstance(label_names, list | tuple):
            names[field] = dict(enumerate(label_names))
    return names


def class_names_in_schema(schema: Any) -> ClassNames:
    """From the metadata of an Arrow or Parquet schema."""
    try:
        return class_names(json.loads(schema.metadata[b"huggingface"])["info"]["features"])
    except (AttributeError, KeyError, TypeError, ValueError):  # another program wrote it
        return {}


def with_names(record: Record, names: ClassNames) -> Record:
    return record | {field: _named(record[field], names[field]) for field in names if field in record}


def _part(description: object, name: str) -> Any:
    return description.get(name) if isinstance(description, Mapping) else getattr(description, name, None)


def _named(ids: Any, names: dict[float, str]) -> Any:
    """An id without a name, such as the -1 of an unlabelled example, counts as missing."""
    if isinstance(ids, list):
        return [_named(one, names) for one in ids]
    return names.get(ids) if isinstance(ids, int | float) else ids
