"""The instances that `features` checks: a test table and a training table, with their columns matched."""

from typing import Any, NamedTuple

import pandas as pd

from domainsim.api.arguments import as_path, as_table, is_path
from domainsim.api.reader import label_of
from domainsim.corpus.io.instance_files import Table, read_instances
from domainsim.errors import input_error, unknown_name

#: Each column's values, by its name.
Columns = dict[str, tuple[str, ...]]


class Instances(NamedTuple):
    """`test` and `train` have the same features, in the same order."""

    test: Columns
    train: Columns
    train_classes: tuple[str, ...]


def as_instances(test: Any, train: Any, class_column: str | None, header: bool | None) -> Instances:
    """From the arguments of `features`."""
    test_label = label_of(test, "test")
    train_label = label_of(train, "train")

    training = _as_rows(train, "train", header)
    numbers = [str(number + 1) for number in range(len(training.rows[0]))]
    train_columns = _columns(training, default_names=numbers)
    names = list(train_columns)
    class_name = _class_name(class_column, names, train_label)
    features = [name for name in names if name != class_name]
    if not features:
        raise input_error(train_label, "has one column only. Give the features, and then the class.")

    testing = _as_rows(test, "test", header)
    if testing.names and not training.names:
        # Columns are then matched by place. What passed for a file's header is its first instance.
        testing = Table(None, [testing.names, *testing.rows] if is_path(test) else testing.rows)
    width = len(testing.rows[0])
    if testing.names is None and width not in (len(names), len(features)):
        raise input_error(
            test_label, f"has {width} columns, and {train_label} has {len(names)}. Give the same."
        )
    test_columns = _columns(testing, default_names=names if width == len(names) else features)
    for name in features:
        if name not in test_columns:
            remedy = "Add it, or use --no-header if it has no names." if is_path(test) else "Add it."
            raise input_error(test_label, f"has no column {name!r}. {remedy}")
    return Instances(
        test={name: test_columns[name] for name in features},
        train={name: train_columns[name] for name in features},
        train_classes=train_columns[class_name],
    )


def _as_rows(value: Any, name: str, header: bool | None) -> Table:
    if is_path(value):
        return read_instances(as_path(value, name), header)
    table = as_table(value, name)
    if table.empty:
        raise input_error(name, "has no instances. Give a row for each.")
    has_names = list(table.columns) != list(range(table.shape[1]))
    rows = [list(map(_cell_text, row)) for row in table.itertuples(index=False, name=None)]
    return Table(list(map(str, table.columns)) if has_names else None, rows)


def _cell_text(value: Any) -> str:
    """As a sheet would have it. One gap makes pandas turn a column's 1 into 1.0, which is the same value."""
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _columns(table: Table, default_names: list[str]) -> Columns:
    """A name that several columns have gets each one's number."""
    names = table.names or default_names
    unique = [name if names.count(name) == 1 else f"{name} ({place})" for place, name in enumerate(names, 1)]
    return dict(zip(unique, zip(*table.rows, strict=True), strict=True))


def _class_name(class_column: str | None, names: list[str], label: str) -> str:
    """The column with that name, else with that number, and by default the last."""
    if not class_column:
        return names[-1]
    if class_column in names:
        return class_column
    if class_column.isdecimal() and 1 <= int(class_column) <= len(names):
        return names[int(class_column) - 1]
    raise input_error(label, unknown_name("column", class_column, names))
