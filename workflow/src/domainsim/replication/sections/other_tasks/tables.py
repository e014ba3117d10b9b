"""Judge the two main claims of 3.4.2 on each task, by their own effects, bounds and controls."""

from pathlib import Path

import pandas as pd

from domainsim.replication.evidence.judging import evidence_table, jackknife_table
from domainsim.replication.sections.cross_domain.claims import CLAIMS
from domainsim.replication.sections.other_tasks.settings import CLAIM_IDS, CONTROLS, MEASURES
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.tables import read_stacked, write_tables

#: What one fit is about.
_CASE = ["task", "corpus", "tagger", "metric", "tag_column"]
_TESTS = [
    claim for claim in CLAIMS if claim.id in CLAIM_IDS and claim.reading in (DEFAULT_READING, *CONTROLS)
]
_EVIDENCE = ["id", "reading", "verdict", "effect", "low", "high", "null", "bound"]


def evidence(runs: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each case and each effect of a claim or control. Seeds are averaged within it."""
    parts = {(part, claim.reading) for claim in _TESTS for part in claim.parts}
    tables = []
    for case, rows in runs.groupby(_CASE, sort=False):
        replicates = pd.concat(_replicates(one_seed) for _, one_seed in rows.groupby("seed"))
        judged = evidence_table(_TESTS, replicates.assign(corpus=rows["corpus"].iloc[0]))
        is_part = [key in parts for key in zip(judged["id"], judged["reading"], strict=True)]
        tables.append(judged.loc[is_part, _EVIDENCE].assign(**dict(zip(_CASE, case, strict=True))))
    return pd.concat(tables)[[*_CASE, *_EVIDENCE]]


def _replicates(runs: pd.DataFrame) -> pd.DataFrame:
    """Give the runs of one seed the names under which the claims look for them."""
    runs = runs.rename(columns={"accuracy": f"accuracy_{runs['tagger'].iloc[0]}"})
    domains, random = (runs[runs["parts"] == parts] for parts in ("domains", "random"))
    tables = dict.fromkeys(["table-3.3", "pairs", "ranking-baselines"], domains)
    return jackknife_table(_TESTS, tables | {"homogeneity-pairs": random.assign(draw=0)})


def task_tables(runs: pd.DataFrame) -> list[pd.DataFrame]:
    """Return the evidence, the scores, and the figure's points, which are means over the seeds."""
    across = runs[runs["parts"] == "domains"].rename(columns={"accuracy": "score"})
    points = across.groupby([*_CASE, *PAIR], sort=False)[["score", "baseline", "tokens", *MEASURES]].mean()
    scores = points.groupby(_CASE, sort=False).agg(
        tokens=("tokens", lambda tokens: round(tokens.mean())),
        mean_score=("score", "mean"),
        lowest_score=("score", "min"),
        highest_score=("score", "max"),
        baseline=("baseline", "mean"),
    )
    return [evidence(runs), scores.reset_index(), points.reset_index()]


def write_results(runs: list[Path], results: list[Path]) -> None:
    """`runs` has a file for each corpus. A panel may have no corpus with entities."""
    tables = task_tables(read_stacked(runs)) if runs else [pd.DataFrame(columns=_CASE)] * len(results)
    write_tables({path.stem: table for path, table in zip(results, tables, strict=True)}, results)
