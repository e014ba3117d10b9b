"""The outcome of each prediction, and the law's points on every corpus of the panel."""

from pathlib import Path

import pandas as pd

from domainsim.replication.sections.blind_trial.predictions import outcomes
from domainsim.replication.sections.ratio_law.law import points
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.tables import read_stacked, read_table, write_tables


def write_results(verdicts: Path, pairs: list[Path], results: list[Path]) -> None:
    """`pairs` has a file for each corpus that has documents."""
    evidence = read_table(verdicts)
    drawn = pd.DataFrame(columns=["corpus"])
    if pairs:
        by_corpus = read_stacked(pairs).groupby("corpus", sort=False)
        drawn = pd.concat(points(rows).assign(corpus=corpus) for corpus, rows in by_corpus)
    trial = outcomes(evidence[evidence["reading"] == DEFAULT_READING])
    write_tables({"blind-trial": trial, "ratio-law-by-corpus": drawn}, results)
