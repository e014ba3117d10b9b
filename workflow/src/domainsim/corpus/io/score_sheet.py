"""A sheet of experiments: a training path, a test path and a score on each row."""

import re
from pathlib import Path
from typing import NamedTuple

from domainsim.corpus.io.sheets import find_sheet
from domainsim.corpus.io.sources import Source
from domainsim.corpus.io.text import TextFile, decode
from domainsim.errors import input_error

_TRAIN = ("train", "train path", "training", "training path", "train corpus", "training corpus", "source")
_TEST = ("test", "test path", "testing", "test corpus", "target")
_SCORE = ("score", "accuracy", "f1", "las", "uas")
_NO_SCORE = ("", "na", "n/a", "nan", "null", "none", "-", "?", "#n/a")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")


class Experiment(NamedTuple):
    train: Path
    test: Path
    score: float | None


def read_scores(path: Path) -> list[Experiment]:
    """Paths count from the sheet's folder, or else from the working directory."""
    if not path.exists():
        raise input_error(path, "does not exist. Check the path.")
    file = decode(Source(path.name, path).read(), str(path))
    sheet = find_sheet(file, _TRAIN)
    keys = sheet.keys if sheet else []
    train, test, score = (
        next((keys.index(n) for n in names if n in keys), None) for names in (_TRAIN, _TEST, _SCORE)
    )
    others = [place for place, key in enumerate(keys) if key and place not in (train, test)]
    score = others[0] if score is None and len(others) == 1 else score
    if sheet is None or train is None or test is None or score is None:
        raise file.error("has no header with the columns train, test and score. Add one above the rows.")

    def located(cell: str, line: int) -> Path:
        written = Path(cell if Path(cell).exists() else cell.replace("\\", "/")).expanduser()
        if not cell or not (found := [place for place in (path.parent / written, written) if place.exists()]):
            raise file.error(
                f"the corpus {cell!r} does not exist. Give its path from the sheet's folder.", line
            )
        return found[0].resolve()

    rows = list(sheet.rows)
    scores = _numbers([(line, cells[score]) for line, cells in rows], file)
    return [
        Experiment(located(c[train], n), located(c[test], n), s)
        for (n, c), s in zip(rows, scores, strict=True)
    ]


def _numbers(cells: list[tuple[int, str]], file: TextFile) -> list[float | None]:
    """A percent sign is dropped, and a comma is a decimal mark unless that is in doubt."""
    texts = [cell.lower().replace("−", "-").removeprefix("'").removesuffix("%").strip() for _, cell in cells]
    with_comma = [text for text in texts if "," in text]
    in_doubt = all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text) for text in with_comma)
    for (line, cell), text in zip(cells, texts, strict=True):
        if text not in _NO_SCORE and not (
            _NUMBER.fullmatch(text) and abs(float(text.replace(",", "."))) < 1e100
        ):
            raise file.error(
                f"the score {cell!r} is not a number. Mend it, or leave it empty to predict it.", line
            )
        if "," in text and in_doubt:
            raise file.error(
                f"the comma in {cell!r} may mark decimals or thousands. Use a point, or none.", line
            )
    return [None if text in _NO_SCORE else float(text.replace(",", ".")) for text in texts]
