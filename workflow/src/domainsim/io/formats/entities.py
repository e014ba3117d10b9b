"""Named characters in the BNC: HTML's, and those of its own."""

import re
import unicodedata
from html import unescape
from html.entities import html5

# The BNC writes α as &agr; and Θ as &THgr;.
_GREEK = "a b g d e z ee th i k l m n x o p r s t u ph kh ps oh".split()  # noqa: SIM905
_LETTERS = dict(zip(_GREEK, "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_CHARACTERS = {
    **{name.removesuffix(";"): character for name, character in html5.items()},
    **{f"{name}gr": letter for name, letter in _LETTERS.items()},
    **{f"{name.upper()}gr": letter.upper() for name, letter in _LETTERS.items()},
    "bquo": "‘", "equo": "’", "ft": "′", "ins": "″", "rehy": "\xad", "shilling": "/-", "formula": "[formula]",
    "frac17": "⅐", "frac19": "⅑", "frac47": "4/7",
}  # fmt: skip
# &pound; or &#233;
_ENTITY = re.compile(r"&(#?\w{1,12});")


def decode_entities(word: str) -> str:
    """Names are case-sensitive. An unknown one stays as it is written."""

    def character(entity: re.Match[str]) -> str:
        return unescape(entity[0]) if entity[1][0] == "#" else _CHARACTERS.get(entity[1], entity[0])

    return unicodedata.normalize("NFC", _ENTITY.sub(character, word)).strip() or word
