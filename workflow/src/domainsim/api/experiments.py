"""The experiments that `fit` learns from: a training corpus, a test corpus and a score on each row."""

import logging
import os
import re
from collections.abc import Container, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from domainsim.api.arguments import as_path, as_table, as_text, is_path, wrong_argument
from domainsim.errors import DomainsimError, counted, input_error, unknown_name
from domainsim.io.headings import column_key
from domainsim.io.options import Reading
from domainsim.io.rows.objects import rows_in_memory
from domainsim.io.rows.opening import open_rows
from domainsim.io.sources import list_sources
from domainsim.measures.registry import own_id
from domainsim.printable import encodable
from domainsim.scoring.table import Table

logger = logging.getLogger(__name__)

_TRAIN = ("train", "train path", "training", "training path", "train corpus", "training corpus", "source")
_TEST = ("test", "test path", "testing", "test corpus", "target")
_SCORE = ("score", "accuracy", "f1", "las", "uas")
#: Scores that differ in one of these columns cannot lie on one line.
_KINDS = ("model", "system", "tagger", "classifier", "metric", "task")
_NO_SCORE = ("", "na", "n/a", "nan", "null", "none", "-", "?", "#n/a")
# 96.5, 96,5, .5 or -1e-3
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
# 1,250 may be 1.25 or 1250.
_AMBIGUOUS_COMMA = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_MAX_SCORE = 1e100
_MIN_SCORES = 4
_NO_HEADER = (
    "has no header with the columns train, test and score. Add one above the rows, or name the column with "
    "the scores with --score-column."
)


class Experiments(NamedTuple):
    #: The names of the `train` and the `test` corpus, and the `score`, which is NaN if it is to be predicted.
    table: pd.DataFrame
    #: Each name's corpus, which has not been read yet. There are none if no distance has to be measured.
    corpora: dict[str, Any]
    #: The distances that were computed elsewhere: a column under its measure's id, or no column.
    given: pd.DataFrame


def as_experiments(
    scores: Any,
    corpora: Any,
    *,
    score_column: Any,
    distance_column: Any,
    has_measures: bool,
    has_range: bool,
    options: Reading,
) -> Experiments:
    """Read and check these arguments of `fit`. The flags say whether measures and a scale were stated."""
    if corpora is not None and not isinstance(corpora, Mapping):
        raise wrong_argument("corpora", "a dict of names and corpora", corpora)
    if is_path(scores) and corpora is not None:
        raise DomainsimError(
            "corpora: a sheet gives its corpora as paths. Leave it out, or give a DataFrame."
        )
    sheet = as_path(scores, "scores") if is_path(scores) else None
    rows = (
        _read_sheet(sheet, options)
        if sheet
        else Table.of(rows_in_memory(as_table(scores, "scores"), "scores"))
    )
    distance = _distance_field(rows, distance_column and as_text(distance_column, "distance_column", "mine"))
    train, test, score = _columns(
        rows, score_column and as_text(score_column, "score_column", "f1"), distance
    )

    names = [["" if cell is None else str(cell) for cell in rows.column(field)] for field in (train, test)]
    found = _find_corpora(names, corpora, sheet, rows) if has_measures or not distance else {}
    if sheet and found:  # a corpus is named by its path from the deepest folder that holds them all
        top = os.path.commonpath([path.parent for path in found.values()])
        short = {name: encodable(str(path.relative_to(top))) for name, path in found.items()}
        names = [[short[name] for name in column] for column in names]
        found = {short[name]: path for name, path in found.items()}

    table = pd.DataFrame({"train": names[0], "test": names[1], "score": _scores(rows, score, has_range)})
    known = table["score"].dropna()
    if len(known) < _MIN_SCORES or known.nunique() == 1:
        raise rows.error(
            f"has {counted(len(known), 'score')}, {known.nunique()} different. "
            f"A fit needs at least {_MIN_SCORES} that are not all equal."
        )
    _check_design(table, rows)
    used = {name: found[name] for name in table[["train", "test"]].to_numpy().ravel() if found}
    given = {own_id(distance): _distances(rows, distance)} if distance else {}
    return Experiments(table, used, pd.DataFrame(given, table.index))


def _find_corpora(names: list[list[str]], corpora: Any, sheet: Path | None, rows: Table) -> dict[str, Any]:
    """Return the corpus of each name in these columns: from `corpora`, or else the path that the name is."""
    found = {str(name): corpus for name, corpus in (corpora or {}).items()}
    for place, pair in enumerate(zip(*names, strict=True)):
        for name in pair:
            if name not in found and corpora is not None:
                raise rows.error(unknown_name("corpus", name, found), place)
            found[name] = found[name] if name in found else _locate(name, sheet, rows, place)
    return found


def _read_sheet(path: Path, options: Reading) -> Table:
    sources = list_sources(path)
    if len(sources) != 1 or (rows := open_rows(sources[0], Reading(sheet=options.sheet), _TRAIN)) is None:
        raise input_error(path, _NO_HEADER)
    return Table.of(rows)


def _distance_field(rows: Table, asked: str | None) -> str | None:
    """Return the field of the distances that were computed elsewhere, if there is one."""
    field = rows.field(column_key(asked or "distance"))
    if asked and not field:
        raise rows.error(unknown_name("distance column", asked, rows.fields))
    return field


def _columns(rows: Table, asked: str | None, distance: str | None) -> tuple[str, str, str]:
    """Return the fields of the training corpus, the test corpus and the score."""
    if not rows.records:
        raise rows.error("has no rows. Give a training corpus, a test corpus and a score on each.")
    train, test = rows.field(*_TRAIN), rows.field(*_TEST)
    score = rows.field(column_key(asked)) if asked else rows.field(*_SCORE)
    if train and test and asked and not score:
        raise rows.error(unknown_name("score column", asked, rows.fields))
    others = [field for field in rows.fields if field not in (train, test, score, distance)]
    others = list(filter(rows.has_values, others))
    others = [field for field in others if re.sub(r"^(unnamed)? ?\d*$", "", column_key(field))]
    if not score and len(others) == 1:  # the only other column holds the score, whatever its name
        score = others.pop()
    if not train or not test or not score:
        raise rows.error(_NO_HEADER)
    if others:
        logger.warning(
            "%s: the scores are those under %r. Not used: %s. "
            "Choose another with --score-column, or name one of distances with --distance-column.",
            rows.origin.name,
            score,
            ", ".join(map(repr, others)),
        )
    return train, test, score


def _locate(cell: str, sheet: Path | None, rows: Table, place: int) -> Path:
    """Find a corpus from the sheet's folder, or else from the working directory."""
    written = Path(cell if os.path.exists(cell) else cell.replace("\\", "/")).expanduser()  # noqa: PTH110
    for candidate in (sheet.parent / written if sheet else written, written):
        if cell and os.path.exists(candidate):  # noqa: PTH110 (it also takes a name that is too long)
            return candidate.resolve()
    remedy = "Give its path from the sheet's folder." if sheet else "Give that corpus in `corpora`."
    raise rows.error(f"the corpus {cell!r} does not exist. {remedy}", place)


def _numbers(
    rows: Table, field: str, kind: str, blanks: Container[str], remedy: str
) -> tuple[pd.Series, list[str]]:
    """Return a column's numbers, with NaN for any of the `blanks`, and its cells as they were written.

    A percent sign is dropped, and a comma is a decimal mark unless that is in doubt.
    """
    cells = ["" if cell is None else str(cell) for cell in rows.column(field)]
    texts = [cell.lower().replace("−", "-").removeprefix("'").strip("% \xa0\u202f") for cell in cells]
    commas_are_ambiguous = all(_AMBIGUOUS_COMMA.fullmatch(text) for text in texts if "," in text)
    numbers = []
    for place, (cell, text) in enumerate(zip(cells, texts, strict=True)):
        numbers.append(float(text.replace(",", ".") if _NUMBER.fullmatch(text) else "nan"))
        if text not in blanks and not abs(numbers[-1]) < _MAX_SCORE:
            raise rows.error(f"the {kind} {cell!r} is not a number. {remedy}", place)
        if "," in text and commas_are_ambiguous:
            doubt = f"the comma in {cell!r} may mark decimals or thousands."
            raise rows.error(f"{doubt} Use a point, or none.", place)
    return pd.Series(numbers, dtype=float), cells


def _distances(rows: Table, field: str) -> pd.Series:
    distances, _ = _numbers(
        rows, field, "distance", (), "Give one on every row, also where the score is empty."
    )
    if distances.nunique() == 1:
        raise rows.error(f"the distances under {field!r} are all equal, so no line fits them. Check them.")
    return distances


def _scores(rows: Table, field: str, has_range: bool) -> pd.Series:
    """Read the scores, and refuse a mix of shares and percentages."""
    scores, cells = _numbers(rows, field, "score", _NO_SCORE, "Mend it, or leave it empty to predict it.")
    is_percent = pd.Series(["%" in cell for cell in cells], dtype=bool)
    shares = scores[(scores > 0) & (scores <= 1) & ~is_percent]
    percentages = scores[(scores > 1) | is_percent].dropna()
    if len(shares) and len(percentages) and scores.max() <= 100:
        # Without a percent sign, only a tenfold gap tells two scales from scores that merely lie around 1.
        has_gap = percentages.min() > 10 * shares.max() and not has_range
        if is_percent.any() or has_gap:
            share, percentage = shares.index[0], percentages.index[0]
            remedy = "" if is_percent.any() else ", or state their one range with --score-range"
            raise rows.error(
                f"the score {cells[share]} looks like a share, and {cells[percentage]} like a percentage. "
                f"Write all scores on one scale{remedy}.",
                share,
            )
    return scores


def _check_design(table: pd.DataFrame, rows: Table) -> None:
    """Refuse the scores of several models in one table, and warn of a table that seems to lack its end."""
    scored = table.dropna(subset="score")
    for field in filter(None, map(rows.field, _KINDS)):
        kinds = scored.assign(kind=pd.Series(list(map(str, rows.column(field)))))
        if kinds.groupby(["train", "test"])["kind"].nunique().max() > 1:
            raise rows.error(f"has scores of one pair that differ in {field!r}. Fit each {field} apart.")
    repeated = scored[scored.duplicated(["train", "test"])]
    if len(repeated):
        logger.warning(
            "%s: has more than one score for training on %s and testing on %s. "
            "They count as runs of one model.",
            rows.origin.name,
            *repeated[["train", "test"]].iloc[0],
        )
    for role in ("train", "test"):
        # The lengths of the runs of rows that have the same corpus in this role.
        *earlier, last = (len(list(run)) for _, run in groupby(table[role]))
        if (
            len(earlier) > 1
            and len(set(earlier)) == 1
            and last < earlier[0]
            and pd.notna(table["score"].iloc[-1])
        ):
            logger.warning(
                "%s: ends after %s for the %s corpus %s, where each other has %d. Is it cut short?",
                rows.origin.name,
                counted(last, "row"),
                role,
                table[role].iloc[-1],
                earlier[0],
            )
