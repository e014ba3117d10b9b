import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim import distance, make_tagger
from domainsim.corpus.domains import keep_domains
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.sampling import equalise
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.cross_domain.tables import cross_domain_tables
from domainsim.replication.sections.matrices.tables import matrix_tables
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.loading import load_study
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.tagging_runs import tagging_runs

MEASURES = ["kl", "renyi:0.99", "js", "suwr", "overlap", "asl1"]


def run_design(folds):
    measures, numbers = list(map(parse_measure, MEASURES)), range(folds.count)
    runs = pd.concat(tagging_runs(folds, fold, "one", make_tagger("mbt")) for fold in numbers)
    distances = pd.concat(distance_runs(folds, fold, "one", measures, MeasureOptions()) for fold in numbers)
    return Pairs.from_runs(runs.assign(tagger="mbt"), distances)


@pytest.fixture(scope="module")
def folds(synthetic):
    return cut_folds(synthetic, 2, "sentence", seed=1)


@pytest.fixture(scope="module")
def pairs(folds):
    return run_design(folds)


def test_a_cell_is_the_mean_of_its_runs_with_training_on_the_row(folds, pairs):
    runs = [
        (folds.test_set(("synthetic-c", i)), folds.test_set(("synthetic-a", j)))
        for i in (0, 1)
        for j in (0, 1)
    ]
    tables = {name: t.set_index("train_domain") for name, t in matrix_tables(pairs, "kl").items()}
    assert tables["table-5.1"].loc["synthetic-a", "on:synthetic-c"] == pytest.approx(
        np.mean([distance(test, train, "kl") for test, train in runs])
    )
    assert tables["accuracy-matrix"].loc["synthetic-a", "on:synthetic-c"] == pytest.approx(
        np.mean([make_tagger("mbt").fit(train).score(test) for test, train in runs])
    )


def test_tables_equal_scipy_on_the_pairs(pairs):
    tables = cross_domain_tables({"sentences": pairs}, ["kl"])
    points, pooled, fixed = tables["pairs"], *(tables[f"table-3.{n}"].set_index("measure") for n in (3, 4))
    assert len(points) == 4 * 3
    for measure in ("kl", "renyi:0.99"):
        assert pooled.loc[measure, "r"] == pytest.approx(
            stats.pearsonr(points[measure], points.accuracy_mbt)[0]
        )
        each = np.array(
            [stats.pearsonr(p[measure], p.accuracy_mbt)[0] for _, p in points.groupby("test_domain")]
        )
        assert fixed.loc[measure, ["r", "r2"]].tolist() == pytest.approx([each.mean(), (each**2).mean()])
    assert np.isnan(fixed.loc["asl1", "r2"])
    assert tables["table-3.5"]["sd_accuracy"].item() == pytest.approx(np.std(points.accuracy_mbt, ddof=1))


def test_brown_lands_near_a_run_of_the_real_mbt_on_another_sample(brown):
    config = load_study({}, SECTIONS)
    sample = equalise(keep_domains(brown, config.roles.main.domains), "sentences", None, config.seed)
    tables = cross_domain_tables(
        {"sentences": run_design(cut_folds(sample, 5, "sentence", config.seed))}, ["kl"]
    )
    pooled, fixed = (tables[f"table-3.{n}"].set_index("measure")["r2"][MEASURES[:5]].tolist() for n in (3, 4))
    assert tables["table-3.5"].iloc[0, 1:].tolist() == pytest.approx([84.2, 2.9], abs=0.3)
    assert pooled == pytest.approx([0.61, 0.55, 0.63, 0.60, 0.08], abs=0.05)
    assert fixed == pytest.approx([0.98, 0.97, 0.83, 0.91, 0.41], abs=0.05)
