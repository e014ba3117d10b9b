import numpy as np
import pytest

from domainsim import distance, make_tagger
from domainsim.config.folds import Folds as FoldSettings
from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.folds import cut_folds
from domainsim.sections.homogeneity import runs
from domainsim.sections.homogeneity.tables import homogeneity_tables
from domainsim.study.columns import PAIR
from support.by_hand import accuracy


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
