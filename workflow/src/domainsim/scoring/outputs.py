"""From the `logits` or `probs` of some rows to checked probabilities."""

import reprlib
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.errors import DomainsimError, counted
from domainsim.io.records.cells import is_number
from domainsim.scoring.classes import ClassMap
from domainsim.scoring.output_fields import (
    Column,
    keys_for,
    output_columns,
    parse_cell,
    read_column,
    with_other_class,
)
from domainsim.scoring.predictions import Names
from domainsim.scoring.table import Table

#: How far from 1 a sum may be: as far as rounding each class to two decimals takes it, up to a limit.
_ROUNDING = 0.00501
_MAX_ROUNDING = 0.04
#: Fewer rows of logits may sum to 1 by chance.
_ENOUGH_TO_TELL = 5
#: Fewer distinct rows may be in one order by chance.
_ENOUGH_SORTED = 10


class Outputs(NamedTuple):
    classes: tuple[str, ...]
    #: Unit × class, and per example its number of units.
    probs: Floats
    lengths: Ints
    is_per_token: bool
    #: Whether the rows name the class of each number, so that their order cannot be wrong.
    is_keyed: bool


def read_outputs(rows: Table, classes: Sequence[str] | None) -> Outputs:
    """Read the probabilities. `classes` is the order of outputs that are not keyed by class."""
    if not (columns := output_columns(rows, classes)):
        raise rows.error(
            f"has no field 'logits' or 'probs', but: {rows.field_names}. "
            f"Add the model's outputs, or name a model to run with {rows.origin.option('model')}."
        )
    column = read_column(rows, *columns[0])
    if is_number(str(column.values[0]).replace(",", ".")):
        classes = classes or ("0", "1")
        column = with_other_class(column, str(columns[0][0]), classes, rows)
    values = [parse_cell(value, column, rows, place) for place, value in enumerate(column.values)]
    names = _keys_of(values[0])
    # The columns prob_1 and prob_2 may be the first and the second of a ranking.
    are_places = classes and not isinstance(columns[0][0], str) and all(map(str.isdecimal, names))
    is_keyed = bool(names) and not (are_places and names != list(classes or ()))
    if names and classes:
        keys = keys_for(classes, names)
        if len(keys) != len(names):
            problem = (
                f"has outputs for {', '.join(names)}, but the classes were given as {', '.join(classes)}"
            )
            raise rows.error(f"{problem}. Give the same names in both.", 0)
        names, order = keys, list(classes)
    elif names or classes:
        names = order = list(classes or names)
    else:
        remedy = f"State it with {rows.origin.option('classes')}, or key the outputs by class."
        raise rows.error(f"does not say in which order {column.name} has the classes. {remedy}")

    if len(order) < 2:
        raise rows.error(f"has one class in {column.name}. Give a value for every class, also of two.", 0)
    lists = [_as_list(value, names, column, rows, place) for place, value in enumerate(values)]
    is_per_token = isinstance(lists[0][0], list | tuple)
    lengths = np.array([len(one) for one in lists]) if is_per_token else np.ones(len(lists), np.int64)
    matrix = _matrix(lists, is_per_token, order, column, rows)
    return Outputs(
        tuple(order), _probabilities(matrix, lengths, column, rows), lengths, is_per_token, is_keyed
    )


def check_not_sorted(outputs: Outputs, labels: Names, rename: ClassMap, rows: Table) -> None:
    """Refuse lists that were sorted by probability, as by top-k, since their places are then no classes.

    A model may truly rank the classes alike in every row, above all if there are two. The labels tell.
    """
    steps = np.diff(outputs.probs, axis=1)
    falls = bool((steps <= 0).all())
    if (
        outputs.is_keyed
        or not (falls or (steps >= 0).all())
        or len(np.unique(steps, axis=0)) < _ENOUGH_SORTED
    ):
        return
    is_binary = len(outputs.classes) == 2
    is_top = labels[labels != ""] == rename(outputs.classes[0 if falls else -1])
    against = np.mean(~is_top) if len(is_top) else falls and not is_binary
    if against > (0.25 if is_binary else 0):
        raise rows.error(
            f"every row's probabilities {'fall' if falls else 'rise'}, so they seem sorted, and their "
            "classes are lost. Key them by class, or give each row's order of classes in a field 'labels'."
        )


def softmax(logits: Floats) -> Floats:
    with np.errstate(over="ignore"):  # a masked class may have the least number that there is
        powers = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
    return powers / powers.sum(axis=1, keepdims=True)


def _keys_of(value: list[Any] | dict[str, Any]) -> list[str]:
    keyed = value[0] if isinstance(value, list) else value
    names = list(map(str, keyed)) if isinstance(keyed, dict) else []
    return sorted(names, key=int) if all(name.isdecimal() for name in names) else names


def _as_list(value: Any, names: list[str], column: Column, rows: Table, place: int) -> list[Any]:
    """Return a number per class, or such a list per token."""
    if isinstance(value, list):
        if not isinstance(value[0], dict):
            return value
        return [
            _as_list(token or [None], names, column, rows, place) if isinstance(token, dict) else token
            for token in value
        ]
    value = {str(name): inner for name, inner in value.items()}
    if value.keys() != set(names):
        problem = f"has outputs for {', '.join(value)}, and not for {', '.join(names)}"
        raise rows.error(f"{problem}. Give every row a value for every class.", place)
    by_class = [value[name] for name in names]
    if isinstance(by_class[0], str):  # where a comma is the decimal mark
        return [cell.replace(",", ".") if isinstance(cell, str) else cell for cell in by_class]
    if not isinstance(by_class[0], list):
        return by_class
    if not all(isinstance(one, list) and 0 < len(one) == len(by_class[0]) for one in by_class):
        raise rows.error(f"has lists of unequal length in {column.name}. Give a value per token.", place)
    return [list(token) for token in zip(*by_class, strict=True)]


def _matrix(lists: list[Any], is_per_token: bool, classes: list[str], column: Column, rows: Table) -> Floats:
    """NumPy converts all at once. Only if that fails are the rows looked at, to name the first bad one."""
    matrix = _numbers(list(chain.from_iterable(lists)) if is_per_token else lists, len(classes))
    if matrix is not None:
        return matrix
    for place, example in enumerate(lists):
        for unit in example if is_per_token else [example]:
            if _numbers([unit], len(classes)) is None:
                raise rows.error(_what_is_wrong(unit, is_per_token, classes, column), place)
    raise AssertionError("some row must be the bad one")


def _numbers(units: list[Any], n_classes: int) -> Floats | None:
    try:
        matrix = np.array(units, dtype=np.float64)
    except (ValueError, TypeError, OverflowError):
        return None
    return matrix if matrix.shape == (len(units), n_classes) else None


def _what_is_wrong(unit: object, is_per_token: bool, classes: list[str], column: Column) -> str:
    if not isinstance(unit, list) or any(isinstance(item, list) for item in unit):
        shape = "a list per token" if is_per_token else "one number per class"
        return f"has not {shape} in {column.name}, as the first row has. Give all rows the same shape."
    if len(unit) != len(classes):
        problem = f"has {counted(len(unit), 'value')} in {column.name}, for {len(classes)} classes"
        return f"{problem} ({', '.join(classes)}). Give one for each class."
    return f"has {reprlib.repr(unit)} in {column.name}, which are not all numbers. Mend the row."


def _probabilities(matrix: Floats, lengths: Ints, column: Column, rows: Table) -> Floats:
    def error(is_bad: Flags, problem: str) -> DomainsimError:
        unit = int(is_bad.argmax())
        values = reprlib.repr([float(f"{value:.4g}") for value in matrix[unit]])
        return rows.error(
            f"has {values} in {column.name}{problem}", int(np.searchsorted(lengths.cumsum(), unit, "right"))
        )

    # The logit of an impossible class is minus infinity, so only the greatest must be finite.
    if (is_bad := ~np.isfinite(matrix.max(axis=1))).any():
        raise error(is_bad, ", where a number is missing, NaN or infinite. Mend the row, or leave it out.")
    is_off = np.abs(matrix.sum(axis=1) - 1) > min(_ROUNDING * matrix.shape[1], _MAX_ROUNDING)
    is_off |= (matrix < 0).any(axis=1)
    if column.are_logits:
        if len(matrix) >= _ENOUGH_TO_TELL and not is_off.any():
            raise rows.error(
                f"has probabilities in {column.name}: all rows sum to 1. Call the field 'probs'."
            )
        return softmax(matrix)
    if is_off.any():
        remedy = "Give those of all classes, or if these are logits, call the field 'logits'."
        raise error(is_off, f", which are not probabilities that sum to 1. {remedy}")
    return matrix / matrix.sum(axis=1, keepdims=True)
