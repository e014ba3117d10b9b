"""Find the fields that hold a model's outputs, and parse their cells."""

import re
import reprlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from domainsim.io.headings import TEXT_FIELDS, column_key
from domainsim.io.records.cells import is_number, parse_list
from domainsim.scoring.classes import spelt_as_in
from domainsim.scoring.table import Table

#: What the field with the outputs may be called, or what the heading of each class's column starts with.
LOGIT_FIELDS = ("logits", "logit")
#: With a single number, these mean the probability of the second of two classes, as in NannyML.
BINARY_FIELDS = ("y pred proba", "y proba", "y prob", "pred proba", "predicted probability")
OUTPUT_FIELDS = (
    *LOGIT_FIELDS,
    *BINARY_FIELDS,
    "probs",
    "prob",
    "probabilities",
    "probability",
    "proba",
    "predict proba",
)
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


class Column(NamedTuple):
    """A value per record, and what messages call them."""

    name: str
    values: list[Any]
    are_logits: bool


def has_outputs(rows: Table, classes: Sequence[str] | None) -> bool:
    return bool(output_columns(rows, classes))


def keyed_by_class(rows: Table) -> Table:
    """Join lists of outputs with the field that names their classes row by row, if there is one.

    A zero-shot pipeline gives `labels` and `scores`, both sorted by falling probability.
    """
    columns = output_columns(rows, None)
    if (
        not columns
        or not isinstance(field := columns[0][0], str)
        or not holds_several(rows.records[0].get(field))
    ):
        return rows
    column = read_column(rows, *columns[0])
    first = parse_cell(column.values[0], column, rows, 0)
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
            values = parse_cell(column.values[place], column, rows, place)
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


def keys_for(classes: Sequence[str], names: Collection[str]) -> list[str]:
    """Return each class's key among `names`, found by its name or its place, or none if one is missing."""
    for wanted in (classes, *([f"{prefix}{n}" for n in range(len(classes))] for prefix in ("", "LABEL_"))):
        keys = [key for name in wanted if (key := spelt_as_in(names, name))]
        if len(set(keys)) == len(classes):
            return keys
    return []


def output_columns(rows: Table, classes: Sequence[str] | None) -> list[tuple[str | dict[str, str], bool]]:
    """List the fields, or the columns by class, that may hold the outputs, and whether those are logits.

    The likeliest comes first, since a table may also have such columns as `probability` or `logit_margin`.
    Logits come before probabilities, which may have been rounded to 0 and 1.
    """
    ranked: list[tuple[int, str | dict[str, str], bool]] = []
    groups = _class_columns(rows)
    for kind in OUTPUT_FIELDS:
        if field := rows.field(kind):
            ranked.append(
                (0 if holds_several(rows.records[0].get(field)) else 3, field, kind in LOGIT_FIELDS)
            )
        if len(group := groups.get(kind, {})) == 1:
            ((name, field),) = group.items()
            if not classes or spelt_as_in([*classes, "1"], name):
                ranked.append((3, field, kind in LOGIT_FIELDS))
        elif group:
            keys = keys_for(classes or (), group)
            # Only probabilities show, by their sum, whether a column that is left out was a class.
            if keys and (len(keys) == len(group) or kind not in LOGIT_FIELDS):
                ranked.append((0, {key: group[key] for key in keys}, kind in LOGIT_FIELDS))
            else:
                ranked.append((2, group, kind in LOGIT_FIELDS))
    lists = (
        field
        for field in map(rows.field, _SCORE_FIELDS)
        if field and holds_several(rows.records[0].get(field))
    )
    ranked += [(1, field, False) for field in lists]
    if classes and all(named := [spelt_as_in(rows.fields, name) or "" for name in classes]):
        ranked.append((1, {field: field for field in named}, False))
    return [one[1:] for one in sorted(ranked, key=lambda one: one[0])]


def holds_several(value: object) -> bool:
    return isinstance(value, list | dict) or (isinstance(value, str) and value.endswith(("]", "}", ")")))


def _class_columns(rows: Table) -> dict[str, dict[str, str]]:
    """Return the column of each class, for each of the `OUTPUT_FIELDS` that headings have."""
    groups: dict[str, dict[str, str]] = {}
    for field in rows.fields:
        matches = (pattern.fullmatch(field.strip()) for pattern in _CLASS_COLUMNS)
        if column_key(field) not in OUTPUT_FIELDS and (match := next(filter(None, matches), None)):
            groups.setdefault(column_key(match["kind"]), {})[match["name"]] = field
    return groups


def read_column(rows: Table, fields: str | dict[str, str], are_logits: bool) -> Column:
    if isinstance(fields, str):
        return Column(repr(fields), rows.column(fields), are_logits)
    values = [{name: record.get(field) for name, field in fields.items()} for record in rows.records]
    return Column("the columns of the classes", values, are_logits)


def with_other_class(column: Column, heading: str, classes: Sequence[str], rows: Table) -> Column:
    """Read one number per row as that of the class in its heading, or else of the second of two classes."""
    if len(classes) != 2:
        raise rows.error(
            f"has a single number in {column.name}, for {len(classes)} classes. Give one for each."
        )
    numbers = []
    for place, cell in enumerate(column.values):
        try:
            numbers.append(float(str(cell).replace(",", ".")))
        except ValueError:
            raise rows.error(
                f"has no number in {column.name}. Mend the row, or leave it out.", place
            ) from None
    groups = _class_columns(rows).values()
    named = next((name for group in groups for name, field in group.items() if field == heading), None)
    if named and not spelt_as_in([*classes, "1"], named):
        raise rows.error(f"has only {column.name}. State both classes with {rows.origin.option('classes')}.")
    if not (named or column.are_logits or column_key(heading) in BINARY_FIELDS) and min(numbers) >= 0.5:
        raise rows.error(
            f"has no number under 0.5 in {column.name}, so it may be the probability of whichever class was "
            f"chosen. Give every class's, or if it is that of {classes[1]!r}, call the field 'y_pred_proba'."
        )
    pairs = [[0 if column.are_logits else 1 - number, number] for number in numbers]
    is_first = named and spelt_as_in(classes, named) == classes[0]
    return column._replace(values=[pair[::-1] for pair in pairs] if is_first else pairs)


def parse_cell(value: Any, column: Column, rows: Table, place: int) -> list[Any] | dict[str, Any]:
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
