"""The experiments that `fit` learns from: a training corpus, a test corpus and a score on each row."""

import logging
import os
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from domainsim.api.arguments import as_number, as_path, as_table, as_text, is_path, wrong_argument
from domainsim.errors import DomainsimError, counted, unknown_name
from domainsim.io.score_sheet import read_scores, warn_of_unused
from domainsim.printable import encodable

logger = logging.getLogger(__name__)

_COLUMNS = ["train", "test", "score"]
_MIN_SCORES = 4


class Experiments(NamedTuple):
    #: The names of the `train` and the `test` corpus, and the `score`, which is NaN if it is to be predicted.
    table: pd.DataFrame
    #: Each name's corpus, which has not been read yet.
    corpora: dict[str, Any]


def as_experiments(scores: Any, corpora: Any, score_column: Any) -> Experiments:
    """From those arguments of `fit`."""
    if score_column is not None:
        as_text(score_column, "score_column", "f1")
    if not is_path(scores):
        experiments = _from_table(as_table(scores, "scores"), corpora, score_column or "score")
    elif corpora is None:
        experiments = _from_sheet(as_path(scores, "scores"), score_column)
    else:
        raise DomainsimError(
            "corpora: a sheet gives its corpora as paths. Leave it out, or give a DataFrame."
        )

    known = experiments.table["score"].dropna()
    if len(known) < _MIN_SCORES or known.nunique() == 1:
        raise DomainsimError(
            f"{scores if is_path(scores) else 'scores'}: has {counted(len(known), 'score')}, "
            f"{known.nunique()} different. A fit needs at least {_MIN_SCORES} that are not all equal."
        )
    _warn_of_design(str(scores) if is_path(scores) else "scores", experiments.table)
    return experiments


def _warn_of_design(place: str, table: pd.DataFrame) -> None:
    """Rows that suggest a mistake: several models in one table, or a table that lacks its end."""
    scored = table.dropna(subset="score")
    repeated = scored[scored.duplicated(["train", "test"])]
    if len(repeated):
        logger.warning(
            "%s: has more than one score for training on %s and testing on %s. All rows go into one line, so "
            "if they are from different models, fit each model apart.",
            place,
            *repeated[["train", "test"]].iloc[0],
        )
    for role in ("train", "test"):
        # The lengths of the runs of rows that have the same corpus in this role.
        lengths = [len(list(rows)) for _, rows in groupby(table[role])]
        if len(lengths) < 3 or pd.isna(table["score"].iloc[-1]):
            continue
        *earlier, last = lengths
        if len(set(earlier)) == 1 and last < earlier[0]:
            logger.warning(
                "%s: ends after %s for the %s corpus %s, where each other has %d. Is it cut short?",
                place,
                counted(last, "row"),
                role,
                table[role].iloc[-1],
                earlier[0],
            )


def _from_sheet(sheet: Path, score_column: str | None) -> Experiments:
    """A corpus is named by its path from the deepest folder that holds them all."""
    rows = read_scores(sheet, score_column)
    paths = [path for row in rows for path in (row.train, row.test)]
    top = os.path.commonpath([path.parent for path in paths]) if paths else ""
    names = {path: encodable(str(path.relative_to(top))) for path in paths}
    table = pd.DataFrame([(names[row.train], names[row.test], row.score) for row in rows], columns=_COLUMNS)
    return Experiments(table.astype({"score": float}), {name: path for path, name in names.items()})


def _from_table(table: pd.DataFrame, corpora: Any, score_column: str) -> Experiments:
    """Without `corpora`, the names in the table are paths."""
    columns = ["train", "test", score_column]
    if any(list(table.columns).count(column) != 1 for column in columns):
        expected = f"a table with the columns train, test and {score_column}"
        raise wrong_argument("scores", expected, list(table.columns))
    warn_of_unused("scores", [str(name) for name in table.columns if name not in columns], score_column)
    if corpora is not None and not isinstance(corpora, Mapping):
        raise wrong_argument("corpora", "a dict of names and corpora", corpora)
    available = None if corpora is None else {str(name): corpus for name, corpus in corpora.items()}

    rows = []
    used = {}
    for label, train, test, score in table[columns].itertuples():
        place = f"scores, row {label}"
        for name in (str(train), str(test)):
            if available is not None and name not in available:
                raise DomainsimError(f"{place}: {unknown_name('corpus', name, available)}")
            if available is None and not as_path(name, place).exists():
                raise DomainsimError(
                    f"{place}: {name!r} is no file or folder. Give that corpus in `corpora`."
                )
            used[name] = as_path(name, place) if available is None else available[name]
        is_missing = pd.isna(score) is True
        rows.append((str(train), str(test), None if is_missing else as_number(score, f"{place}, score")))
    return Experiments(pd.DataFrame(rows, columns=_COLUMNS).astype({"score": float}), used)
