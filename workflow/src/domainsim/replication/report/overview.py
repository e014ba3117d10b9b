"""Every claim by every corpus: the picture that the report and the README open with."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from domainsim.labels import SYNTHETIC
from domainsim.replication.evidence.pooling import NOT_RUN
from domainsim.replication.report.verdicts import all_claims, other_readings
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.replication.study.themes import Theme
from domainsim.tables import read_table, read_tables, write_tables

_KEY = ["id", "reading"]


def tests_by_theme() -> pd.DataFrame:
    """A row for each claim, followed by one for each of its other readings."""
    rows = []
    for theme in Theme:
        for claim in (claim for _, claim in all_claims() if claim.theme == theme):
            rows.append((str(theme), claim.id, DEFAULT_READING, claim.name))
            beside = (test for _, test in other_readings() if test.id == claim.id)
            rows += [(str(theme), test.id, test.reading, test.name) for test in beside]
    return pd.DataFrame(rows, columns=["theme", *_KEY, "name"])


def study_verdicts(claims: pd.DataFrame, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The study's own verdicts under the registered criteria and under the other readings."""
    registered = claims.assign(reading=DEFAULT_READING)
    return pd.concat([registered, *([tables["readings"]] if "readings" in tables else [])]).fillna("")


def overview(claims: pd.DataFrame, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each test and each corpus of the panel.

    A test that the panel did not judge has one row instead, with the study's verdict and `in_panel` 0.
    """
    cells = study_verdicts(claims, tables)[[*_KEY, "corpus", "verdict"]].assign(in_panel=0)
    # Each such cell says so itself. The usual label would mark the whole picture as synthetic.
    cells["corpus"] = cells["corpus"].replace(SYNTHETIC, f"{SYNTHETIC} data")
    if "panel-verdicts" in tables:
        judged = tables["panel-claims"].query("corpora > 0")[[*_KEY, "across_corpora"]]
        in_panel = tables["panel-verdicts"].merge(judged, on=_KEY).assign(in_panel=1)
        with_verdicts = in_panel.loc[in_panel["verdict"] != NOT_RUN, "corpus"]
        in_panel = in_panel[in_panel["corpus"].isin(with_verdicts)]
        cells = pd.concat(
            [in_panel, cells[cells.merge(judged, "left", _KEY)["across_corpora"].isna().values]]
        )
    return tests_by_theme().merge(cells, on=_KEY)


def write_overview(claims: Path, tables: list[Path], results: list[Path]) -> None:
    write_tables({"claims-by-corpus": overview(read_table(claims), read_tables(tables))}, results)
