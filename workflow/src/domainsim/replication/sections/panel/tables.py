"""The evidence of the panel: for each seed, for each corpus over its seeds, and across corpora."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
from pydantic import BaseModel

from domainsim.files import read_json
from domainsim.replication.evidence.claims import Claim
from domainsim.replication.evidence.judging import ALL, evidence_table
from domainsim.replication.evidence.verdicts import HOLDS, INCONCLUSIVE, NOT_RUN, WEAKER
from domainsim.replication.evidence.wording import figures
from domainsim.replication.sections.claims import all_claims, claims_and_controls
from domainsim.replication.study.members import DEFAULT_READING, READING_NAMES
from domainsim.tables import Tables, read_table, write_tables

_COUNTED = {"holds_on": HOLDS, "weaker_on": WEAKER, "inconclusive_on": INCONCLUSIVE}


class Member(BaseModel):
    """What the tables say of a member of the panel."""

    corpus: str
    language: str
    reading: str
    seed: int


def panel_tables(members: Sequence[Member], replicates: Iterable[pd.DataFrame]) -> Tables:
    """`replicates` has each member's jackknife table."""
    runs = pd.concat(_labelled(*one) for one in zip(members, replicates, strict=True))
    tests = _tests({member.reading for member in members})
    evidence = evidence_table(tests, runs, pooled=True)
    corpora, across = (evidence[(evidence["corpus"] == ALL) == wanted] for wanted in (False, True))

    verdicts = corpora.groupby(["id", "reading"])["verdict"].agg(list)
    each = [verdicts[key] for key in zip(across["id"], across["reading"], strict=True)]
    across = across.assign(
        across_corpora=across["verdict"],
        corpora=[len(one) - one.count(NOT_RUN) for one in each],
        **{column: [one.count(verdict) for one in each] for column, verdict in _COUNTED.items()},
    )
    seeds = pd.concat(evidence_table(tests, rows).assign(seed=seed) for seed, rows in runs.groupby("seed"))
    seeds = seeds[seeds["part"] != ""].sort_values("id", kind="stable")
    seeds["replicated"] = list(map(figures, seeds.to_dict("records")))
    return {
        "panel": seeds[["id", "corpus", "reading", "seed", "verdict", "replicated", "note"]],
        "panel-verdicts": corpora,
        "panel-claims": across,
    }


def _tests(readings: set[str]) -> list[Claim]:
    """Return the claims and controls, and each claim again under each other reading of the members."""
    return [claim for _, claim in claims_and_controls()] + [
        replace(claim, reading=reading)
        for reading in READING_NAMES
        if reading in readings
        for _, claim in all_claims()
    ]


def _labelled(member: Member, rows: pd.DataFrame) -> pd.DataFrame:
    if member.reading != DEFAULT_READING:  # such a member runs only some sections
        has_run = rows["note"].fillna("") == ""
        rows = rows[has_run & (rows["reading"] == DEFAULT_READING)].assign(reading=member.reading)
    return rows.assign(corpus=member.corpus, seed=member.seed)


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
    plans: list[Path], jackknives: list[Path], results: list[Path], members: list[Member]
) -> None:
    """The files are in the order of `members`."""
    corpora = pd.DataFrame(
        [_corpus_row(*one) for one in zip(members, plans, strict=True)],
        columns=["corpus", "language", "domains", "tokens", "fold_tokens", "skipped"],
    )
    tables = panel_tables(members, map(read_table, jackknives))
    write_tables(tables | {"panel-corpora": corpora.drop_duplicates("corpus").convert_dtypes()}, results)
