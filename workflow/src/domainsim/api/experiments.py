"""The experiments that `fit` learns from: a training corpus, a test corpus and a score on each row."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from domainsim.api.arguments import as_number, as_path, as_table, is_path, wrong_argument
from domainsim.corpus.io.score_sheet import read_scores
from domainsim.errors import DomainsimError, counted, unknown_name

_COLUMNS = ["train", "test", "score"]
_MIN_SCORES = 4


class Experiments(NamedTuple):
    #: The names of the `train` and the `test` corpus, and the `score`, which is NaN if it is to be predicted.
    table: pd.DataFrame
    #: Each name's corpus, which has not been read yet.
    corpora: dict[str, Any]


def as_experiments(scores: Any, corpora: Any) -> Experiments:
    """From the two arguments of `fit`."""
    if not is_path(scores):
        experiments = _from_table(as_table(scores, "scores"), corpora)
    elif corpora is None:
        experiments = _from_sheet(as_path(scores, "scores"))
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
    return experiments


def _from_sheet(sheet: Path) -> Experiments:
    """A corpus is named by its path from the deepest folder that holds them all."""
    rows = read_scores(sheet)
    paths = [path for row in rows for path in (row.train, row.test)]
    top = os.path.commonpath([path.parent for path in paths]) if paths else ""
    names = {path: str(path.relative_to(top)) for path in paths}
    table = pd.DataFrame([(names[row.train], names[row.test], row.score) for row in rows], columns=_COLUMNS)
    return Experiments(table.astype({"score": float}), {name: path for path, name in names.items()})


def _from_table(table: pd.DataFrame, corpora: Any) -> Experiments:
    """Without `corpora`, the names in the table are paths."""
    if any(list(table.columns).count(column) != 1 for column in _COLUMNS):
        raise wrong_argument("scores", "a table with the columns train, test and score", list(table.columns))
    if corpora is not None and not isinstance(corpora, Mapping):
        raise wrong_argument("corpora", "a dict of names and corpora", corpora)
    available = None if corpora is None else {str(name): corpus for name, corpus in corpora.items()}

    rows = []
    used = {}
    for label, train, test, score in table[_COLUMNS].itertuples():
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
