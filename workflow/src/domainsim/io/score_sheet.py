"""A sheet of experiments: a training path, a test path and a score on each row."""

import logging
import re
from pathlib import Path
from typing import NamedTuple

from domainsim.errors import input_error, unknown_name
from domainsim.io.sheets import column_key, find_sheet
from domainsim.io.sources import Source
from domainsim.io.text import TextFile, decode

logger = logging.getLogger(__name__)

_TRAIN = ("train", "train path", "training", "training path", "train corpus", "training corpus", "source")
_TEST = ("test", "test path", "testing", "test corpus", "target")
_SCORE = ("score", "accuracy", "f1", "las", "uas")
_NO_SCORE = ("", "na", "n/a", "nan", "null", "none", "-", "?", "#n/a")
# 96.5, 96,5, .5 or -1e-3
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
# 1,250 may be 1.25 or 1250.
_AMBIGUOUS_COMMA = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_MAX_SCORE = 1e100


class Experiment(NamedTuple):
    train: Path
    test: Path
    score: float | None


def read_scores(path: Path, score_column: str | None = None) -> list[Experiment]:
    """Paths count from the sheet's folder, or else from the working directory."""
    if not path.exists():
        raise input_error(path, "does not exist. Check the path.")
    file = decode(Source(path.name, path).read(), str(path))
    sheet = find_sheet(file, _TRAIN)
    keys = sheet.keys if sheet else []
    train = _column_named(_TRAIN, keys)
    test = _column_named(_TEST, keys)
    score = _column_named((column_key(score_column),) if score_column else _SCORE, keys)
    if sheet and score_column and score is None:
        raise file.error(unknown_name("score column", score_column, sheet.header))
    others = [place for place, key in enumerate(keys) if key and place not in (train, test)]
    if score is None and len(others) == 1:  # the only other column holds the score, whatever its name
        score = others[0]
    if sheet is None or train is None or test is None or score is None:
        raise file.error(
            "has no header with the columns train, test and score. Add one above the rows, or name the "
            "column with the scores with --score-column."
        )
    warn_of_unused(
        str(path), [sheet.header[place] for place in others if place != score], sheet.header[score]
    )

    def locate(cell: str, line: int) -> Path:
        written = Path(cell if Path(cell).exists() else cell.replace("\\", "/")).expanduser()
        for candidate in (path.parent / written, written):
            if cell and candidate.exists():
                return candidate.resolve()
        raise file.error(f"the corpus {cell!r} does not exist. Give its path from the sheet's folder.", line)

    rows = list(sheet.rows)
    scores = _numbers([(line, cells[score]) for line, cells in rows], file)
    return [
        Experiment(locate(cells[train], line), locate(cells[test], line), value)
        for (line, cells), value in zip(rows, scores, strict=True)
    ]


def warn_of_unused(place: str, unused: list[str], score_column: str) -> None:
    if unused:
        logger.warning(
            "%s: the scores are those under %r. Not used: %s. Choose another with --score-column.",
            place,
            score_column,
            ", ".join(map(repr, unused)),
        )


def _column_named(names: tuple[str, ...], keys: list[str]) -> int | None:
    """The place of the first of these names that the header has."""
    return next((keys.index(name) for name in names if name in keys), None)


def _numbers(cells: list[tuple[int, str]], file: TextFile) -> list[float | None]:
    """A percent sign is dropped, and a comma is a decimal mark unless that is in doubt."""
    texts = [cell.lower().replace("−", "-").removeprefix("'").removesuffix("%").strip() for _, cell in cells]
    commas_are_ambiguous = all(_AMBIGUOUS_COMMA.fullmatch(text) for text in texts if "," in text)
    numbers: list[float | None] = []
    for (line, cell), text in zip(cells, texts, strict=True):
        if text in _NO_SCORE:
            numbers.append(None)
            continue
        number = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
        if number is None or abs(number) >= _MAX_SCORE:
            raise file.error(
                f"the score {cell!r} is not a number. Mend it, or leave it empty to predict it.", line
            )
        if "," in text and commas_are_ambiguous:
            raise file.error(
                f"the comma in {cell!r} may mark decimals or thousands. Use a point, or none.", line
            )
        numbers.append(number)
    return numbers
