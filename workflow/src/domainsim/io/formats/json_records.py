"""JSON: a record on each line, an array of records, or an object around them."""

import json
import re
from typing import Any

from domainsim.io.builder import Builder
from domainsim.io.options import Reading
from domainsim.io.records.cells import is_prose, mostly, parse_list
from domainsim.io.records.choice import TEXT_FIELDS
from domainsim.io.records.items import record_around, without_field_names
from domainsim.io.records.sentences import read_table, warn_of_other_output
from domainsim.io.records.table import NoRecordsError, Origin, Record, Table
from domainsim.io.sheets import column_key
from domainsim.io.text import TextFile

# A line that starts an object, or an array of them: {"text": or [{"text":
_OBJECT_START = re.compile(r'^(\[\s*){0,2}\{\s*"[^"\n]*"\s*:', re.MULTILINE)
_ARRAY_START = re.compile(r"""(\[\s*)+["']""")
#: The fields under which programs nest their records. spaCy 2 has sentences in paragraphs.
_CONTAINERS = ("data", "rows", "records", "items", "examples", "documents", "paragraphs", "sentences")
_NOT_AN_OBJECT = "is not one whole JSON object. Put each record on a line of its own."


def detect(file: TextFile) -> bool:
    start = "\n".join(file.head[:4])
    if "{" in start and _OBJECT_START.search(start):
        return True
    return bool(_ARRAY_START.match(start)) and bool(
        _parsed(file.text) or all(parse_list(line) is not None for line in file.head[:4])
    )


def read(file: TextFile, out: Builder, options: Reading) -> None:
    whole = _parsed(file.text)
    is_one_line = len(file.head) == 1
    if isinstance(whole, list) and not (is_one_line and ".jsonl" in file.name and _is_sentence(whole)):
        values = list(enumerate(whole, 1))
        origin = Origin(file.name, file.stem, "record")
    elif isinstance(whole, dict):
        values = [(1, whole)]
        origin = Origin(file.name, file.stem)
    else:
        values = [(n, _value_of(line)) for n, line in file.lines() if line.strip()]
        origin = Origin(file.name, file.stem)

    if values and all(isinstance(value, list | str) for _, value in values):
        _read_items(values, origin, out, options)
        return
    for number, value in values:
        if not isinstance(value, dict):
            raise origin.error(_NOT_AN_OBJECT, number)

    if inner := _nested_records([record for _, record in values], options.text_field):
        table = Table(list(enumerate(inner, 1)), origin._replace(unit="record"), is_json=True)
        warn_of_other_output(table, out, "JSON Lines, without the objects around them")
    elif isinstance(whole, dict) and not is_one_line and not options.text_field:
        # Such a file is nearly always a corpus's description.
        remedy = "Name its text field with --text-field, or put each record on a line of its own."
        raise NoRecordsError(file.error(f"is one JSON object, with no list of records. {remedy}"))
    else:
        table = Table(values, origin, is_json=True)
    read_table(table, out, options)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _value_of(line: str) -> Any:
    """A line may also be a list of tokens as Python prints it."""
    value = _parsed(line)
    return parse_list(line) if value is None and not _OBJECT_START.match(line) else value


def _is_sentence(items: list[Any]) -> bool:
    return not any(isinstance(item, dict) or is_prose(item) for item in items)


def _read_items(values: list[tuple[int, Any]], origin: Origin, out: Builder, options: Reading) -> None:
    """Texts or lists, without fields."""
    items = [value for _, value in values]
    if all(isinstance(item, str) for item in items) and not mostly(is_prose, items):
        raise NoRecordsError(origin.error("is a list of names or words. Give texts, or lists of tokens."))
    if mostly(lambda item: isinstance(item, list) and any(map(is_prose, item)), items):
        # Each is a row, such as a text and its label.
        rows = [(n, {str(column): cell for column, cell in enumerate(row, 1)}) for n, row in values]
    else:
        rows = [(number, record_around(item, origin, number)) for number, item in values]
        options = without_field_names(options)
    table = Table(rows, origin)
    warn_of_other_output(table, out, "JSON Lines with named fields")
    read_table(table, out, options)


def _nested_records(records: list[Record], text_field: str | None) -> list[Record] | None:
    """The records inside these, if these have no text of their own."""
    if len(records) == 1 and (rows := _rows_of_pandas(records[0]) or _rows_of_lists(records[0])):
        return rows
    keys = {key for record in records for key in record}
    wanted = [text_field, text_field.partition(".")[0]] if text_field else TEXT_FIELDS
    if set(map(column_key, keys)) & set(map(column_key, wanted)):
        return None
    if "row_idx" in keys and "row" not in wanted:  # the rows of Hugging Face's dataset viewer
        rows = [record.get("row", {}) for record in records]
        if _is_list_of(dict, rows):
            return rows
    for container in _CONTAINERS:
        if all(_is_list_of(dict, record.get(container)) for record in records):
            inner = [
                {"domain": record["domain"], **child} if "domain" in record else child
                for record in records
                for child in record[container]
            ]
            if inner:
                return _nested_records(inner, text_field) or inner
    return None


def _rows_of_pandas(table: Record) -> list[Record] | None:
    """The rows of what `DataFrame.to_json` writes by columns (its default), by index, or split."""
    if _is_list_of(str, table.get("columns")) and _is_list_of(list, table.get("data")):
        return [dict(zip(table["columns"], row, strict=False)) for row in table["data"]]
    if not table or not _is_list_of(dict, list(table.values())):
        return None
    labels = dict.fromkeys(label for column in table.values() for label in column)
    if all(label.isdecimal() for label in labels):
        return [{name: column.get(label) for name, column in table.items()} for label in labels]
    return list(table.values()) if all(key.isdecimal() for key in table) else None


def _rows_of_lists(table: Record) -> list[Record] | None:
    """The rows of a list for each column, as Hugging Face's `Dataset.to_dict` gives."""
    columns = list(table.values())
    if len(columns) < 2 or not _is_list_of(list, columns) or len(set(map(len, columns))) > 1:
        return None
    texts: list[Any] = next((table[name] for name in TEXT_FIELDS if name in table), [])
    if not mostly(lambda text: isinstance(text, list) or is_prose(text), texts):
        return None  # one sentence's tokens and tags
    return [dict(zip(table, row, strict=True)) for row in zip(*columns, strict=True)]


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)
