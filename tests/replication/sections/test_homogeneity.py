import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim import distance, make_tagger
from domainsim.corpus.folds import cut_folds
from domainsim.measures.options import MeasureOptions
from domainsim.replication.sections.homogeneity import runs
from domainsim.replication.sections.homogeneity.tables import homogeneity_tables
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.config.folds import Folds as FoldSettings
from support import noise
from support.by_hand import accuracy
from support.claims import judged, verdict


def test_random_parts(small, monkeypatch):
    cuts = []
    monkeypatch.setattr(runs, "cut_folds", lambda *given: cuts.append(cut_folds(*given)) or cuts[0])
    domain, tagger = small.domain(small.domains[0]), make_tagger("majority")
    pairs = runs.random_parts(domain, 0, tagger, FoldSettings(count=2), MeasureOptions(), seed=1)
    (folds,) = cuts
    assert (len(pairs), set(map(len, folds.parts.values()))) == (20, {4})
    sides = [(folds.test_set(("part 2", i)), folds.test_set(("part 1", j))) for i in (0, 1) for j in (0, 1)]
    expected = np.mean([(accuracy(*side), distance(*side, "kl")) for side in sides], axis=0)
    assert pairs.set_index(PAIR).loc[("part 1", "part 2"), ["mbt", "kl"]].tolist() == pytest.approx(expected)
    fits = homogeneity_tables(pairs)["homogeneity"].set_index("measure")
    assert fits["r"]["kl"] == pytest.approx(pairs["kl"].corr(pairs["mbt"]))


def test_random_parts_take_any_measures(small):
    domain, tagger = small.domain(small.domains[0]), make_tagger("majority")
    given = domain, 0, tagger, FoldSettings(count=2), MeasureOptions(), 1
    both, alone = runs.random_parts(*given, ["kl", "js"]), runs.random_parts(*given, ["js"])
    pd.testing.assert_frame_equal(both.drop(columns="kl"), alone)


def shuffles(**columns):
    """Two shuffles of noise, in which some columns are replaced."""
    tables = []
    for draw in range(2):
        pairs = noise.pairs(np.random.default_rng(draw), 5, ["perplexity", "renyi:0.99", "kl", "js"])
        pairs = pairs.across_domains()
        tables.append(pairs.accuracy[["mbt"]].join(pairs.distance).reset_index().assign(draw=draw))
    return pd.concat(tables, ignore_index=True).assign(domain="news", **columns)


def test_the_effect_is_scipys_signed_r2_as_a_mean_over_shuffles():
    points = shuffles()
    r = np.array([stats.pearsonr(rows["kl"], rows["mbt"])[0] for _, rows in points.groupby("draw")])
    assert judged(homogeneity_tables(points), "C15").loc["C15a", "effect"] == pytest.approx(
        np.mean(-r * abs(r))
    )


def test_a_line_between_random_parts_fails_the_claim():
    assert verdict("C15", homogeneity_tables(shuffles(kl=lambda rows: 100 - rows["mbt"]))) == "fails"
