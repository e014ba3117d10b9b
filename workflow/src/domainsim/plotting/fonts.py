"""Fonts for users' words and domain names, which may be in any script."""

from collections.abc import Iterable
from typing import NamedTuple

from matplotlib import font_manager

#: Matplotlib's own. It covers Latin, Greek and Cyrillic, among others.
DEFAULT_FONT = "DejaVu Sans"


class Fonts(NamedTuple):
    #: In the order in which to look for a character.
    families: list[str]
    #: The characters that no installed font has.
    missing: set[str]


def fonts_for(texts: Iterable[str]) -> Fonts:
    """The default font, and those installed ones that add a character which the texts need."""
    families = [DEFAULT_FONT]
    missing = _lacked_by(DEFAULT_FONT, {character for text in texts for character in text})
    installed = {font.name for font in font_manager.fontManager.ttflist if _is_regular(font)}
    for family in sorted(installed):
        if not missing:
            break
        if family.startswith("Last Resort"):  # it has a placeholder for every character
            continue
        if (still_missing := _lacked_by(family, missing)) != missing:
            families.append(family)
            missing = still_missing
    return Fonts(families, missing)


def _is_regular(font: font_manager.FontEntry) -> bool:
    """Neither italic nor bold nor light."""
    return font.style == "normal" and font.weight in (400, "normal", "regular")


def _lacked_by(family: str, characters: set[str]) -> set[str]:
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=[family])))
    return {character for character in characters if not font.get_char_index(ord(character))}
