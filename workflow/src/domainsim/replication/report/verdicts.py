"""The job that judges every claim on one run's tables, and writes `claims.tsv` and the evidence behind it."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from domainsim.files import read_json
from domainsim.labels import SYNTHETIC
from domainsim.replication.evidence.judging import ALL, evidence_table, jackknife_table
from domainsim.replication.evidence.verdicts import NOT_RUN, TOO_FEW
from domainsim.replication.evidence.wording import criterion, figures, number
from domainsim.replication.sections.blind_trial.predictions import NOT_JUDGED, fits, outcomes
from domainsim.replication.sections.claims import claims_and_controls
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.tables import Tables, read_table, read_tables, write_table

NOT_BLIND = "Not a blind test."
KEY = ["id", "reading"]
_NUMBERS = ["effect", "low", "high", "null", "bound"]
_CLAIMS = ["id", "verdict", "published", "replicated", "section", "claim", "criterion", "note", "corpus"]
_READINGS = [*KEY, "verdict", "published", "replicated", "claim", "reason", "criterion", "note", "corpus"]


def replicates_of(tables: Tables, left_out: Mapping[str, str], labels: Mapping[str, str]) -> pd.DataFrame:
    """Return the jackknife table of one run.

    `left_out` has the reason for each section that did not run, and `labels` names each role's data.
    """
    declared = claims_and_controls()
    table = jackknife_table([claim for _, claim in declared], tables)
    sections = table["id"].map({part: name for name, claim in declared for part in claim.parts})
    roles = [SECTIONS[name].needs.role for name in sections]
    return table.assign(
        note=[note and left_out.get(name, note) for name, note in zip(sections, table["note"], strict=True)],
        corpus=[labels.get(role, "") if role else SYNTHETIC for role in roles],
    )


def judged(replicates: pd.DataFrame) -> pd.DataFrame:
    """Return the evidence of one corpus for every claim, part and control."""
    return evidence_table([claim for _, claim in claims_and_controls()], replicates)


def in_words(evidence: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each claim and control, which spells out all of its parts."""
    found = {(row["id"], row["reading"]): row for row in evidence.to_dict("records")}
    rows = []
    for _, claim in claims_and_controls():
        own = found[claim.id, claim.reading]
        is_control = claim.reading != DEFAULT_READING
        words = {
            "published": claim.by_part(number(effect.published) or "not given" for effect in claim.effects),
            "replicated": claim.by_part(figures(found[part, claim.reading]) for part in claim.parts),
            "section": claim.source,
            "claim": claim.name if is_control else claim.statement,
            "reason": claim.statement if is_control else "",
            "criterion": claim.by_part(map(criterion, claim.effects)),
            "note": own["note"] or ("" if own["blind"] else NOT_BLIND),
            "in_tally": int(claim.in_tally),
        }
        rows.append(own | words)
    return pd.DataFrame(rows)


def with_panel(own: pd.DataFrame, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Join the panel's evidence, if `tables` has it, with the study's own on any other corpus."""
    own = own.assign(in_panel=0)
    if "panel-claims" not in tables:
        return own
    panel = pd.concat([tables["panel-verdicts"], tables["panel-claims"]])[own.columns.drop("in_panel")]
    panel = panel.merge(tables["panel-claims"].query("corpora > 0")[KEY]).assign(in_panel=1)
    rows = pd.concat([panel, own]).drop_duplicates([*KEY, "corpus"]).fillna({"part": "", "note": ""})
    return rows.sort_values("id", kind="stable", ignore_index=True)


def claim_tables(replicates: pd.DataFrame, panel: Tables, renyi_smoothing: str = "none") -> Tables:
    own = judged(replicates)
    evidence = with_panel(own, panel).query("reading == @DEFAULT_READING").drop(columns="reading")
    words = in_words(own)
    across = evidence[evidence["corpus"] == ALL].set_index("id")["verdict"]
    words["across_corpora"] = [across.get(claim, TOO_FEW) for claim in words["id"]]
    if renyi_smoothing != "none":
        caveat = f" The claim is about unsmoothed Rényi, but renyi_smoothing is {renyi_smoothing}."
        is_affected = (words["id"] == "C04") & (words["verdict"] != NOT_RUN)
        words.loc[is_affected, "note"] = (words["note"] + caveat).str.strip()
    for prediction in outcomes(evidence).itertuples():
        if prediction.outcome != NOT_JUDGED:
            is_it = (words["id"] == prediction.id) & (words["reading"] == DEFAULT_READING)
            words.loc[is_it, "note"] = (
                f"In the blind trial this was {prediction.outcome}: {prediction.found}."
            )
    is_claim = words["reading"] == DEFAULT_READING
    return {
        "claims": words.loc[is_claim, [*_CLAIMS, "across_corpora", *_NUMBERS, "in_tally"]],
        "readings": words.loc[~is_claim, _READINGS + _NUMBERS],
        "evidence": evidence,
        "ratio-law": fits(evidence),
    }


def write_claims(
    plan: Path,
    tables: list[Path],
    panel: list[Path],
    claims: Path,
    readings: Path,
    evidence: Path,
    jackknife: Path,
    ratio_law: Path,
    labels: dict[str, str],
    renyi_smoothing: str,
    never_run: dict[str, str],
) -> None:
    """`panel` has the panel's evidence, if any. The reasons in `never_run` go before the plan's."""
    left_out = read_json(plan)["left_out"] | never_run
    write_table(replicates_of(read_tables(tables), left_out, labels), jackknife)
    # The report and the panel start from the stored digits too, so that all three agree.
    results = claim_tables(read_table(jackknife), read_tables(panel), renyi_smoothing)
    for path in (claims, readings, evidence, ratio_law):
        write_table(results[path.stem], path)
