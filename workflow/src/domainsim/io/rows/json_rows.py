"""JSON: a record on each line, an array of records, or an object around them."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from domainsim.io.headings import TEXT_FIELDS, column_key
from domainsim.io.options import Reading
from domainsim.io.records.cells import is_prose, mostly, parse_list
from domainsim.io.rows.grid import is_among
from domainsim.io.rows.objects import record_around
from domainsim.io.rows.row import Dialect, NoRecordsError, Origin, Record, Row, Rows
from domainsim.io.text import TextFile

# A line that starts an object, or an array of them: {"text": or [{"text":
_OBJECT_START = re.compile(r'^(\[\s*){0,2}\{\s*"[^"\n]*"\s*:', re.MULTILINE)
_ARRAY_START = re.compile(r"""(\[\s*)+["']""")
#: The fields under which programs nest their records. spaCy 2 has sentences in paragraphs.
_CONTAINERS = ("data", "rows", "records", "items", "examples", "documents", "paragraphs", "sentences")
_NOT_AN_OBJECT = "is not one whole JSON object. Put each record on a line of its own."


def is_json(file: TextFile) -> bool:
    start = "\n".join(file.head[:4])
    if "{" in start and _OBJECT_START.search(start):
        return True
    if file.suffix in (".json", ".jsonl", ".ndjson") and start.startswith(("{", "[")):
        return True
    return bool(_ARRAY_START.match(start)) and bool(
        _parsed(file.text) or all(parse_list(line) is not None for line in file.head[:4])
    )


def json_rows(file: TextFile, options: Reading, headings: Collection[str] = ()) -> Rows:
    """Return the records. If these have none of the fields of texts or of `headings`, return those inside."""
    origin = Origin(file.name, file.stem)
    asked = [options.text_field, options.text_field.partition(".")[0]] if options.text_field else TEXT_FIELDS
    wanted = {*headings, *map(column_key, asked)}

    def lines() -> Iterator[tuple[int, Any, Any]]:
        for number, line in enumerate(file.stored_lines(), 1):
            if not line.isspace():
                # A line may also be a list of tokens as Python prints it.
                value = _parsed(line)
                yield number, parse_list(line) if value is None and "{" not in line[:3] else value, line

    first = [value for _, value, _ in islice(lines(), 100)]
    is_one_row = len(first) == 1 and file.suffix == ".jsonl" and _is_sentence(first[0])
    whole = None
    if first and not is_one_row and (len(first) == 1 or first[0] is None):
        whole = first[0] if len(first) == 1 else _document(file)
    records = [whole] if isinstance(whole, dict) else whole if isinstance(whole, list) else first
    inner = _nested_records(records, wanted) if records and _is_list_of(dict, records) else None
    if inner and records is first:
        inner = _nested_records([_checked(value, origin, number) for number, value, _ in lines()], wanted)
    if isinstance(whole, dict) and not inner and len(first) > 1:
        if not options.text_field and not any(is_among(key, headings) for key in whole):
            # Such a file is nearly always a corpus's description.
            remedy = "Name its text field with --text-field, or put each record on a line of its own."
            raise NoRecordsError(file.error(f"is one JSON object, with no list of records. {remedy}"))
        inner = [whole]

    items = inner or (whole if isinstance(whole, list) else None)
    if items is not None:
        origin = origin._replace(unit="record")
        first = items[:100]
    are_bare = bool(first) and all(isinstance(item, list | str) for item in first)
    if are_bare and _is_list_of(str, first) and not mostly(is_prose, first):
        raise NoRecordsError(origin.error("is a list of names or words. Give texts, or lists of tokens."))
    # Each list may be a row of cells, such as a text and its label.
    are_cells = are_bare and mostly(lambda item: isinstance(item, list) and any(map(is_prose, item)), first)

    def read() -> Iterator[Row]:
        for number, value, stored in (
            lines() if items is None else ((n, v, v) for n, v in enumerate(items, 1))
        ):
            if not are_bare or not isinstance(value, list | str):
                record = _checked(value, origin, number)
            elif are_cells and isinstance(value, list):
                record = {str(column): cell for column, cell in enumerate(value, 1)}
            else:
                record = record_around(value, origin, number)
            yield Row(origin, number, record, stored)

    columns = ("text",) if are_bare and not are_cells else ()
    dialect = Dialect("jsonl" if items is None else "json", columns, not are_bare, encoding=file.encoding)
    return Rows(origin, dialect, read)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _document(file: TextFile) -> Any:
    """Parse a file whose first line is no JSON by itself. Return None if it seems to be JSON Lines."""
    try:
        return json.loads("".join(file.stored_lines()))
    except json.JSONDecodeError as error:
        if file.head[0] in ("[", "{"):
            raise file.error(f"is not valid JSON ({error.msg}). Mend it.", error.lineno) from None
    except RecursionError:
        pass
    return None


def _checked(value: Any, origin: Origin, number: int) -> Record:
    if not isinstance(value, dict):
        raise origin.error(_NOT_AN_OBJECT, number)
    return value


def _is_sentence(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, dict) or is_prose(item) for item in value)


def _nested_records(records: list[Record], wanted: Collection[str]) -> list[Record] | None:
    """Return the records inside these, if these have no wanted field of their own."""
    if len(records) == 1 and (rows := _rows_of_pandas(records[0], wanted) or _rows_of_lists(records[0])):
        return rows
    keys = {key for record in records for key in record}
    if any(is_among(key, wanted) for key in keys):
        return None
    if "row_idx" in keys and _is_list_of(dict, rows := [record.get("row", {}) for record in records]):
        return rows  # of Hugging Face's dataset viewer
    for container in _CONTAINERS:
        if all(_is_list_of(dict, record.get(container)) for record in records):
            inner = [
                {"domain": record["domain"], **child} if "domain" in record else child
                for record in records
                for child in record[container]
            ]
            if inner:
                return _nested_records(inner, wanted) or inner
    return None


def _rows_of_pandas(table: Record, wanted: Collection[str]) -> list[Record] | None:
    """Return the rows of what `DataFrame.to_json` writes by columns (its default), by index, or split."""
    if isinstance(table.get("columns"), list) and _is_list_of(list, table.get("data")):
        return [dict(zip(map(str, table["columns"]), row, strict=False)) for row in table["data"]]
    if not table or not _is_list_of(dict, list(table.values())):
        return None
    labels = dict.fromkeys(label for column in table.values() for label in column)
    are_even = len(table) > 1 and all(len(column) == len(labels) for column in table.values())
    if all(map(str.isdecimal, labels)) or (are_even and any(is_among(name, wanted) for name in table)):
        return [{name: column.get(label) for name, column in table.items()} for label in labels]
    is_by_index = all(map(str.isdecimal, table)) or (
        are_even and any(is_among(key, wanted) for key in labels)
    )
    return list(table.values()) if is_by_index else None


def _rows_of_lists(table: Record) -> list[Record] | None:
    """Return the rows of a list for each column, as Hugging Face's `Dataset.to_dict` gives."""
    columns = list(table.values())
    if len(columns) < 2 or not _is_list_of(list, columns) or len(set(map(len, columns))) > 1:
        return None
    texts: list[Any] = next((table[name] for name in TEXT_FIELDS if name in table), [])
    if not mostly(lambda text: isinstance(text, list) or is_prose(text), texts):
        return None  # one sentence's tokens and tags
    return [dict(zip(table, row, strict=True)) for row in zip(*columns, strict=True)]


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)
