"""Tables in which each record is a document: a text, or a list of tokens with perhaps a list of tags."""

from typing import Any

from domainsim.corpus.values import clean_text, is_missing
from domainsim.io.builder import BLANK_TAG, Builder
from domainsim.io.formats.plain import is_tokenised, split_text
from domainsim.io.options import Reading
from domainsim.io.records import choice
from domainsim.io.records.cells import holds_lists, is_prose, mostly, parse_list
from domainsim.io.records.labelled_texts import WithLabels, label_field, read_labelled_texts
from domainsim.io.records.table import Field, Table
from domainsim.io.rows.objects import is_pair
from domainsim.io.rows.row import Record
from domainsim.progress import steps

_HEAD = Field(("head",))
_LISTS_OF_TOKENS = ("tokens", "words")


def read_documents(table: Table, out: Builder, options: Reading) -> None:
    origin = table.origin
    text = choice.text_field(table, options.text_field)
    if isinstance(options, WithLabels) and (label := label_field(table, text, options.tag_column)):
        read_labelled_texts(table, text, label, out, options)
        return
    sample = table.sample(text)
    has_lists = holds_lists(sample) or (text.key in _LISTS_OF_TOKENS and mostly(_is_bracketed, sample))
    has_tokens = has_lists and not _holds_lists_of_texts(text, sample)
    tags = choice.tag_field(table, text, has_tokens, options.tag_column)
    domain = next(iter(table.with_keys(("domain",))), None)

    out.used_options.add("text_field")
    if out.verbatim:
        out.verbatim.unread = table.unread(text, tags, domain)
    if options.tag_column and choice.asked_tag_field(table, text, has_tokens, options.tag_column):
        out.used_options.add("tag_column")
    out.frame = table.frame._replace(layout=(text.name, tags.name if tags else ""))
    out.columns = f"{'tokens' if has_tokens or tags else 'text'} in {text.label}"
    if tags:
        out.columns += f", tags in {tags.label}"
        out.tag_column = tags.name
    elif others := choice.parallel_fields(table, text):
        out.untagged = (
            f"{origin.name} has a value for each token in {', '.join(field.name for field in others)}. "
            f"Name the field with the tags with {origin.option('tag_column')}."
        )

    tokenised = is_tokenised(_joined(value) for value in sample)
    for row_id, (number, record) in enumerate(steps(table.rows, f"Reading {origin.name}")):
        domain_name = domain.of(record) if domain else None
        out.start_document(
            f"{origin.stem}:{number}", "" if is_missing(domain_name) else clean_text(str(domain_name))
        )
        value = text.of(record)
        if has_lists and isinstance(value, str) and value.strip():
            value = _list_or_text(value, sample, table, text, number)
        if isinstance(value, list) and has_lists and not has_tokens:
            value = _joined(value)

        if isinstance(value, list) and value:
            _add_tokens(value, tags, table, number, record, out)
        elif not isinstance(value, str) or not value.strip():
            out.skip("record", "without text", origin.place(number))
        elif tags and not has_tokens:
            _add_tokens(value.split(), tags, table, number, record, out)
        else:
            out.used_options.add("tokenizer")
            lines = "\n".join(map(clean_text, value.splitlines()))
            for sentence, words in split_text(lines, tokenised, options):
                kept = [sentence] if has_lists and not has_tokens else sentence
                out.add(words, source=table.write(text.replaced(record, kept)) if out.verbatim else "")
        if out.verbatim:
            out.verbatim.row_ids += [row_id] * (out.n_sentences - len(out.verbatim.row_ids))


def _is_bracketed(value: str) -> bool:
    """As in [We, go], which cannot be read: a comma may be a token."""
    return str(value).startswith("[") and str(value).endswith("]")


def _holds_lists_of_texts(field: Field, sample: list[Any]) -> bool:
    """Whether the lists hold sentences or paragraphs, where tokens were expected."""
    items = [item for value in sample[:100] for item in choice.items_of(value)]
    return field.key not in _LISTS_OF_TOKENS and mostly(is_prose, items)


def _joined(value: object) -> str:
    return "\n".join(map(clean_text, value)) if isinstance(value, list) else str(value)


def _list_or_text(value: str, sample: list[Any], table: Table, field: Field, number: int) -> list[Any] | str:
    """Text is let through only among real lists: among lists written as text, it is a damaged one."""
    if (items := parse_list(value)) is not None:
        return items
    if any(isinstance(other, list) for other in sample):
        return value
    raise table.origin.error(
        f"has no whole list in {field.name!r}. It may lack quotation marks, or be cut short, as NumPy does "
        "with '...'. Mend it, or save the table as JSON Lines or Parquet.",
        number,
    )


def _add_tokens(
    tokens: list[Any], field: Field | None, table: Table, number: int, record: Record, out: Builder
) -> None:
    place = table.origin.place(number)
    given = field.of(record) if field else None
    tags = None if is_missing(given) or given == "" else choice.items_of(given)
    if tags is None and all(map(is_pair, tokens)):
        tokens, tags = map(list, zip(*tokens, strict=True))
    if field and tags is not None and len(tags) != len(tokens):
        raise table.origin.error(
            f"has not one tag for each token: {len(tags)} in {field.name!r}, for {len(tokens)}. "
            f"Mend the record, or name another field with {table.origin.option('tag_column')}.",
            number,
        )

    words = list(map(clean_text, tokens))
    kept = _places_of_words(tokens, words, record, place, out)
    words = [words[index] for index in kept]
    if tags is not None:
        tags = [tags[index] for index in kept]
    if any(map(is_missing, tags or [])) or (field and tags is None):
        tags = tags and [BLANK_TAG if is_missing(tag) else tag for tag in tags]
        out.lacks_tags = True
        out.untagged = out.untagged or (
            f"The record at {place} has null in {field.name if field else 'tags'!r}. Fill in its tags."
        )
    tags = None if tags is None else list(map(clean_text, tags))
    if not all(words) or not all(tags or []):
        raise table.origin.error(
            "has a token that is empty or no text, or such a tag. Mend the record.", number
        )
    out.add(words, tags, source=table.write(record) if out.verbatim else "")


def _places_of_words(
    tokens: list[Any], words: list[str], record: Record, place: str, out: Builder
) -> list[int]:
    """All but white space, and but the rows that Universal Dependencies does not count as words.

    Hugging Face's copies of those treebanks list "can't" before "ca" and "n't", and give it no head.
    """
    heads = choice.items_of(_HEAD.of(record))
    headless = {index for index, head in enumerate(heads) if is_missing(head) or head in ("None", "_")}
    # Without a root numbered 0, having no head may be what marks the root.
    if len(heads) != len(tokens) or not (0 in heads or "0" in heads):
        headless = set()
    kept = []
    for index, word in enumerate(words):
        if index in headless:
            out.skip("token", "without a head, as multiword tokens and empty nodes are", place)
        elif not word and isinstance(tokens[index], str):
            out.skip("token", "of white space only", place)
        else:
            kept.append(index)
    return kept
