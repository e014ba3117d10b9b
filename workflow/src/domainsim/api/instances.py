"""The instances that `features` checks: a test table and a training table, with their columns matched."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from domainsim.api.arguments import as_path, as_table, is_path
from domainsim.api.reader import label_of
from domainsim.arrays import Ints
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import input_error, unknown_name
from domainsim.io.builder import Column
from domainsim.io.instance_files import Table, cell_text, read_instances


class Instances(NamedTuple):
    """A row per feature and a column per instance. A value has the same number in `test` and in `train`."""

    features: list[str]
    test: Ints
    train: Ints
    train_classes: Ints


def as_instances(test: Any, train: Any, class_column: str | None, header: bool | None) -> Instances:
    """From the arguments of `features`."""
    test_label = label_of(test, "test")
    train_label = label_of(train, "train")

    training = _as_rows(train, "train", header)
    numbers = [str(number + 1) for number in range(training.cells.shape[1])]
    train_columns = _columns(training, default_names=numbers)
    names = list(train_columns)
    class_name = _class_name(class_column, names, train_label)
    features = [name for name in names if name != class_name]
    if not features:
        raise input_error(train_label, "has one column only. Give the features, and then the class.")

    testing = _as_rows(test, "test", header)
    if testing.names and not training.names:
        # Columns are then matched by place. What passed for a file's header is its first instance.
        first_rows = [testing.values.encode(testing.names)] if is_path(test) else []
        testing = Table(None, testing.values, np.vstack([*first_rows, testing.cells]))
    width = testing.cells.shape[1]
    if testing.names is None and width not in (len(names), len(features)):
        raise input_error(
            test_label, f"has {width} columns, and {train_label} has {len(names)}. Give the same."
        )
    test_columns = _columns(testing, default_names=names if width == len(names) else features)
    for name in features:
        if name not in test_columns:
            remedy = "Add it, or use --no-header if it has no names." if is_path(test) else "Add it."
            raise input_error(test_label, f"has no column {name!r}. {remedy}")

    values = Vocabulary([*testing.values, *training.values])
    from_test = values.encode(testing.values)
    from_train = values.encode(training.values)
    test_rows = np.empty((len(features), len(testing.cells)), np.int32)
    train_rows = np.empty((len(features), len(training.cells)), np.int32)
    for row, name in enumerate(features):
        both = np.concatenate([from_test[test_columns[name]], from_train[train_columns[name]]])
        test_rows[row], train_rows[row] = np.split(_numbered(both), [len(testing.cells)])
    return Instances(features, test_rows, train_rows, _numbered(train_columns[class_name]))


def _numbered(column: Ints) -> Ints:
    """Each value's place among those that the column has."""
    return np.unique(column, return_inverse=True)[1]


def _as_rows(value: Any, name: str, header: bool | None) -> Table:
    if is_path(value):
        return read_instances(as_path(value, name), header)
    table = as_table(value, name)
    if table.empty:
        raise input_error(name, "has no instances. Give a row for each.")
    has_names = list(table.columns) != list(range(table.shape[1]))
    cells = Column()
    for row in table.itertuples(index=False, name=None):
        cells.extend(map(cell_text, row))
    values, numbers = cells.finish()
    return Table(list(map(str, table.columns)) if has_names else None, values, numbers.reshape(table.shape))


def _columns(table: Table, default_names: list[str]) -> dict[str, Ints]:
    """Each column by its name. A name that several columns have gets each one's number."""
    names = table.names or default_names
    counts = Counter(names)
    unique = [name if counts[name] == 1 else f"{name} ({place})" for place, name in enumerate(names, 1)]
    return dict(zip(unique, table.cells.T, strict=True))


def _class_name(class_column: str | None, names: list[str], label: str) -> str:
    """Return the column with that name or number. By default it is `class`, `label` or the last."""
    if not class_column:
        named = [name for key in ("class", "label") for name in names if name.lower() == key]
        return named[0] if named else names[-1]
    if class_column in names:
        return class_column
    if class_column.isdecimal() and 1 <= int(class_column) <= len(names):
        return names[int(class_column) - 1]
    raise input_error(label, unknown_name("column", class_column, names))
