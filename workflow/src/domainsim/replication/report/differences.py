"""How the verdicts and effects of two runs differ."""

import numpy as np
import pandas as pd

from domainsim.replication.evidence.intervals import MIN_DOMAINS, Estimate
from domainsim.replication.evidence.wording import number
from domainsim.replication.report.stored_run import StoredRun
from domainsim.replication.sections.claims import all_claims
from domainsim.replication.study.members import DEFAULT_READING

DIFFERENCE = ["difference", "low", "high"]


def difference(a: pd.Series, b: pd.Series) -> tuple[float, float, float]:
    """Return b − a with its 95% interval. Each holds an effect without each domain, and under "" with all.

    A domain is left out of both runs at once, so what they owe to the same domains cancels. For runs with no
    domain in common the same sum adds their two jackknife variances. The run with fewer domains gives the
    degrees of freedom.
    """
    value, without = b[""] - a[""], [run.drop("") for run in (a, b)]
    count = min(map(len, without))
    if count < MIN_DOMAINS or not all(np.isfinite(run).all() for run in without):
        return value, np.nan, np.nan
    first, second = ((run - run.mean()) * np.sqrt(1 - 1 / len(run)) for run in without)
    low, high = Estimate(value, np.sqrt((second.sub(first, fill_value=0) ** 2).sum()), count).interval()
    return value, low, high


def effect_differences(a: StoredRun, b: StoredRun) -> pd.DataFrame:
    """Return a row for each effect that either run has. A claim with several parts has one for each."""
    runs = [_replicates(a), _replicates(b)]
    words = {part: effect.description for _, claim in all_claims() for part, effect in claim.parts.items()}
    rows = []
    for part in sorted({*runs[0], *runs[1]}):
        values = [run[part][""] if part in run else np.nan for run in runs]
        found = difference(runs[0][part], runs[1][part]) if np.isfinite(values).all() else [np.nan] * 3
        rows.append((part, words.get(part, ""), *values, *found))
    return pd.DataFrame(rows, columns=["id", "effect", "a", "b", *DIFFERENCE])


def claim_differences(a: StoredRun, b: StoredRun, effects: pd.DataFrame) -> pd.DataFrame:
    """Return each claim's two verdicts, with the difference of the effect that decides it in both runs."""
    columns = ["verdict", "across_corpora", "effect"]
    first, second = (run.table("claims").set_index("id").reindex(columns=columns) for run in (a, b))
    claims = (
        first.add_suffix("_a")
        .join(second.add_suffix("_b"), how="outer")
        .reindex(columns=[f"{column}_{run}" for column in columns for run in "ab"] + DIFFERENCE)
    )
    for claim, row in claims.dropna(subset=["effect_a", "effect_b"]).iterrows():
        parts = effects[effects["id"].str.fullmatch(f"{claim}[a-z]?")].dropna(subset="difference")
        deciding = {(parts[run] - row[f"effect_{run}"]).abs().idxmin() for run in "ab" if len(parts)}
        if len(deciding) == 1:
            claims.loc[str(claim), DIFFERENCE] = parts.loc[deciding.pop(), DIFFERENCE].to_list()
    return claims.reset_index()


def _replicates(run: StoredRun) -> dict[str, pd.Series]:
    table = run.table("jackknife")
    if table.empty:
        return {}
    table = table[(table["reading"] == DEFAULT_READING) & table["note"].isna()]
    return {str(part): rows.set_index("left_out_domain")["value"] for part, rows in table.groupby("id")}


def in_figures(value: float, low: float, high: float) -> str:
    return f"{number(value)} ({number(low)} to {number(high)})" if np.isfinite(low) else number(value)
