"""Judge every claim on our tables, and show the same figures from the published ones."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

import pandas as pd

from domainsim.files import read_json
from domainsim.labels import SYNTHETIC
from domainsim.report.published import published_tables
from domainsim.sections.registry import SECTIONS
from domainsim.study.evidence import Claim, Evidence, MissingError
from domainsim.tables import read_tables, write_table

NOT_BLIND = "Not a blind test."
_VERDICTS = {True: "holds", False: "fails", None: "inconclusive"}


def all_claims() -> list[tuple[str, Claim]]:
    """Each claim with the name of its section, in the order of their ids."""
    found = []
    for name, section in SECTIONS.items():
        if section.file("claims.py").exists():
            module = import_module(f"{section.package}.claims")
            found += [(name, value) for value in vars(module).values() if isinstance(value, Claim)]
    return sorted(found, key=lambda pair: pair[1].id)


def judge_claims(
    tables: Mapping[str, pd.DataFrame],
    left_out: Mapping[str, str],
    labels: Mapping[str, str],
    renyi_smoothing: str = "none",
) -> pd.DataFrame:
    """`left_out` has the reason for each section that did not run, and `labels` names each role's data."""
    ours = Evidence(tables)
    theirs = Evidence(published_tables())
    rows = []
    for section, claim in all_claims():
        role = SECTIONS[section].needs.role
        corpus = labels.get(role, "") if role else SYNTHETIC
        try:
            holds, replicated = claim.judge(ours)
            verdict = _VERDICTS[None if holds is None else bool(holds)]
            note = _caveats(claim, corpus, renyi_smoothing)
        except MissingError as error:
            verdict = "not-run"
            replicated = ""
            note = left_out.get(section, str(error))
        rows.append(
            {
                "id": claim.id,
                "verdict": verdict,
                "published": _as_published(claim, theirs),
                "replicated": replicated,
                "section": claim.source,
                "claim": claim.statement,
                "criterion": claim.criterion,
                "note": note,
                "corpus": corpus,
            }
        )
    return pd.DataFrame(rows)


def _as_published(claim: Claim, published: Evidence) -> str:
    if claim.published:
        return claim.published(published)
    try:
        return claim.judge(published).shown
    except MissingError:
        return "not published"


def _caveats(claim: Claim, corpus: str, renyi_smoothing: str) -> str:
    notes = [NOT_BLIND] if corpus in claim.not_blind_on else []
    if claim.id == "C04" and renyi_smoothing != "none":
        notes.append(f"The claim is about unsmoothed Rényi, but renyi_smoothing is {renyi_smoothing}.")
    return " ".join(notes)


def write_claims(
    plan: Path, tables: list[Path], claims: Path, labels: dict[str, str], renyi_smoothing: str
) -> None:
    left_out = read_json(plan)["left_out"]
    write_table(judge_claims(read_tables(tables), left_out, labels, renyi_smoothing), claims)
