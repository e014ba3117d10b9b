"""Make records of items that have no fields: texts, lists of tokens, and lists of (word, tag) pairs."""

from domainsim.corpus.values import as_list, describe, is_missing, is_sequence
from domainsim.io.options import Reading
from domainsim.io.records.table import Origin, Record


def record_around(item: object, origin: Origin, number: int) -> Record:
    if isinstance(item, str) or is_missing(item):
        return {"text": item}
    if not is_sequence(item):
        raise origin.error(f"is {describe(item)}. Give a text, a list of tokens or a record.", number)
    tokens = as_list(item)
    if tokens and all(map(is_pair, tokens)):
        return {"text": [word for word, _ in tokens], "tags": [tag for _, tag in tokens]}
    return {"text": tokens}


def is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[0], str)


def without_field_names(options: Reading) -> Reading:
    """The options for such records, whose fields the user has not seen and so cannot mean."""
    return options.model_copy(update={"text_field": None, "tag_column": None})
