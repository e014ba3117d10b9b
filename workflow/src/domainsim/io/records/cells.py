"""What a cell holds: a number, prose, or a list that was written out as text. Nothing is evaluated."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any

_NUMBER = r"[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
# One item and what parts it from the next: a comma for Python and R, and only white space for NumPy.
_ITEM = re.compile(
    rf"""(?:np\.\w+\()?
        (?: u?(?P<string>{_STRING}) | (?P<number>-?\d+(?:\.\d*)?) | None | nan | NA )
        \)? (?:\s*,\s*|\s+|\Z)""",
    re.VERBOSE,
)
# ['a', 'b'], array(['a', 'b'], dtype=object), ('a', 'b') or c("a", "b")
_LIST = re.compile(r"(?:array\()?\[\s*(.*)\](?:,\s*dtype=[^()]*\)|\))?|c?\((['\"].*,.*)\)", re.DOTALL)
# The start of a list of two items or more, even if its end is lost
_LIST_START = re.compile(rf"\[\s*(?:{_STRING})(?:,\s*|\s+)['\"]")
_WORD = re.compile(r"(?<!\S)\S*?[^\W\d_]")
# Scripts without spaces: Chinese and Japanese; and Thai, Lao, Tibetan, Burmese and Khmer, with longer words
_CHINESE_OR_KANA = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_UNSPACED_LETTER = re.compile(r"[\u0e00-\u109f\u1780-\u17ff]")
_CLOCK_TIME = re.compile(r"\d\d:\d\d:\d\d")


def mostly(test: Callable[[Any], object], values: Sequence[Any]) -> bool:
    return sum(bool(test(value)) for value in values) > len(values) / 2


def is_number(value: object) -> bool:
    return isinstance(value, Number) or (isinstance(value, str) and bool(re.fullmatch(_NUMBER, value)))


def is_prose(value: object) -> bool:
    """Whether it is a text of three words or more, or as long in a script without spaces, and no date."""
    if not isinstance(value, str) or (len(value) < 40 and _CLOCK_TIME.search(value)):
        return False
    start = value[:200]
    return (
        len(_WORD.findall(start)) >= 3
        or len(_CHINESE_OR_KANA.findall(start)) >= 7
        or len(_UNSPACED_LETTER.findall(start)) >= 20
    )


def holds_lists(values: Sequence[Any]) -> bool:
    """Whether a column's values are lists, or lists written as text."""
    if any(isinstance(value, list) for value in values):
        return True
    texts = [value for value in values if isinstance(value, str)]
    return mostly(lambda text: parse_list(text) is not None or _LIST_START.match(text), texts)


def parse_list(text: str) -> list[Any] | None:
    """The list that JSON, Python, NumPy or R wrote as this text, or None if it is no whole list.

    >>> parse_list("['We' \\"can't\\"]"), parse_list("[3, None]"), parse_list("[sic] it is")
    (['We', "can't"], [3, None], None)
    """
    if not (whole := _LIST.fullmatch(text.strip())):
        return None
    inside = whole[1] or whole[2] or ""
    try:
        return json.loads(f"[{inside}]")
    except (ValueError, RecursionError):
        pass
    try:
        # Python's parser would join NumPy's 'a' 'b' into one string, so it gets only nested lists.
        return _literal(f"[{inside}]") if inside.startswith(("(", "[", "{")) else _flat_list(inside)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


def _flat_list(inside: str) -> list[Any] | None:
    items: list[Any] = []
    position = 0
    while position < len(inside):
        if not (item := _ITEM.match(inside, position)):
            return None
        if string := item["string"]:
            items.append(_literal(string) if "\\" in string else string[1:-1])
        else:
            items.append(_number(item["number"]) if item["number"] else None)
        position = item.end()
    return items


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def _literal(text: str) -> Any:
    with warnings.catch_warnings(action="ignore"):  # of unknown escapes, such as \/
        return ast.literal_eval(text)
