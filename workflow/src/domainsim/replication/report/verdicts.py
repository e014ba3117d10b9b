"""Judge every claim on our tables, and show the same figures from the published ones."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import pandas as pd

from domainsim.files import read_json
from domainsim.labels import SYNTHETIC
from domainsim.replication.evidence.claims import Claim, Evidence, MissingError, OtherReading
from domainsim.replication.evidence.pooling import TOO_FEW
from domainsim.replication.report.published import published_tables
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.tables import read_table, read_tables, write_table

NOT_BLIND = "Not a blind test."
AFTER_BROWN = "Chosen after seeing Brown and MASC."
_READING_COLUMNS = [
    "id", "reading", "verdict", "published", "replicated", "claim", "reason", "criterion", "note", "corpus"
]  # fmt: skip
_VERDICTS = {True: "holds", False: "fails", None: "inconclusive"}


Test = TypeVar("Test", Claim, OtherReading)


def all_claims() -> list[tuple[str, Claim]]:
    """Each claim with the name of its section, in the order of their ids."""
    return _declared(Claim)


def other_readings() -> list[tuple[str, OtherReading]]:
    """Likewise, the tests that stand beside the registered ones."""
    return _declared(OtherReading)


def _declared(kind: type[Test]) -> list[tuple[str, Test]]:
    found = []
    for name, section in SECTIONS.items():
        if section.file("claims.py").exists():
            module = import_module(f"{section.package}.claims")
            found += [(name, value) for value in vars(module).values() if isinstance(value, kind)]
    return sorted(found, key=lambda pair: pair[1].id)


def judge_claims(
    tables: Mapping[str, pd.DataFrame],
    left_out: Mapping[str, str],
    labels: Mapping[str, str],
    renyi_smoothing: str = "none",
) -> pd.DataFrame:
    """`left_out` has the reason for each section that did not run, and `labels` names each role's data."""
    ours, theirs = Evidence(tables), Evidence(published_tables())
    rows = []
    for section, claim in all_claims():
        corpus = _corpus_of(section, labels)
        verdict, replicated, obstacle = _judged(claim, ours, left_out.get(section))
        rows.append(
            {
                "id": claim.id,
                "verdict": verdict,
                "published": _as_published(claim, theirs),
                "replicated": replicated,
                "section": claim.source,
                "claim": claim.statement,
                "criterion": claim.criterion,
                "note": obstacle or _caveats(claim, corpus, renyi_smoothing),
                "corpus": corpus,
            }
        )
    return pd.DataFrame(rows)


def judge_other_readings(
    tables: Mapping[str, pd.DataFrame], left_out: Mapping[str, str], labels: Mapping[str, str]
) -> pd.DataFrame:
    ours, theirs = Evidence(tables), Evidence(published_tables())
    rows = []
    for section, test in other_readings():
        verdict, replicated, obstacle = _judged(test, ours, left_out.get(section))
        rows.append(
            (
                *(test.id, test.reading, verdict, _as_published(test, theirs), replicated),
                *(
                    test.name,
                    test.reason,
                    test.criterion,
                    obstacle or AFTER_BROWN,
                    _corpus_of(section, labels),
                ),
            )
        )
    return pd.DataFrame(rows, columns=_READING_COLUMNS)


def _corpus_of(section: str, labels: Mapping[str, str]) -> str:
    role = SECTIONS[section].needs.role
    return labels.get(role, "") if role else SYNTHETIC


def _judged(test: Claim | OtherReading, tables: Evidence, why_left_out: str | None) -> tuple[str, str, str]:
    """The verdict, the figures that decided it, and the reason if it could not be judged."""
    try:
        holds, shown = test.judge(tables)
    except MissingError as error:
        return "not-run", "", why_left_out or str(error)
    return _VERDICTS[None if holds is None else bool(holds)], shown, ""


def _as_published(claim: Claim | OtherReading, published: Evidence) -> str:
    if claim.published:
        return claim.published(published)
    try:
        return claim.judge(published).shown
    except MissingError:
        return "not published"


def _caveats(claim: Claim, corpus: str, renyi_smoothing: str) -> str:
    notes = [NOT_BLIND] if corpus in claim.not_blind_on else []
    if claim.corrected:
        notes.append(f"Its criterion was corrected after seeing Brown. {claim.corrected}")
    if claim.id == "C04" and renyi_smoothing != "none":
        notes.append(f"The claim is about unsmoothed Rényi, but renyi_smoothing is {renyi_smoothing}.")
    return " ".join(notes)


def write_claims(
    plan: Path,
    tables: list[Path],
    panel: list[Path],
    claims: Path,
    readings: Path,
    labels: dict[str, str],
    renyi_smoothing: str,
    never_run: dict[str, str],
) -> None:
    """`panel` has the panel's summary, if any. The reasons in `never_run` go before the plan's."""
    left_out = read_json(plan)["left_out"] | never_run
    results = read_tables(tables)
    verdicts = judge_claims(results, left_out, labels, renyi_smoothing)
    across = {}
    for summary in map(read_table, panel):
        across = dict(summary[summary["reading"] == DEFAULT_READING][["id", "across_corpora"]].values)
    verdicts["across_corpora"] = [across.get(claim, TOO_FEW) for claim in verdicts["id"]]
    write_table(verdicts, claims)
    write_table(judge_other_readings(results, left_out, labels), readings)
