from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim import distance, make_tagger
from domainsim.corpus.corpus import concatenate
from domainsim.measures.options import MeasureOptions
from domainsim.methods.selftraining import indicator, indicator_measures, self_train
from domainsim.replication.sections.selftraining import triples
from domainsim.replication.sections.selftraining.distances import selftraining_distances
from domainsim.replication.sections.selftraining.runs import selftraining_runs
from domainsim.replication.sections.selftraining.tables import selftraining_tables
from domainsim.replication.sections.selftraining.triples import Triples
from domainsim.replication.study.columns import PAIR, TRIPLE
from domainsim.replication.study.pairs import mbt_r2
from domainsim.stats.scores import precision_recall_f
from domainsim.stats.significance import f1_against_always
from support import noise
from support.claims import judged

NAMED = {"applied_science": "a", "imaginative": "b", "arts": "c", "science": "d"}


def made_up(change, r2=None):
    """Nine domains at random distances, whose gain is a function of d1/d3."""
    random = np.random.default_rng(0)
    d = {pair: random.uniform(1, 2) for pair in permutations("abcdefghi", 2)}
    rows = [
        (*t, 90, 90 + change(d[t[0], t[2]] / d[t[1], t[2]]), 92, 0.5) for t in permutations("abcdefghi", 3)
    ]
    runs = pd.DataFrame(rows, columns=[*TRIPLE, "base_accuracy", "accuracy", "gold_accuracy", "p"])
    distances = pd.DataFrame(
        [(*pair, v, 3 - v) for pair, v in d.items()], columns=[*PAIR, "renyi:0.99", "overlap"]
    )
    return selftraining_tables(
        Triples(runs, distances, "any"),
        runs[TRIPLE].assign(d4=1.0),
        pd.Series() if r2 is None else r2,
        NAMED,
        1,
    )


def test_table_4_14_gives_the_published_scores():
    assert precision_recall_f(110, 252, 128) == pytest.approx((43.65, 85.94, 57.89), abs=0.005)


def test_eq_4_17_by_hand_with_a_tie_negative():
    assert indicator(np.array([4.0, 2, 2]), 1, np.array([2.0, 4, 2])).tolist() == [1.75, -1.75, -2]


def test_a_planted_threshold_is_found_and_a_reversed_measure_is_not_significant():
    tables = made_up(lambda ratio: ratio - 1.2)
    good, bad = (tables["indicator"].set_index("measure").loc[name] for name in ("renyi:0.99", "overlap"))
    assert good[["recall", "best_k", "f1_best_k", "top_1_pct", "accuracy_lost"]].tolist() == [
        100,
        1.2,
        100,
        100,
        0,
    ]
    assert good["f1_held_out_k"] > 95
    assert good["p_domains"] < 0.01 < 0.99 < bad["p_domains"]
    assert tables["table-4.14"].iloc[2, 1:].tolist() == [252, 252, 504]
    assert tables["selftraining-picks"]["top_1_pct"].iloc[-1] == pytest.approx(100 / 7)


@pytest.mark.parametrize(("tagger", "r2"), [("mbt", [0.9]), ("majority", [])])
def test_advice_is_set_only_against_the_fit_of_the_tagger_that_self_trains(tagger, r2):
    fits = pd.DataFrame({"measure": ["renyi:0.99"], "r2": 0.9, "tagger": tagger})
    assert made_up(lambda ratio: ratio - 1, mbt_r2(fits))["table-4.16"]["r2"].dropna().unique().tolist() == r2


@pytest.mark.filterwarnings("error")
def test_with_no_gain_nothing_divides_by_zero():
    tables = made_up(lambda ratio: -1)
    assert tables["table-4.15"][["precision", "recall", "f1"]].eq(0).all(axis=None)
    claims = judged(tables, "C31", "C32", "C34")
    assert claims.loc[["C31", "C32", "C34"], "verdict"].tolist() == ["holds", "not-run", "not-run"]
    assert "gains in no triple" in claims.loc["C32", "note"]


def test_the_test_against_the_baseline_equals_swapping_case_by_case():
    random = np.random.default_rng(0)
    gains = random.random(80) < 0.4
    expected = gains ^ (random.random(80) < 0.3)

    def gap(swapped):
        sides = (expected | swapped, expected | ~swapped)
        return abs(
            np.subtract(*(precision_recall_f(np.sum(s & gains), s.sum(), gains.sum()).f for s in sides))
        )

    plain = np.mean([gap(random.random(80) < 0.5) >= gap(np.zeros(80, bool)) for _ in range(3000)])
    assert f1_against_always(gains, expected, random) == pytest.approx(plain, abs=0.03)


def test_a_triple_equals_doing_it_by_hand(synthetic):
    train, extra, test = map(synthetic.domain, names := synthetic.domains[1:])
    runs = selftraining_runs(synthetic, synthetic.domains, make_tagger("mbt"), seed=1)
    pairs, extended = selftraining_distances(
        synthetic, indicator_measures(["asl1", "renyi:2"]), MeasureOptions()
    )
    named = dict(zip(NAMED, synthetic.domains, strict=True))
    row = selftraining_tables(Triples(runs, pairs, "any"), extended, pd.Series(), named, 1)["triples"]
    row, both = row.set_index(TRIPLE).loc[names], concatenate([train, extra], "both")
    models = (
        make_tagger("mbt").fit(train),
        self_train(make_tagger("mbt"), train, extra),
        make_tagger("mbt").fit(both),
    )
    assert row[["base_accuracy", "accuracy", "gold_accuracy"]].tolist() == [
        model.score(test) for model in models
    ]
    sides = [(test, train), (extra, train), (test, extra), (test, both)]
    assert row[["d1", "d2", "d3", "d4"]].tolist() == [distance(*side) for side in sides]


def test_figure_4_7_and_the_control_of_figure_4_12_equal_scipy():
    tables = noise_tables(np.random.default_rng(0), domains=5)
    runs, fits = tables["triples"], tables["fixed-training"].set_index("train_domain")
    for domain in noise.names(5):
        points = runs[runs["train_domain"] == domain].groupby("test_domain")[["d1", "base_accuracy"]].first()
        r = stats.pearsonr(points["d1"], points["base_accuracy"])[0]
        assert fits.loc[domain, ["r", "r2"]].tolist() == pytest.approx([r, r**2])
    shown = tables["figure-4.7"]
    assert fits.query("in_figure == 1")["r2"].to_dict() == pytest.approx(
        {shown["train_domain"].iloc[0]: stats.pearsonr(shown["d1"], shown["base_accuracy"])[0] ** 2}
    )
    controls = tables["selftraining-fits"].set_index("fit")["control_r2"].dropna()
    sides = {"positive indicator": runs.query("d1 > d3"), "negative indicator": runs.query("d1 <= d3")}
    assert controls.to_dict() == pytest.approx(
        {name: stats.pearsonr(1 / side["d1"], side["accuracy"])[0] ** 2 for name, side in sides.items()}
    )


def test_permuting_domains_equals_renaming_them_one_order_at_a_time(monkeypatch):
    monkeypatch.setattr(triples, "_PERMUTATIONS", 50)
    random = np.random.default_rng(2)
    d = {pair: random.uniform(1, 2) for pair in permutations(range(5), 2)}
    runs = pd.DataFrame(permutations(range(5), 3), columns=TRIPLE)
    runs = runs.assign(base_accuracy=90, accuracy=random.normal(90, 1, len(runs)))
    gains = runs.loc[runs["accuracy"] > 90, TRIPLE].to_numpy()

    def foreseen(name):
        return sum(d[name[train], name[test]] > d[name[added], name[test]] for train, added, test in gains)

    orders = np.random.default_rng(1).permuted(np.tile(np.arange(5), (50, 1)), axis=1)
    as_good = sum(foreseen(order) >= foreseen(range(5)) for order in orders)
    distances = pd.DataFrame([(*pair, value) for pair, value in d.items()], columns=[*PAIR, "kl"])
    found = Triples(runs, distances, "any").significance("kl", np.random.default_rng(1))
    assert 0 < as_good < 50
    assert found["p_domains"] == (1 + as_good) / 51


def noise_tables(random, domains):
    measures = ["renyi:0.99", "skew:0.25", "skew:0.99", "overlap"]
    pairs = noise.pairs(random, domains, measures).across_domains()
    runs = pd.DataFrame(permutations(noise.names(domains), 3), columns=TRIPLE)
    runs = runs.join(pairs.accuracy["mbt"].rename("base_accuracy"), on=PAIR)
    change, gold_change = random.normal(0, 0.2, (2, len(runs))) + runs["base_accuracy"].to_numpy()
    triples = Triples(
        runs.assign(accuracy=change, gold_accuracy=gold_change, p=0.5), pairs.distance.reset_index(), "any"
    )
    named = dict(zip(("applied_science", "imaginative", "arts", "science"), noise.names(3) * 2, strict=False))
    extended = runs[TRIPLE].assign(d4=random.uniform(1, 2, len(runs)))
    tables = selftraining_tables(triples, extended, pd.Series(0.5, measures), named, seed=1)
    return tables | {"selftraining-pairs": pairs.distance.reset_index()}


def test_the_effects_equal_the_figures_of_the_sections_tables():
    tables = noise_tables(np.random.default_rng(1), domains=6)
    effects = judged(tables, "C32", "C33", "C35", "C36")["effect"]
    advice, fits = tables["indicator"].set_index("measure"), tables["selftraining-fits"].set_index("fit")
    f1, r = advice["f1"], fits.loc["negative indicator", "r"]
    assert effects[["C32a", "C32b", "C33b", "C35b", "C36"]].tolist() == pytest.approx(
        [
            advice["precision"]["renyi:0.99"] / advice["precision"]["baseline"],
            f1["renyi:0.99"] - f1["baseline"],
            f1["overlap"] - f1["baseline"],
            r * abs(r),
            f1["skew:0.25"] - f1["skew:0.99"],
        ]
    )
