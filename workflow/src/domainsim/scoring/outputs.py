"""From the `logits` or `probs` of some rows to checked probabilities."""

import re
import reprlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, cast

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.errors import DomainsimError, counted
from domainsim.io.headings import TEXT_FIELDS, column_key
from domainsim.io.records.cells import is_number, parse_list
from domainsim.scoring.classes import ClassMap, spelt_as_in
from domainsim.scoring.predictions import Names
from domainsim.scoring.table import Table

#: What the field with the outputs may be called, or what the heading of each class's column starts with.
LOGIT_FIELDS = ("logits", "logit")
#: With a single number, these mean the probability of the second of two classes, as in NannyML.
BINARY_FIELDS = ("y pred proba", "y proba", "y prob", "pred proba", "predicted probability")
OUTPUT_FIELDS = (*LOGIT_FIELDS, *BINARY_FIELDS, "probs", "prob", "probabilities", "probability", "proba")
_KIND = "|".join(OUTPUT_FIELDS).replace(" ", "[_ .]")
# prob_positive, logits.B-PER, probs[0] or positive_prob
_CLASS_COLUMNS = [
    re.compile(rf"(?P<kind>{_KIND})[_.:\[( -][\s(\[]*(?P<name>.+?)[\])]?", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)[_. ](?P<kind>{_KIND})", re.IGNORECASE),
]
#: Only a list under these names is taken for the outputs, since a review's stars are a score too.
_SCORE_FIELDS = ("scores", "score")
#: What the names of the classes are called, where each row lists them in an order of its own.
_NAME_FIELDS = ("labels", "classes", "class names", "label names", "top labels")
# A space between two numbers or two rows, where NumPy writes no comma
_NUMPY_GAP = re.compile(r"(?<=[\d.\]nf])\s+(?=[-\d\[ni])")
# array([1, 2], dtype=float32), tensor([1, 2]) or np.float32(1)
_WRAPPED = re.compile(r"(?:array|tensor|np\.\w+)\(([^()=]*?)(?:,\s*[a-z_]+=[^()]*)?\)")
_BRACKETS = str.maketrans("()", "[]")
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


class _Column(NamedTuple):
    """A value per record, and what messages call them."""

    name: str
    values: list[Any]
    are_logits: bool


def has_outputs(rows: Table, classes: Sequence[str] | None) -> bool:
    return bool(_output_columns(rows, classes))


def keyed_by_class(rows: Table) -> Table:
    """Join lists of outputs with the field that names their classes row by row, if there is one.

    A zero-shot pipeline gives `labels` and `scores`, both sorted by falling probability.
    """
    columns = _output_columns(rows, None)
    if not columns or not isinstance(field := columns[0][0], str) or not _several(rows.records[0].get(field)):
        return rows
    column = _read_column(rows, *columns[0])
    first = _parsed(column.values[0], column, rows, 0)
    if not isinstance(first, list) or isinstance(first[0], list | dict):
        return rows
    for other in sorted(rows.fields, key=lambda name: column_key(name) not in _NAME_FIELDS):
        if column_key(other) in TEXT_FIELDS or len(set(_names_in(rows.records[0].get(other)))) != len(first):
            continue
        orders = list(map(_names_in, rows.column(other)))
        is_permuted = len(set(map(frozenset, orders))) == 1 < len(set(orders))
        if other == field or not (is_permuted or column_key(other) in _NAME_FIELDS):
            continue
        records = []
        for place, (record, names) in enumerate(zip(rows.records, orders, strict=True)):
            values = _parsed(column.values[place], column, rows, place)
            if not len(values) == len(names) == len(set(names)):
                raise rows.error(
                    f"has not one class in {other!r} for each value in {field!r}. Mend it.", place
                )
            kept = {name: value for name, value in record.items() if name != other}
            records.append(kept | {field: dict(zip(names, values, strict=True))})
        return replace(rows, records=records)
    return rows


def _names_in(cell: object) -> tuple[str, ...]:
    items = parse_list(cell) if isinstance(cell, str) else cell
    is_names = isinstance(items, list) and all(isinstance(item, str | int) for item in items)
    return tuple(map(str, cast(list[object], items))) if is_names else ()


def read_outputs(rows: Table, classes: Sequence[str] | None) -> Outputs:
    """Read the probabilities. `classes` is the order of outputs that are not keyed by class."""
    if not (columns := _output_columns(rows, classes)):
        raise rows.error(
            f"has no field 'logits' or 'probs', but: {rows.field_names}. "
            f"Add the model's outputs, or name a model to run with {rows.origin.option('model')}."
        )
    column = _read_column(rows, *columns[0])
    if column_key(column.name) in BINARY_FIELDS and not _several(column.values[0]):
        classes = classes or ("0", "1")
        column = column._replace(values=list(map(_both_classes, column.values)))
    values = [_parsed(value, column, rows, place) for place, value in enumerate(column.values)]
    names = _keys_of(values[0])
    # The columns prob_1 and prob_2 may be the first and the second of a ranking.
    are_places = classes and not isinstance(columns[0][0], str) and all(map(str.isdecimal, names))
    is_keyed = bool(names) and not (are_places and names != list(classes or ()))
    if names and classes:
        keys = _keys_for(classes, names)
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


def _both_classes(cell: object) -> object:
    try:
        second = float(str(cell).replace(",", "."))
    except ValueError:
        return cell
    return [1 - second, second]


def softmax(logits: Floats) -> Floats:
    with np.errstate(over="ignore"):  # a masked class may have the least number that there is
        powers = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
    return powers / powers.sum(axis=1, keepdims=True)


def _keys_for(classes: Sequence[str], names: Collection[str]) -> list[str]:
    """Return each class's key among `names`, found by its name or its place, or none if one is missing."""
    for wanted in (classes, *([f"{prefix}{n}" for n in range(len(classes))] for prefix in ("", "LABEL_"))):
        keys = [key for name in wanted if (key := spelt_as_in(names, name))]
        if len(set(keys)) == len(classes):
            return keys
    return []


def _output_columns(rows: Table, classes: Sequence[str] | None) -> list[tuple[str | dict[str, str], bool]]:
    """List the fields, or the columns by class, that may hold the outputs, and whether those are logits.

    The likeliest comes first, since a table may also have such columns as `probability` or `logit_margin`.
    Logits come before probabilities, which may have been rounded to 0 and 1.
    """
    ranked: list[tuple[int, str | dict[str, str], bool]] = []
    groups = _class_columns(rows)
    for kind in OUTPUT_FIELDS:
        if field := rows.field(kind):
            holds_several = _several(rows.records[0].get(field))
            ranked.append((0 if holds_several else 3, field, kind in LOGIT_FIELDS))
        if len(group := groups.get(kind, {})) > 1:
            keys = _keys_for(classes or (), group)
            # Only probabilities show, by their sum, whether a column that is left out was a class.
            if keys and (len(keys) == len(group) or kind not in LOGIT_FIELDS):
                ranked.append((0, {key: group[key] for key in keys}, kind in LOGIT_FIELDS))
            else:
                ranked.append((2, group, kind in LOGIT_FIELDS))
    lists = (
        field for field in map(rows.field, _SCORE_FIELDS) if field and _several(rows.records[0].get(field))
    )
    ranked += [(1, field, False) for field in lists]
    if classes and all(named := [spelt_as_in(rows.fields, name) or "" for name in classes]):
        ranked.append((1, {field: field for field in named}, False))
    return [one[1:] for one in sorted(ranked, key=lambda one: one[0])]


def _several(value: object) -> bool:
    return isinstance(value, list | dict) or (isinstance(value, str) and value.endswith(("]", "}", ")")))


def _class_columns(rows: Table) -> dict[str, dict[str, str]]:
    """Return the column of each class, for each of the `OUTPUT_FIELDS` that headings have."""
    groups: dict[str, dict[str, str]] = {}
    for field in rows.fields:
        matches = (pattern.fullmatch(field.strip()) for pattern in _CLASS_COLUMNS)
        if column_key(field) not in OUTPUT_FIELDS and (match := next(filter(None, matches), None)):
            groups.setdefault(column_key(match["kind"]), {})[match["name"]] = field
    return groups


def _read_column(rows: Table, fields: str | dict[str, str], are_logits: bool) -> _Column:
    if isinstance(fields, str):
        return _Column(repr(fields), rows.column(fields), are_logits)
    values = [{name: record.get(field) for name, field in fields.items()} for record in rows.records]
    return _Column("the columns of the classes", values, are_logits)


def _parsed(value: Any, column: _Column, rows: Table, place: int) -> list[Any] | dict[str, Any]:
    """Return a cell's list or dict, which a sheet holds as text."""
    parsed = value
    if isinstance(value, str):
        text = _WRAPPED.sub(r"\1", value) if "(" in value else value
        if "{" not in value and ("(" in value or "," not in value):
            text = _NUMPY_GAP.sub(",", text).translate(_BRACKETS)
        parsed = (parse_list(f"[{text}]") or [None])[0]
    if isinstance(parsed, list) and parsed and all(map(_is_named_value, parsed)):
        parsed = dict(parsed)
    if isinstance(parsed, list) and parsed and isinstance(parsed[0], dict) and "score" in parsed[0]:
        # A Hugging Face pipeline with top_k=None gives [{"label": ..., "score": ...}, ...].
        parsed = {str(item.get("label")): item.get("score") for item in parsed if isinstance(item, dict)}
    if isinstance(parsed, list | dict) and parsed:
        return parsed
    found = "nothing" if value is None else reprlib.repr(value)
    raise rows.error(
        f"has {found} in {column.name}. Give a whole list, with a number for every class.", place
    )


def _is_named_value(item: object) -> bool:
    """Whether this is a pair such as ("spam", 0.9)."""
    is_pair = isinstance(item, list | tuple) and len(item) == 2
    return is_pair and isinstance(name := cast(list[object], item)[0], str) and not is_number(name)


def _keys_of(value: list[Any] | dict[str, Any]) -> list[str]:
    keyed = value[0] if isinstance(value, list) else value
    names = list(map(str, keyed)) if isinstance(keyed, dict) else []
    return sorted(names, key=int) if all(name.isdecimal() for name in names) else names


def _as_list(value: Any, names: list[str], column: _Column, rows: Table, place: int) -> list[Any]:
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


def _matrix(lists: list[Any], is_per_token: bool, classes: list[str], column: _Column, rows: Table) -> Floats:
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


def _what_is_wrong(unit: object, is_per_token: bool, classes: list[str], column: _Column) -> str:
    if not isinstance(unit, list) or any(isinstance(item, list) for item in unit):
        shape = "a list per token" if is_per_token else "one number per class"
        return f"has not {shape} in {column.name}, as the first row has. Give all rows the same shape."
    if len(unit) != len(classes):
        problem = f"has {counted(len(unit), 'value')} in {column.name}, for {len(classes)} classes"
        return f"{problem} ({', '.join(classes)}). Give one for each class."
    return f"has {reprlib.repr(unit)} in {column.name}, which are not all numbers. Mend the row."


def _probabilities(matrix: Floats, lengths: Ints, column: _Column, rows: Table) -> Floats:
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
