"""What rows hold beside the outputs: texts, domains, gold labels and the model's own decisions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from domainsim.arrays import Ints
from domainsim.errors import DomainsimError, counted
from domainsim.io.headings import TEXT_FIELDS, column_key
from domainsim.io.options import Reading
from domainsim.io.records.cells import parse_list
from domainsim.printable import encodable
from domainsim.scoring.classes import ClassMap, class_of, label_text
from domainsim.scoring.output_fields import OUTPUT_FIELDS
from domainsim.scoring.predictions import Names, Text
from domainsim.scoring.spans import KNOWN_SCHEMES, Scheme, type_in
from domainsim.scoring.table import Table

#: A field that is called gold or true goes before `label`, which may then be the model's own decision.
_GOLD_FIELDS = ("gold", "gold label", "gold labels", "true label", "true labels", "y true", "true class")
_LABEL_FIELDS = (*_GOLD_FIELDS, "ground truth", "label", "labels")
TAG_FIELDS = ("gold tags", "true tags", *_GOLD_FIELDS, "ground truth", "tags", "ner tags", "label", "labels")
#: What the model's decision is called, without the marks between words: y_pred, predictedLabel, tags_pred.
_ANSWER = re.compile(
    r"(model|final|y|class|labels?|tags?)?(predictions?|predicted|preds?|decisions?|decoded|hat)"
    r"(class|category|labels?|(ner)?tags?|path|sentiment|intent)?"
)
_TOKEN_FIELDS = ("tokens", "words")
#: What the two texts of a pair are called.
PAIR_FIELDS = (
    ("text", "text pair"),
    *((first, "hypothesis") for first in ("text", "premise")),
    *((f"{word} a", f"{word} b") for word in ("text", "sentence")),
    ("claim", "evidence"),
    *((f"{word}{gap}1", f"{word}{gap}2") for word in ("sentence", "question", "text") for gap in ("", " ")),
    *(("question", second) for second in ("sentence", "passage", "context")),
    *(("query", second) for second in ("passage", "document")),
)
#: How Hugging Face datasets and R write that there is no label.
_NO_LABEL = ("-1", "NA")
#: In standard errors: how much more than by chance a field must agree with the likeliest classes to matter.
_BEYOND_CHANCE = 3


def read_texts(rows: Table, is_per_token: bool, options: Reading) -> list[Text]:
    """Return each row's text. A model of tokens prefers tokens, and any other a pair or running text."""
    named = options.text_field if rows.has_values(options.text_field) else None
    for keys in () if is_per_token else PAIR_FIELDS:
        first, second = map(rows.field, keys)
        if keys[0] == "text":
            first = named or first
        elif not named and rows.field("text"):
            continue  # beside a text, a question and a context only describe it
        if first and second and first != second and named in (None, first):
            pairs = zip(rows.named_column(first), rows.column(second), strict=True)
            return [_as_text(a) if a is None or b is None else (str(a), str(b)) for a, b in pairs]
    running = [field for field in TEXT_FIELDS if field not in _TOKEN_FIELDS]
    if field := named:
        values = rows.named_column(field)
    else:
        field = rows.field(*TEXT_FIELDS) if is_per_token else rows.field(*running, *_TOKEN_FIELDS)
        values = rows.column(field)
    if (field or "").strip().lower() in _TOKEN_FIELDS:
        values = [None if value is None else _items(value) for value in values]
    return [_as_text(value) for value in values]


def read_domains(rows: Table) -> list[str]:
    values = rows.column(None) if rows.domain else rows.named_column(rows.domain_field or "domain")
    default = encodable(rows.domain or rows.origin.stem)
    return [default if value is None else encodable(str(value).strip()) for value in values]


def check_tokens(rows: Table, texts: list[Text], lengths: Ints) -> None:
    for place, (text, length) in enumerate(zip(texts, lengths.tolist(), strict=True)):
        if isinstance(text, list) and len(text) != length:
            problem = f"has {counted(len(text), 'token')}, but outputs for {length}"
            raise rows.error(
                f"{problem}. Give one output for each token, such as its first subword's.", place
            )


@dataclass(frozen=True)
class LabelReader:
    """Reads the columns that name classes: the gold labels, and the model's decisions."""

    rows: Table
    #: Each row's number of tokens, or None if a whole text gets one class.
    lengths: Ints | None
    model_classes: Sequence[str]
    rename: ClassMap
    #: Whether the order of `model_classes` was stated, so that a number may stand for a class.
    by_number: bool

    def gold(self, options: Reading) -> Names:
        """Read the column that the options name or, in a file without it, the first usual one with values."""
        if options.tag_column and self.rows.has_values(options.tag_column):
            return self._names(self.rows.named_column(options.tag_column), "the label")
        keys = _LABEL_FIELDS if self.lengths is None else TAG_FIELDS
        return self._names(self.rows.column(self._first_filled(keys)), "the label")

    def answers(self, likeliest: Ints, gold: Names) -> Names:
        """Read the model's own decisions. `likeliest` has each unit's place in `model_classes`."""
        none = np.full(len(gold), "", object)
        top = np.array(list(map(self.rename, self.model_classes)), object)[likeliest]
        keys = [key for key in map(column_key, self.rows.fields) if _ANSWER.fullmatch(key.replace(" ", ""))]
        if field := self._first_filled(sorted(keys, key=lambda key: key != "y pred")):
            values = self.rows.column(field)
            if not self.by_number and list(map(label_text, values)) == list(map(str, likeliest)):
                return top
            answers = self._names(values, f"in {field!r} the decision")
            if (is_missing := answers == "").any():
                unit = int(is_missing.argmax())
                row = unit if self.lengths is None else int(self.lengths.cumsum().searchsorted(unit, "right"))
                raise self.rows.error(f"has no decision in {field!r}. Fill it in, or leave the row out.", row)
            return answers

        if set(map(str, self.rows.column(self.rows.field("threshold")))) - {"None", "0.5"}:
            raise self.rows.error(
                "has a threshold, but not the decisions that it gives. Add them as 'y_pred'."
            )

        self._refuse_unnamed_decisions(top, gold)

        # Beside the gold labels, `label` is a decision if it is nearer to the likeliest classes.
        field = self._first_filled(("label",) if self.lengths is None else ("tags", "labels"))
        try:
            other = self._names(self.rows.column(field), "the label")
        except DomainsimError:
            return none
        has_gold = gold != ""
        if (other == "").any() or (other == gold)[has_gold].all():
            return none
        return other if np.mean(other == top) > max(0.5, np.mean((other == gold)[has_gold])) else none

    def _refuse_unnamed_decisions(self, top: Names, gold: Names) -> None:
        """Refuse a further field of classes that follows the likeliest ones, but not in every row.

        It may hold the model's decisions or the gold labels, and to ignore either gives a wrong score.
        """
        has_gold, option = gold != "", self.rows.origin.option("tag_column")
        for field in self.rows.fields:
            if column_key(field) in (*TAG_FIELDS, *TEXT_FIELDS, *OUTPUT_FIELDS):
                continue
            lengths = None if self.lengths is None else self.lengths[:1]
            first = replace(self, rows=replace(self.rows, records=self.rows.records[:1]), lengths=lengths)
            try:
                first._names(first.rows.column(field), "")  # which spares reading most fields to their end
                other = self._names(self.rows.column(field), "")
            except DomainsimError:
                continue
            is_gold = has_gold.any() and (other == gold)[has_gold].all()
            if is_gold or (other == "").any() or (other == top).all():
                continue
            # A flag of 0 and 1 that has nothing to do with the classes agrees with them only by chance.
            by_chance = sum(np.mean(other == name) * np.mean(top == name) for name in set(other))
            noise = np.sqrt(
                sum(np.var(other == name) * np.var(top == name) for name in set(other)) * 2 / len(top)
            )
            if np.mean(other == top) - by_chance > _BEYOND_CHANCE * noise + 1e-9:
                raise self.rows.error(
                    f"has classes in {field!r}, which may be the model's decisions or gold labels. Call the "
                    f"field 'y_pred' if they are decisions, name it with {option} if they are labels, or "
                    "else take it out."
                )

    def _first_filled(self, keys: Sequence[str]) -> str | None:
        fields = filter(None, map(self.rows.field, keys))
        return next((one for one in fields if any(cell is not None for cell in self.rows.column(one))), None)

    def _names(self, values: list[Any], what: str) -> Names:
        rows, lengths = self.rows, self.lengths
        by_row = _label_per_text(values, rows) if lengths is None else _tags_per_token(values, lengths, rows)
        classes = self.rename.classes(self.model_classes)
        scheme = None if lengths is None else Scheme.of(classes)

        def name_of(label: str | None) -> str:
            if label is None:
                return ""
            if name := class_of(label, self.model_classes, self.rename, self.by_number):
                return name
            if scheme and scheme.read(tag := self.rename(label_text(label))):
                return tag
            if lengths is None and label_text(label) in _NO_LABEL:
                return ""
            problem = f"has {what} {label!r}, which is none of the classes {', '.join(classes)}"
            row = next(number for number, labels in enumerate(by_row) if label in labels)
            raise rows.error(f"{problem}. {self._remedy(label, scheme)}", row)

        every = list(chain.from_iterable(by_row))
        names = {label: name_of(label) for label in dict.fromkeys(every)}
        if lengths is None and self.by_number:
            self._check_minus_one({label_text(label): name for label, name in names.items() if label})
        return np.array(list(map(names.__getitem__, every)), object)

    def _remedy(self, label: str, scheme: Scheme | None) -> str:
        origin = self.rows.origin
        if label_text(label) == "-100":
            return "It marks a subword or padding: leave those out, with their outputs."
        if label_text(label).isdecimal() and not self.by_number:
            return f"If it is a class's number, state their order with {origin.option('classes')}."
        if all(map(str.isdecimal, self.model_classes)):
            return f"Name those classes, in that order, with {origin.option('classes')}."
        name = type_in(label) if scheme else label
        how = f"class_map={{{name!r}: CLASS}}" if origin.in_memory else f"--map {name}=CLASS"
        schemes = f" Tags may follow {KNOWN_SCHEMES}." if scheme and name == label else ""
        return f"Mend it, or say which class it is with {how}.{schemes}"

    def _check_minus_one(self, found: dict[str, str]) -> None:
        """-1 marks a row without a label, but sentiment is often labelled -1 and 1, or -1, 0 and 1."""
        signs = {2: ["-1", "1"], 3: ["-1", "0", "1"]}.get(len(self.model_classes), [])
        if found.keys() == set(signs) and found.get("-1") == "":
            meant = dict(zip(signs, self.model_classes, strict=True))
            pairs = ",".join(f"{sign}={name}" for sign, name in meant.items())
            how = f"class_map={meant}" if self.rows.origin.in_memory else f"--map={pairs}"
            raise self.rows.error(
                f"has only the labels {', '.join(signs)}. If -1 is a class, say which, as with {how}. "
                "If it marks a row without a label, leave that cell empty."
            )


def _as_text(value: Any) -> Text:
    if isinstance(value, list):
        return list(map(str, value)) or None
    return None if value is None else str(value)


def _items(value: Any) -> list[Any]:
    """Return a cell's list. A sheet holds it as text: in brackets, or with spaces between the items."""
    if isinstance(value, list):
        return value
    items = parse_list(str(value))
    return str(value).split() if items is None else items


def _label_per_text(values: list[Any], rows: Table) -> list[Sequence[str | None]]:
    for place, value in enumerate(values):
        if isinstance(value, list | dict):
            raise rows.error(
                "has several labels, but outputs for the text as a whole. Give one label.", place
            )
    return [(None if value is None else str(value),) for value in values]


def _tags_per_token(values: list[Any], lengths: Ints, rows: Table) -> list[Sequence[str | None]]:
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
