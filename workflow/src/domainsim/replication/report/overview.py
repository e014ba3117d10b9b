"""Every claim and control with its evidence, in the order of the report: the points of the main figure."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from domainsim.labels import SYNTHETIC
from domainsim.replication.evidence.judging import ALL
from domainsim.replication.evidence.verdicts import DEPENDS, GENERAL, HOLDS, NOT_RUN, WEAKER
from domainsim.replication.report.verdicts import KEY, judged, with_panel
from domainsim.replication.sections.claims import claims_and_controls
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.replication.study.themes import Theme
from domainsim.tables import read_tables, write_tables

#: These controls test a neighbouring result, so their verdicts cannot dispute that of their claim.
_NEIGHBOURS = ("footnote-3", "figure-4.7", "significant")


def tests_by_theme() -> pd.DataFrame:
    """Return a row for each claim, followed by one for each of its controls."""
    declared = [claim for _, claim in claims_and_controls()]
    rows = [
        (str(theme), claim.id, claim.reading, claim.name, int(claim.in_tally))
        for theme in Theme
        for claim in declared
        if claim.theme == theme
    ]
    return pd.DataFrame(rows, columns=["theme", *KEY, "name", "in_tally"])


def parts_described() -> pd.DataFrame:
    """Return a row for each effect of each claim and control."""
    rows = [
        (part, claim.reading, effect.description, effect.margin[0] if effect.margin else None)
        for _, claim in claims_and_controls()
        for part, effect in claim.parts.items()
    ]
    return pd.DataFrame(rows, columns=["part", "reading", "description", "margin_from"])


def overview(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return for each test a row with `is_summary` 1, and one for each corpus of the panel.

    The summary is the row across corpora, or the study's own if the panel has too few. The other rows show
    the part that decided the summary, so that all are on one scale.
    """
    own = judged(tables["jackknife"])
    evidence = with_panel(own, tables)
    pooled = evidence[(evidence["corpus"] == ALL) & evidence["effect"].notna()]
    summaries = pd.concat([pooled, own.assign(in_panel=0)]).drop_duplicates(KEY)
    summaries = tests_by_theme().merge(summaries, on=KEY).merge(parts_described())
    summaries = summaries.assign(is_summary=1, is_disputed=_is_disputed(summaries).astype(int))

    corpora = evidence[(evidence["corpus"] != ALL) & (evidence["in_panel"] == 1)]
    parts = corpora.drop(columns="part").rename(columns={"id": "part"})
    shown = summaries[["theme", *KEY, "name", "in_tally", "part"]].merge(parts)
    rows = pd.concat([summaries, shown.assign(is_summary=0, is_disputed=0)], ignore_index=True)
    # Each such row says so itself. The usual label would mark the whole picture as synthetic.
    return rows.assign(corpus=rows["corpus"].replace(SYNTHETIC, f"{SYNTHETIC} data"))


def _is_disputed(tests: pd.DataFrame) -> pd.Series:
    """Mark a control and its claim if one of the two finds its effect and the other does not."""
    is_above_null = (tests["verdict"] == DEPENDS) & (tests["low"] > tests["null"])
    is_found = tests["verdict"].isin([GENERAL, HOLDS, WEAKER]) | is_above_null
    is_found = is_found.where((tests["verdict"] != NOT_RUN) & ~tests["reading"].isin(_NEIGHBOURS))
    is_claim, by_claim = tests["reading"] == DEFAULT_READING, [tests["id"], tests["corpus"]]
    claim_is_found = is_found.where(is_claim).groupby(by_claim).transform("first")
    disagrees = is_found.notna() & claim_is_found.notna() & (is_found != claim_is_found)
    return disagrees | (is_claim & disagrees.groupby(by_claim).transform("any"))


def write_overview(jackknife: Path, panel: list[Path], results: list[Path]) -> None:
    write_tables({"claims-by-corpus": overview(read_tables([jackknife, *panel]))}, results)
