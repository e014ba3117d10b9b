"""What rows say beside the outputs: their texts, their gold labels and their domains."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from domainsim.arrays import Ints
from domainsim.errors import counted
from domainsim.io.options import Reading
from domainsim.io.records.cells import parse_list
from domainsim.io.records.choice import TEXT_FIELDS
from domainsim.printable import encodable
from domainsim.scoring.classes import ClassMap, class_of, label_text
from domainsim.scoring.predictions import UNLABELLED, Text
from domainsim.scoring.rows import Rows
from domainsim.scoring.spans import split_tag

#: Beside a field that is called gold or true, `label` is likely the model's own answer.
_GOLD_FIELDS = ("gold", "gold label", "gold labels", "true label", "true labels", "y true")
LABEL_FIELDS = (*_GOLD_FIELDS, "label", "labels")
TAG_FIELDS = ("gold tags", "true tags", *_GOLD_FIELDS, "tags", "ner tags", "label", "labels")
_TOKEN_FIELDS = ("tokens", "words")
#: How Hugging Face datasets and R write that there is no label
_NO_LABEL = ("-1", "NA")


def read_texts(rows: Rows, is_per_token: bool, options: Reading) -> list[Text]:
    """Tokens are preferred for a model of tokens, and running text for a model of texts."""
    running = [field for field in TEXT_FIELDS if field not in _TOKEN_FIELDS]
    if options.text_field and rows.has_values(options.text_field):
        field: str | None = options.text_field
        values = rows.named_column(options.text_field)
    else:
        field = rows.field(*TEXT_FIELDS) if is_per_token else rows.field(*running, *_TOKEN_FIELDS)
        values = rows.column(field)
    if (field or "").strip().lower() in _TOKEN_FIELDS:
        values = [None if value is None else _items(value) for value in values]
    return [_as_text(value) for value in values]


def read_domains(rows: Rows) -> list[str]:
    values = rows.column(None if rows.domain else rows.field("domain"))
    default = encodable(rows.domain or rows.origin.stem)
    return [default if value is None else encodable(str(value).strip()) for value in values]


def check_tokens(rows: Rows, texts: list[Text], lengths: Ints) -> None:
    for place, (text, length) in enumerate(zip(texts, lengths.tolist(), strict=True)):
        if isinstance(text, list) and len(text) != length:
            problem = f"has {counted(len(text), 'token')}, but outputs for {length}"
            raise rows.error(
                f"{problem}. Give one output for each token, such as its first subword's.", place
            )


def read_gold(
    rows: Rows,
    lengths: Ints | None,
    model_classes: Sequence[str],
    rename: ClassMap,
    by_number: bool,
    options: Reading,
) -> Ints:
    """Per unit, the class of its gold label. If tokens are the units, `lengths` counts each row's."""
    values = label_column(rows, lengths is not None, options)
    labels = _label_per_text(values, rows) if lengths is None else _tags_per_token(values, lengths, rows)

    def code(label: str | None) -> int:
        if label is None:
            return UNLABELLED
        if (place := class_of(label, model_classes, rename, by_number)) is not None:
            return place
        if lengths is None and label_text(label) in _NO_LABEL:
            return UNLABELLED
        record = next(number for number, row in enumerate(labels) if label in row)
        raise rows.error(_unknown_label(label, rename.classes(model_classes), by_number, rows), record)

    every = list(chain.from_iterable(labels))
    codes = {label: code(label) for label in dict.fromkeys(every)}
    if lengths is None and by_number:
        _check_minus_one(codes, model_classes, rows)
    return np.fromiter(map(codes.__getitem__, every), np.int64, len(every))


def label_column(rows: Rows, is_per_token: bool, options: Reading) -> list[Any]:
    """The column that the options name, or in a file without it, the first usual one that is not empty."""
    if options.tag_column and rows.has_values(options.tag_column):
        return rows.named_column(options.tag_column)
    fields = filter(None, map(rows.field, TAG_FIELDS if is_per_token else LABEL_FIELDS))
    filled = (values for values in map(rows.column, fields) if values.count(None) < len(values))
    return next(filled, [None] * len(rows.records))


def _check_minus_one(codes: dict[str | None, int], model_classes: Sequence[str], rows: Rows) -> None:
    """-1 marks a row without a label, but sentiment is often labelled -1 and 1, or -1, 0 and 1."""
    signs = {2: ["-1", "1"], 3: ["-1", "0", "1"]}.get(len(model_classes), [])
    found = {label_text(label): code for label, code in codes.items() if label is not None}
    if found.keys() == set(signs) and found.get("-1") == UNLABELLED:
        meant = dict(zip(signs, model_classes, strict=True))
        pairs = ",".join(f"{sign}={name}" for sign, name in meant.items())
        how = f"class_map={meant}" if rows.origin.in_memory else f"--map={pairs}"
        raise rows.error(
            f"has only the labels {', '.join(signs)}. If -1 is a class, say which, as with {how}. "
            "If it marks a row without a label, leave that cell empty."
        )


def _as_text(value: Any) -> Text:
    if isinstance(value, list):
        return list(map(str, value)) or None
    return None if value is None else str(value)


def _items(value: Any) -> list[Any]:
    """A sheet holds a list as text: in brackets, or with spaces between its items."""
    if isinstance(value, list):
        return value
    items = parse_list(str(value))
    return str(value).split() if items is None else items


def _label_per_text(values: list[Any], rows: Rows) -> list[Sequence[str | None]]:
    for place, value in enumerate(values):
        if isinstance(value, list | dict):
            raise rows.error(
                "has several labels, but outputs for the text as a whole. Give one label.", place
            )
    return [(None if value is None else str(value),) for value in values]


def _tags_per_token(values: list[Any], lengths: Ints, rows: Rows) -> list[Sequence[str | None]]:
    labels: list[Sequence[str | None]] = []
    for place, (value, length) in enumerate(zip(values, lengths.tolist(), strict=True)):
        tags = [] if value is None else _items(value)
        if all(tag in (None, "", -1) for tag in tags):
            labels.append([None] * length)
        elif len(tags) != length or None in tags:
            problem = f"has {counted(len(tags) - tags.count(None), 'tag')} for {counted(length, 'token')}"
            raise rows.error(f"{problem}. Give a tag for each token, or none at all.", place)
        else:
            labels.append(list(map(str, tags)))
    return labels


def _unknown_label(label: str, classes: Sequence[str], by_number: bool, rows: Rows) -> str:
    name = split_tag(label)[1]
    how = f"class_map={{{name!r}: CLASS}}" if rows.origin.in_memory else f"--map {name}=CLASS"
    remedy = f"Mend it, or say which class it is with {how}."
    if label_text(label) == "-100":
        remedy = "It marks a subword or padding: leave those out, with their outputs."
    elif label_text(label).isdecimal() and not by_number:
        remedy = f"If it is a class's number, state their order with {rows.origin.option('classes')}."
    return f"has the label {label!r}, which is none of the classes {', '.join(classes)}. {remedy}"
