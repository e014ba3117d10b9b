"""Choose the fields with the text and the tags: as the user says, by their names, or by their content."""

import re
from typing import Any

from domainsim.errors import DomainsimError
from domainsim.io.headings import LIKE_TEXT, TAG_FIELDS, TEXT_FIELDS, WORD_FIELDS, column_key
from domainsim.io.records.cells import holds_lists, is_number, is_prose, mostly, parse_list
from domainsim.io.records.table import Field, Table
from domainsim.io.rows.row import NoRecordsError

_LISTS_OF_TAGS = ("tags", "upos", "pos", "pos tags", "xpos")
_LIKE_TAGS = re.compile(r"\b(\w*tags?|labels?|ner|[ux]?pos|bio|iob2?)\b")


def named_field(table: Table, name: str, option: str) -> Field:
    """The field that an option names. No other is ever taken in its place."""
    if field := table.find(name):
        return field
    raise NoRecordsError(no_such_field(table, repr(name), option))


def no_such_field(table: Table, wanted: str, option: str) -> DomainsimError:
    what = "tag" if option == "tag_column" else "text"
    remedy = f"Name the {what} field with {table.origin.option(option)}."
    return table.origin.error(f"has no field {wanted}, but: {table.field_names}. {remedy} {table.first_rows}")


def text_field(table: Table, asked: str | None) -> Field:
    """The field with each record's text or list of tokens."""
    if asked:
        field = named_field(table, asked, "text_field")
        return _words_in_objects(table, field) or field
    for field in table.with_keys((*TEXT_FIELDS, "data text")):  # the last is Label Studio's
        if words := _words_in_objects(table, field):
            return words
        # A column `tokens` may hold their number, their ids or their offsets.
        if not mostly(_is_no_text, table.sample(field)):
            return field
    lists = [field for field in table.with_keys(("token",)) if holds_lists(table.sample(field))]  # TACRED
    return lists[0] if lists else _only_prose(table)


def _is_no_text(value: Any) -> bool:
    items = parse_list(value) if isinstance(value, str) else value
    if isinstance(items, list):
        return bool(items) and all(isinstance(item, dict | int | float) for item in items)
    return isinstance(value, dict) or is_number(value)


def _words_in_objects(table: Table, field: Field) -> Field | None:
    """If each token is an object, as Prodigy and spaCy write it, the field with its word."""
    inner = table.with_keys(tuple(f"{field.key} {key}" for key in ("text", *WORD_FIELDS)))
    return next((one for one in inner if one.path[:-1] == field.path), None)


def _only_prose(table: Table) -> Field:
    prose = [field for field in table.fields if _holds_prose(table.sample(field))]
    is_unnamed = all(field.name.isdecimal() or not field.key for field in table.columns)
    if len(prose) == 1 and (is_unnamed or (LIKE_TEXT.search(prose[0].key) and len(table.rows) > 1)):
        return prose[0]
    if not is_unnamed:
        raise NoRecordsError(no_such_field(table, f"called {', '.join(TEXT_FIELDS)}", "text_field"))
    found = f"columns {', '.join(field.name for field in prose)} all hold" if prose else "no column holds"
    remedy = f"Give the text's column with {table.origin.option('text_field')}, or add a header."
    raise NoRecordsError(
        table.origin.error(f"has no header, and {found} sentences. {remedy} {table.first_rows}")
    )


def _holds_prose(values: list[Any]) -> bool:
    """Unlike the names of classes, texts seldom repeat."""
    texts = [value for value in values if isinstance(value, str)]
    return sum(map(is_prose, texts)) >= len(values) / 2 and len(set(texts)) > len(values) / 5


def tag_field(table: Table, text: Field, has_tokens: bool, asked: str | None) -> Field | None:
    """The field with a tag for each token, if there is one.

    One set of options reads all of a command's corpora. So `asked` is not held against a table if it is
    what a CoNLL file needs, or if the table has no tags at all, such as a target of raw text.
    """
    if not asked:
        return _usual_tag_field(table, text, has_tokens)
    if field := asked_tag_field(table, text, has_tokens, asked):
        return field
    if asked.isdecimal() or asked.lower() in ("upos", "xpos"):
        return _list_of_tags(table) if has_tokens else None
    has_tags = _usual_tag_field(table, text, has_tokens) or any(
        _LIKE_TAGS.search(field.key) or len(field.path) == 1 for field in parallel_fields(table, text)
    )
    if has_tags:
        raise no_such_field(table, f"{asked!r} with tags", "tag_column")
    return None


def asked_tag_field(table: Table, text: Field, has_tokens: bool, asked: str) -> Field | None:
    """The field that --tag-column means, if it means one in this table."""
    field = _beside(table, text, column_key(asked)) or table.find(asked)
    if not field or field == text:
        return None
    if not asked.isdecimal():
        return field
    if (
        table.dialect.format in ("json", "jsonl")
        and field.name != asked
        and _list_of_tags(table) not in (None, field)
    ):
        return None  # a name says more than the place that a key happens to have
    return (
        field
        if (has_tokens and holds_lists(table.sample(field))) or _is_parallel(table, text, field)
        else None
    )


def _list_of_tags(table: Table) -> Field | None:
    return next((one for one in table.with_keys(_LISTS_OF_TAGS) if holds_lists(table.sample(one))), None)


def _usual_tag_field(table: Table, text: Field, has_tokens: bool) -> Field | None:
    if has_tokens and (field := _list_of_tags(table)):
        return field
    for key in TAG_FIELDS:
        if (field := _beside(table, text, key)) and _is_parallel(table, text, field):
            return field
    named = [field for field in parallel_fields(table, text) if _LIKE_TAGS.search(field.key)]
    usual = [field for field in table.with_keys(_LISTS_OF_TAGS) if field in named]
    return usual[0] if usual else named[0] if len(named) == 1 else None


def _beside(table: Table, text: Field, key: str) -> Field | None:
    """The field with this name in the same object as a nested text field."""
    parent = text.path[:-1]
    inner = (field for field in table.fields if parent and field.path[:-1] == parent)
    return next((field for field in inner if column_key(field.path[-1]) == key), None)


def parallel_fields(table: Table, text: Field) -> list[Field]:
    """The fields that have a value for each token of every record."""
    return [field for field in table.fields if field != text and _is_parallel(table, text, field)]


def _is_parallel(table: Table, text: Field, field: Field) -> bool:
    # A label for each text is no tag, even if all texts are one word long, or are written without spaces.
    is_per_token = False
    for _, record in table.rows:
        if words := items_of(text.of(record)):
            values = items_of(field.of(record))
            if len(values) != len(words) or isinstance(values[0], dict | list):
                return False
            is_per_token |= len(words) > 1 or isinstance(text.of(record), list)
    return is_per_token


def items_of(value: object) -> list[Any]:
    """The items of a list, of a list written as text, or of a text with spaces between them."""
    if isinstance(value, str):
        items = parse_list(value)
        return value.split() if items is None else items
    return value if isinstance(value, list) else []
