"""From the verdicts of each corpus and seed to one across corpora."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from pydantic import BaseModel

from domainsim.files import read_json
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.tables import Tables, read_table, write_tables

GENERAL, DEPENDS, NOT_FOUND, TOO_FEW = "general", "depends", "not found", "too few"
NOT_RUN = "not-run"
#: With fewer corpora than this, nothing is said across them.
MIN_CORPORA = 3


class Member(BaseModel):
    """What the tables say of a member of the panel."""

    corpus: str
    language: str
    reading: str
    seed: int


def verdict_of_most(seeds: Iterable[str]) -> str:
    """That of more than half of the seeds on which the claim ran."""
    ran = [verdict for verdict in seeds if verdict != NOT_RUN]
    if not ran:
        return NOT_RUN
    return next((verdict for verdict in ran if 2 * ran.count(verdict) > len(ran)), "inconclusive")


def across_corpora(holds: int, ran: int) -> str:
    """For a claim that holds on so many of the corpora where it ran."""
    if ran < MIN_CORPORA:
        return TOO_FEW
    if 4 * holds >= 3 * ran:
        return GENERAL
    return NOT_FOUND if 4 * holds <= ran else DEPENDS


def by_corpus(panel: pd.DataFrame) -> pd.DataFrame:
    """A row for each claim, reading and corpus, in the order of `panel`."""
    seeds = panel.groupby(["id", "reading", "corpus"], sort=False)["verdict"]
    return seeds.agg(
        verdict=verdict_of_most,
        seeds=lambda verdicts: (verdicts != NOT_RUN).sum(),
        seeds_holding=lambda verdicts: (verdicts == "holds").sum(),
        seeds_agree=lambda verdicts: int(verdicts[verdicts != NOT_RUN].nunique() <= 1),
    ).reset_index()


def by_claim(corpora: pd.DataFrame) -> pd.DataFrame:
    """From `by_corpus`, a row for each claim and reading."""
    claims = corpora.groupby(["id", "reading"], sort=False).agg(
        corpora=("verdict", lambda verdicts: (verdicts != NOT_RUN).sum()),
        holds_on=("verdict", lambda verdicts: (verdicts == "holds").sum()),
        inconclusive_on=("verdict", lambda verdicts: (verdicts == "inconclusive").sum()),
        seeds_disagree_on=("seeds_agree", lambda agree: (agree == 0).sum()),
    )
    return claims.assign(
        across_corpora=list(map(across_corpora, claims["holds_on"], claims["corpora"]))
    ).reset_index()


def summaries(panel: pd.DataFrame) -> Tables:
    corpora = by_corpus(panel)
    return {"panel": panel, "panel-verdicts": corpora, "panel-claims": by_claim(corpora)}


def _member_rows(member: Member, claims: pd.DataFrame, other_readings: pd.DataFrame) -> pd.DataFrame:
    if member.reading == DEFAULT_READING:
        rows = pd.concat([claims.assign(reading=DEFAULT_READING), other_readings])
    else:  # such a member runs only one section
        rows = claims[claims["verdict"] != NOT_RUN].assign(reading=member.reading)
    rows = rows.assign(corpus=member.corpus, seed=member.seed)
    return rows[["id", "corpus", "reading", "seed", "verdict", "replicated", "note"]]


def _corpus_row(member: Member, plan: Path) -> dict[str, object]:
    facts = read_json(plan)["roles"]["main"]
    row: dict[str, object] = {
        "corpus": member.corpus,
        "language": member.language,
        "skipped": facts["absent"],
    }
    if not facts["absent"]:
        row |= {
            "domains": len(facts["domains"]),
            "tokens": facts["tokens"],
            "fold_tokens": facts["fold_tokens"],
        }
    return row


def write_results(
    plans: list[Path], claims: list[Path], readings: list[Path], results: list[Path], members: list[Member]
) -> None:
    """The files are in the order of `members`."""
    verdicts = zip(members, map(read_table, claims), map(read_table, readings), strict=True)
    panel = pd.concat(_member_rows(*one) for one in verdicts).sort_values("id", kind="stable")
    corpora = pd.DataFrame(
        [_corpus_row(*one) for one in zip(members, plans, strict=True)],
        columns=["corpus", "language", "domains", "tokens", "fold_tokens", "skipped"],
    )
    tables = summaries(panel) | {"panel-corpora": corpora.drop_duplicates("corpus").convert_dtypes()}
    write_tables(tables, results)
