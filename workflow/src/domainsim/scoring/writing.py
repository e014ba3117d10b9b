"""Write a model's outputs, and rows to label, in forms that are read back as they were."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from domainsim.errors import input_error
from domainsim.files import replacing
from domainsim.io.records.cells import is_number
from domainsim.io.records.table import Record
from domainsim.scoring.labelling import is_filled_in, text_fields
from domainsim.scoring.predictions import Predictions

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
#: A file with such a name must not hold plain text.
_BINARY_SUFFIXES = (".parquet", ".pq", ".arrow", ".feather", ".xlsx", ".xls", ".ods", ".gz", ".xz", ".zip")
#: A spreadsheet takes a cell that starts so for a formula.
_FORMULA_START = ("=", "+", "-", "@")


def records_of(predictions: Predictions) -> Iterator[Record]:
    """The probabilities are keyed by class, so that their order need not be stated again."""
    offsets = predictions.offsets.tolist()
    for example, is_labelled in enumerate(predictions.is_labelled):
        units = slice(offsets[example], offsets[example + 1])
        probs = predictions.probs[units].T
        record = {**text_fields(predictions.texts[example]), "domain": predictions.domains[example]}
        if is_labelled:
            labels = [predictions.classes[place] for place in predictions.gold[units]]
            record |= {"tags": labels} if predictions.is_per_token else {"label": labels[0]}
        by_class = (probs if predictions.is_per_token else probs[:, 0]).tolist()
        yield record | {"probs": dict(zip(predictions.classes, by_class, strict=True))}


def check_sheet_to_label(path: Path) -> None:
    if path.suffix.lower() in _BINARY_SUFFIXES:
        raise input_error(path, f"cannot be written as {path.suffix}. Name a .csv, .tsv or .jsonl file.")
    if path.is_file() and is_filled_in(path):
        raise input_error(path, "has labels filled in, and would be overwritten. Write to another file.")


def write_records(records: Iterable[Record], path: Path) -> None:
    """As a sheet if the name ends in .csv or .tsv, and otherwise as JSON Lines."""
    delimiter = _DELIMITERS.get(path.suffix.lower())
    # Excel needs the byte order mark to know UTF-8.
    encoding = "utf-8-sig" if delimiter else "utf-8"
    with (
        replacing(path) as scratch,
        scratch.open("w", encoding=encoding, errors="backslashreplace", newline="") as file,
    ):
        if delimiter:
            csv.writer(file, delimiter=delimiter).writerows(_grid(list(records)))
        else:
            file.writelines(f"{_json(record)}\n" for record in records)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _grid(records: Sequence[Record]) -> list[list[object]]:
    fields = list(dict.fromkeys(field for record in records for field in record))
    rows = [[_cell(record.get(field)) for field in fields] for record in records]
    return [[_cell(field) for field in fields], *rows]


def _cell(value: object) -> object:
    if isinstance(value, list | dict):
        return _json(value)
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_START) and not is_number(value)
    return f"'{value}" if is_formula else value
