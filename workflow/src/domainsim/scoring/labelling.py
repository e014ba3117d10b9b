"""Rows that go out to be saved or labelled, and the labels that come back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from unicodedata import normalize

import numpy as np

from domainsim.arrays import Ints, ranges
from domainsim.corpus.values import is_missing
from domainsim.io.headings import column_key
from domainsim.io.options import Reading
from domainsim.io.rows.row import Record
from domainsim.scoring.classes import ClassMap, label_text
from domainsim.scoring.examples import TAG_FIELDS, LabelReader, read_texts
from domainsim.scoring.outputs import read_outputs
from domainsim.scoring.predictions import Predictions, Text
from domainsim.scoring.table import Table

#: How far a probability may move when a spreadsheet rounds the outputs.
_ROUNDING = 0.02


def rows_to_label(target: Predictions, examples: Ints) -> list[Record]:
    """Return these examples as they were given, with their number from 1 in `row`, and an empty label."""
    label_field = "tags" if target.is_per_token else "label"
    rows = []
    for example in examples.tolist():
        new = {"row": example + 1, label_field: None, **text_fields(target.texts[example])}
        given = target.records[example].items()
        kept = {field: value for field, value in given if column_key(field) not in (*new, *TAG_FIELDS)}
        rows.append(new | {field: None if is_missing(value) else value for field, value in kept.items()})
    return rows


def records_of(predictions: Predictions) -> Iterator[Record]:
    """Yield the outputs in the form in which they are saved: keyed by class, so that no order is needed."""
    offsets = predictions.offsets.tolist()
    columns = {
        "tags" if predictions.is_per_token else "label": predictions.labels,
        "y_pred": predictions.answers,
    }
    for example, (start, end) in enumerate(pairwise(offsets)):
        units = slice(start, end) if predictions.is_per_token else start
        record = {**text_fields(predictions.texts[example]), "domain": predictions.domains[example]}
        record |= {field: np.array(names[units]).tolist() for field, names in columns.items() if names[start]}
        yield record | {
            "probs": dict(zip(predictions.classes, predictions.probs[units].T.tolist(), strict=True))
        }


def is_drawn_sample(target: Predictions) -> bool:
    """Whether these are rows that `rows_to_label` drew from a larger target."""
    numbers = (label_text(record.get("row")) for record in target.records)
    return any(number.isdecimal() and int(number) > len(target) for number in numbers)


def text_fields(text: Text) -> Record:
    if text is None:
        return {}
    if isinstance(text, tuple):
        return {"text": text[0], "text_pair": text[1]}
    return {"tokens" if isinstance(text, list) else "text": text}


def add_labels(
    target: Predictions, rows: Table, model_classes: Sequence[str], rename: ClassMap, by_number: bool
) -> Predictions:
    examples = _examples_meant(target, rows)
    lengths = target.lengths[examples]
    reader = LabelReader(rows, lengths if target.is_per_token else None, model_classes, rename, by_number)
    new = reader.gold(Reading())
    if not (is_filled := new != "").any():
        raise rows.error(
            f"has no labels yet. Fill in the field {'tags' if target.is_per_token else 'label'!r}."
        )

    units = ranges(target.offsets[examples], lengths)[is_filled]
    new, old = new[is_filled], target.labels[units]
    gold = target.labels.copy()
    gold[units] = new
    # The second test finds a row that is there twice, with two labels.
    if (differs := ((old != "") & (old != new)) | (gold[units] != new)).any():
        record = np.repeat(np.arange(len(examples)), lengths)[is_filled][differs.argmax()]
        raise rows.error("gives a row another label than it has already. Keep one of the two.", int(record))
    return replace(target, labels=gold)


def check_same_outputs(
    target: Predictions, rows: Table, order: Sequence[str] | None, rename: ClassMap
) -> None:
    """Without text, only the outputs show that a row's number still means the same example."""
    outputs = read_outputs(rows, order)
    confidence = rename.merge(outputs.probs, outputs.classes).max(axis=1)
    by_record = np.split(confidence, outputs.lengths.cumsum()[:-1])
    for place, (example, given) in enumerate(zip(_examples_meant(target, rows), by_record, strict=True)):
        own = target.probs[target.offsets[example] : target.offsets[example + 1]].max(axis=1)
        if len(given) != len(own) or np.abs(given - own).max() > _ROUNDING:
            raise rows.error(
                f"has other outputs than row {example + 1} of the target. Give the target that these rows "
                "were drawn from, in the same order. If only the model has changed, take the outputs out "
                "of this file.",
                place,
            )


def _examples_meant(target: Predictions, rows: Table) -> Ints:
    field = rows.field("row")
    if not field:
        raise rows.error(f"has no field 'row'. Give the rows that {rows.origin.option('to_label')} wrote.")
    texts = read_texts(rows, target.is_per_token, Reading())
    examples = []
    for place, (number, text) in enumerate(zip(map(label_text, rows.column(field)), texts, strict=True)):
        if not number.isdecimal() or not 1 <= int(number) <= len(target):
            problem = f"has the row {number!r}, but the target's go from 1 to {len(target):,}"
            raise rows.error(f"{problem}. Give the target that these rows were drawn from.", place)
        examples.append(int(number) - 1)
        if text and target.texts[examples[-1]] and _letters(text) != _letters(target.texts[examples[-1]]):
            problem = f"has another text than row {number} of the target"
            raise rows.error(f"{problem}. Give the target that these rows were drawn from, unchanged.", place)
    return np.array(examples)


def _letters(text: Text) -> str:
    """Keep what survives a spreadsheet, which may change spaces, quotation marks and accents."""
    return "".join(filter(str.isalpha, normalize("NFC", "".join(text or "")))).casefold()
