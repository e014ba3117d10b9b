"""Tables in which each record is a text with a label, as for classification. Only a study reads these."""

import re

from domainsim.corpus.values import clean_text, is_missing
from domainsim.io.builder import Builder
from domainsim.io.formats.plain import is_tokenised, split_text
from domainsim.io.options import Reading
from domainsim.io.records import choice
from domainsim.io.records.table import Field, Table
from domainsim.progress import steps

_LABEL_FIELDS = ("label", "labels", "class", "sentiment", "polarity")
_FRACTION = re.compile(r"-?\d*\.\d+")
#: Up to this many different values are classes, however few rows have each.
_FEW_CLASSES = 20


class WithLabels(Reading):
    """Reading options under which a table with a label for each text keeps those labels."""


def label_field(table: Table, text: Field, asked: str | None) -> Field | None:
    """Return the field that was asked for or has a label's usual name, if it holds one class per record."""
    fields = [table.find(asked)] if asked else table.with_keys(_LABEL_FIELDS)
    if not asked and choice.parallel_fields(table, text):  # tags for each token go first
        return None
    for field in (field for field in fields if field and field != text):
        records = [record for _, record in table.rows if _label(field.of(record))]
        per_token = [
            isinstance(field.of(record), list | dict)
            or len(choice.items_of(field.of(record))) == len(choice.items_of(text.of(record))) > 1
            for record in records
        ]
        if 2 * sum(per_token) >= len(records):
            continue
        labels = {_label(field.of(record)) for record in records}
        if len(labels) <= max(_FEW_CLASSES, len(records) / 2) and not any(map(_FRACTION.fullmatch, labels)):
            return field
        if asked:
            raise table.origin.error(
                f"has {len(labels):,} different values in {field.name!r}, such as {min(labels)[:40]!r}, "
                "which are no classes. Group them into classes, or name another field with "
                f"{table.origin.option('tag_column')}."
            )
    return None


def read_labelled_texts(table: Table, text: Field, label: Field, out: Builder, options: Reading) -> None:
    """Add each text as one sentence, in which every token has the label as its tag."""
    origin = table.origin
    domain = next(iter(table.with_keys(("domain",))), None)
    out.used_options |= {"text_field", "tag_column", "tokenizer"}
    out.columns = f"text in {text.label}, labels in {label.label}"
    out.tag_column = label.name
    tokenised = is_tokenised(map(_lines, table.sample(text)))
    for number, record in steps(table.rows, f"Reading {origin.name}"):
        domain_name = domain.of(record) if domain else None
        out.start_document(
            f"{origin.stem}:{number}", "" if is_missing(domain_name) else clean_text(str(domain_name))
        )
        sentences = split_text(_lines(text.of(record)), tokenised, options)
        words = [word for _, sentence in sentences for word in sentence]
        name = _label(label.of(record))
        if words and name:
            out.add(words, [name] * len(words))
            out.n_labelled_texts += 1
        else:
            out.skip("record", "without a label" if words else "without text", origin.place(number))


def _lines(value: object) -> str:
    """Return a text, or a list of its tokens or sentences, as clean lines."""
    if isinstance(value, list):
        return " ".join(map(clean_text, value))
    return "" if is_missing(value) else "\n".join(map(clean_text, str(value).splitlines()))


def _label(value: object) -> str:
    """pandas writes the class 1 as 1.0 in a column that has a gap."""
    return "" if is_missing(value) else re.sub(r"^(-?\d+)\.0$", r"\1", clean_text(str(value)))
