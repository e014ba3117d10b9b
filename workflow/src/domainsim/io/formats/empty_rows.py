"""Tell an empty row that strayed into a sentence from the blank lines that end sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from domainsim.io.builder import Builder
from domainsim.io.formats.sentence_cuts import FINAL_MARKS
from domainsim.io.text import TextFile

_GAP = re.compile(r"\n(\s*\n)(?=[^\S\n]*(\S+))")


class _Gap(NamedTuple):
    """Empty lines between two lines with text."""

    position: int
    text: str
    cells_before: list[str]
    first_cell_after: str


def lines_without_strays(file: TextFile, out: Builder, is_numbered: bool) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines. `is_numbered` says that the first column counts the tokens."""
    strays: set[int] = set()
    line, counted_to = 1, 0
    for gap in (_between_numbers if is_numbered else _of_empty_cells)(_gaps(file.text)):
        line += file.text.count("\n", counted_to, gap.position)
        counted_to = gap.position
        strays.update(range(line, line + gap.text.count("\n")))
        out.skip("empty row", "inside a sentence", file.name, line)
    return (line for line in file.lines() if line[0] not in strays) if strays else iter(file.lines())


def _gaps(text: str) -> list[_Gap]:
    return [
        _Gap(gap.start(1), gap[1], cells, gap[2])
        for gap in _GAP.finditer(text)
        if (cells := text[text.rfind("\n", 0, gap.start()) + 1 : gap.start()].split())
    ]


def _between_numbers(gaps: list[_Gap]) -> list[_Gap]:
    """Return the gaps after which the count goes on, unless the file usually counts on across sentences."""
    going_on = [
        gap
        for gap in gaps
        if re.fullmatch(r"[1-9]\d{0,8}", gap.cells_before[0])
        and gap.first_cell_after == str(int(gap.cells_before[0]) + 1)
    ]
    return going_on if len(going_on) <= len(gaps) / 2 else []


def _of_empty_cells(gaps: list[_Gap]) -> list[_Gap]:
    """Return the rows of tabs that follow no final mark, where the sentences around end in blank lines."""
    return [
        gap
        for place, gap in enumerate(gaps)
        if "\t" in gap.text.partition("\n")[0]
        and gap.text.count("\n") == 1
        and gap.cells_before[0] not in FINAL_MARKS
        and sum("\t" in near.text for near in gaps[max(0, place - 5) : place + 6]) == 1 < len(gaps)
    ]
