from fractions import Fraction

import pandas as pd
import pytest

from domainsim.replication.evidence.pooling import across_corpora, summaries, verdict_of_most


@pytest.mark.parametrize(
    ("seeds", "verdict"),
    [
        ("holds holds fails", "holds"),
        ("fails holds fails", "fails"),
        ("holds fails", "inconclusive"),
        ("holds fails inconclusive", "inconclusive"),
        ("not-run not-run holds", "holds"),
        ("not-run not-run", "not-run"),
    ],
)
def test_a_corpus_gets_the_verdict_of_most_seeds_that_ran(seeds, verdict):
    assert verdict_of_most(seeds.split()) == verdict


def test_the_word_across_corpora_follows_the_share_that_holds():
    for ran in range(13):
        for holds in range(ran + 1):
            share = Fraction(holds, max(ran, 1))
            wanted = "general" if share >= 0.75 else "not found" if share <= 0.25 else "depends"
            assert across_corpora(holds, ran) == (wanted if ran >= 3 else "too few")


def test_corpora_count_once_and_only_where_the_claim_ran():
    seeds = {
        "a": "holds holds fails",
        "b": "holds holds holds",
        "c": "fails holds holds",
        "d": "fails fails fails",
        "skipped": "not-run not-run not-run",
    }
    rows = [
        ("C01", "default", corpus, verdict)
        for corpus, verdicts in seeds.items()
        for verdict in verdicts.split()
    ]
    rows.append(("C01", "other", "a", "fails"))
    tables = summaries(pd.DataFrame(rows, columns=["id", "reading", "corpus", "verdict"]))
    assert tables["panel-claims"].to_numpy().tolist() == [
        ["C01", "default", 4, 3, 0, 2, "general"],
        ["C01", "other", 1, 0, 0, 0, "too few"],
    ]
    first = tables["panel-verdicts"].iloc[0]
    assert first[["verdict", "seeds", "seeds_holding", "seeds_agree"]].tolist() == ["holds", 3, 2, 0]
