"""The statistics that explain the fit, against SciPy, plain loops and planted effects."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim.replication.evidence.intervals import R2, Estimate
from domainsim.replication.sections.cross_domain.tables import cross_domain_tables
from domainsim.replication.sections.panel_explained.fits import (
    across_corpora,
    as_arrays,
    both_fits,
    choice,
    in_order,
)
from domainsim.replication.sections.panel_explained.offsets import TOGETHER, misfit, offsets, predictors
from domainsim.replication.sections.panel_explained.tables import fits_table
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.pairs import Pairs
from support.claims import judged


def planted(n_domains, offset=2.0, noise=0.3, seed=0):
    """A table of pairs whose accuracy falls with distance, and each test domain's offset."""
    random = np.random.default_rng(seed)
    names = [f"d{number:02}" for number in range(n_domains)]
    pairs = pd.DataFrame(permutations(names, 2), columns=PAIR)
    shifts = pd.Series(random.normal(0, offset, n_domains), names)
    kl = random.uniform(1, 5, len(pairs))
    accuracy = 90 - 2 * kl + pairs["test_domain"].map(shifts) + random.normal(0, noise, len(pairs))
    return in_order(pairs.assign(kl=kl, cosine=1 - kl / 5, accuracy_mbt=accuracy, corpus="c")), shifts


def arrays(*seeds):
    return as_arrays(seeds, "kl"), as_arrays(seeds, "accuracy_mbt")


def fits_of(*seeds):
    return fits_table({("c", "default"): seeds}).set_index("measure")


def test_fits_are_scipys_and_means_over_seeds():
    seeds = [planted(6, seed=seed)[0] for seed in range(3)]

    def r2(rows):
        return stats.linregress(rows["kl"], rows["accuracy_mbt"]).rvalue ** 2

    found = fits_of(*seeds).loc["kl"]
    assert found["r2"] == pytest.approx(np.mean(list(map(r2, seeds))))
    per_target = [r2(rows) for pairs in seeds for _, rows in pairs.groupby("test_domain")]
    assert found["r2_per_target"] == pytest.approx(np.mean(per_target))


def test_one_seed_gives_tables_3_3_and_3_4():
    pairs, _ = planted(7)
    indexed = pairs.set_index(PAIR).sort_index()
    own = Pairs(indexed[["accuracy_mbt"]].set_axis(["mbt"], axis=1), indexed[["kl", "cosine"]])
    tables = cross_domain_tables({"sentences": own}, ["kl"])
    found = fits_of(pairs).loc["kl"]
    pooled, per_target = (tables[name].set_index("measure").loc["kl"] for name in ("table-3.3", "table-3.4"))
    for column in ("r2", "r2_low", "r2_high"):
        assert found[column] == pytest.approx(pooled[column])
    assert found["r2_per_target"] == pytest.approx(per_target["r2"])


def test_the_per_target_interval_is_that_of_its_claim():
    pairs, _ = planted(6, noise=1.5)
    found = fits_of(pairs).loc["kl", ["r2_per_target", "r2_per_target_low", "r2_per_target_high"]]
    assert list(found) == pytest.approx(
        list(judged({"pairs": pairs}, "C38").loc["C38", ["effect", "low", "high"]])
    )


@pytest.mark.parametrize(
    ("n_domains", "undecided"),
    [
        (3, {"r2_low", "r2_high", "r2_per_target", "r2_per_target_low", "r2_per_target_high"}),
        (4, {"r2_per_target_low", "r2_per_target_high"}),
        (5, set()),
    ],
)
def test_few_domains_leave_values_undecided(n_domains, undecided):
    found = fits_of(planted(n_domains)[0]).loc["kl"]
    assert set(found.index[found.isna()]) == undecided


def test_a_constant_distance_has_no_fit_and_picks_at_random():
    found = fits_of(planted(5)[0].assign(kl=0.1)).loc["kl"]
    assert found[["r2", "r2_low", "r2_per_target"]].eq(0).all()
    assert found["top_1_pct"] == pytest.approx(25)
    assert found["points_lost"] == pytest.approx(found["random_points_lost"])


def test_the_choice_by_hand():
    distance = np.array([[[1, 2], [1, 2], [3, 3]]])
    accuracy = np.array([[[90, 80], [70, 74], [60, 62]]])
    assert choice(distance, accuracy) == pytest.approx((50, (0 + 4 + 1) / 3, 50, (5 + 2 + 1) / 3))


def test_the_nearest_by_a_similarity_has_the_largest_value():
    assert fits_of(planted(5, noise=0)[0])["top_1_pct"].tolist() == [100, 100]


def test_a_fit_says_which_way_its_line_runs():
    distance, accuracy = arrays(planted(6)[0])
    for falling, rising in zip(both_fits(distance, accuracy), both_fits(-distance, accuracy), strict=True):
        assert falling == pytest.approx((*rising[:3], 1))
        assert not rising.accuracy_falls


def test_planted_offsets_are_found_and_noise_is_not_taken_for_them():
    pairs, shifts = planted(20)
    assert offsets(*arrays(pairs)) == pytest.approx((shifts - shifts.mean()).to_numpy(), abs=0.25)
    assert misfit(*arrays(pairs)).offset_share_pct > 95

    noise = misfit(*arrays(*(planted(9, offset=0, seed=seed)[0] for seed in range(100))))
    assert noise.offset_share_pct == pytest.approx(noise.chance_share_pct, abs=1.5)


def test_the_share_is_that_of_an_analysis_of_variance():
    pairs, _ = planted(6, noise=2)
    x, y = pairs["kl"], pairs["accuracy_mbt"]
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    f = stats.f_oneway(*(rows for _, rows in residuals.groupby(pairs["test_domain"]))).statistic
    design = np.column_stack([x, pd.get_dummies(pairs["test_domain"], dtype=float)])
    (unexplained,) = np.linalg.lstsq(design, y)[1]

    found = misfit(*arrays(pairs))
    assert found.offset_share_pct == pytest.approx(100 * 5 * f / (5 * f + 24))
    assert found.r2_with_offsets == pytest.approx(1 - unexplained / (len(y) * y.var(ddof=0)))


def trait_rows(n_corpora):
    random = np.random.default_rng(3)
    rows = []
    for corpus in range(n_corpora):
        for domain, offset in enumerate(random.normal(size=9)):
            values = {
                "cause": 10**corpus * (offset + random.normal(0, 0.2)),
                "flips": offset * (-1) ** corpus,
                "constant": 1.0,
                "labelled": offset,
            }
            rows += [(f"c{corpus}", domain, offset, k, int(k == "labelled"), v) for k, v in values.items()]
    return pd.DataFrame(rows, columns=["corpus", "test_domain", "offset", "trait", "needs_labels", "value"])


def test_only_a_trait_that_carries_over_to_another_corpus_predicts():
    scores = predictors(trait_rows(4)).groupby("trait")["held_out_r2"].mean()
    assert scores["cause"] > 0.85
    assert scores["flips"] == pytest.approx(1 - (4 / 3) ** 2)  # the others' slope is a third, the wrong way
    assert scores["constant"] == pytest.approx(0)
    assert scores["labelled"] == pytest.approx(1)


def test_the_traits_together_leave_out_those_that_need_labels():
    rows = trait_rows(4)
    found = predictors(rows[rows["trait"].isin(["constant", "labelled"])])
    assert found.loc[found["trait"] == TOGETHER, "held_out_r2"].tolist() == pytest.approx([0] * 4)


def test_one_corpus_cannot_be_left_out():
    assert predictors(trait_rows(1))["held_out_r2"].isna().all()


def test_lines_that_rise_are_no_fit_across_corpora_and_undefined_ones_do_not_count():
    found = across_corpora([Estimate(z, 0.1, 5) for z in (-1, -1.1, np.nan)], R2)
    assert (found["corpora"], found["r2"]) == (2, 0)
