"""The statistics that explain the fit, against SciPy, plain loops and planted effects."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim.replication.sections.cross_domain.tables import cross_domain_tables
from domainsim.replication.sections.panel_explained.estimate import estimate, random_effects
from domainsim.replication.sections.panel_explained.fits import Resampling, as_arrays, choice, in_order
from domainsim.replication.sections.panel_explained.offsets import TOGETHER, misfit, offsets, predictors
from domainsim.replication.sections.panel_explained.tables import fits_table
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.pairs import Pairs
from domainsim.seeds import stream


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
    return fits_table({("c", "default"): seeds}, 7).set_index("measure")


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
    tables = cross_domain_tables({"sentences": own}, ["kl"], seed=7)
    found = fits_of(pairs).loc["kl"]
    pooled, per_target = (tables[name].set_index("measure").loc["kl"] for name in ("table-3.3", "table-3.4"))
    for column in ("r2", "r2_low", "r2_high"):
        assert found[column] == pytest.approx(pooled[column])
    assert found["r2_per_target"] == pytest.approx(per_target["r2"])


def test_the_per_target_interval_is_that_of_repeating_the_drawn_domains():
    pairs, _ = planted(6, noise=1.5)
    x, y = (pairs.pivot(index=PAIR[1], columns=PAIR[0], values=c).to_numpy() for c in ("kl", "accuracy_mbt"))
    r2 = []
    for counts in np.roll(stream(7, "domains").multinomial(6, [1 / 6] * 6, 2000), 1, axis=1):
        drawn = np.repeat(np.arange(6), counts)
        if len(set(drawn)) > 3:
            lines = [np.corrcoef(x[t, drawn[drawn != t]], y[t, drawn[drawn != t]])[0, 1] for t in drawn]
            r2.append(np.mean(np.square(lines)))
    found = fits_of(pairs).loc["kl", ["r2_per_target_low", "r2_per_target_high"]]
    assert list(found) == pytest.approx(np.quantile(r2, [0.025, 0.975]))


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
    assert found[["r2", "r2_low", "r2_per_target"]].isna().all()
    assert found["top_1_pct"] == pytest.approx(25)
    assert found["points_lost"] == pytest.approx(found["random_points_lost"])


def test_the_choice_by_hand():
    distance = np.array([[[1, 2], [1, 2], [3, 3]]])
    accuracy = np.array([[[90, 80], [70, 74], [60, 62]]])
    assert choice(distance, accuracy) == pytest.approx((50, (0 + 4 + 1) / 3, 50, (5 + 2 + 1) / 3))


def test_the_nearest_by_a_similarity_has_the_largest_value():
    assert fits_of(planted(5, noise=0)[0])["top_1_pct"].tolist() == [100, 100]


def test_z_is_negative_where_accuracy_rises_with_distance():
    distance, accuracy = arrays(planted(6)[0])
    r = stats.pearsonr(distance.ravel(), accuracy.ravel()).statistic
    assert Resampling(6, 1).fits(distance, accuracy)[0].z == pytest.approx(np.arctanh(-r))
    assert all(fit.z < 0 for fit in Resampling(6, 1).fits(-distance, accuracy))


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


def test_random_effects_with_equal_errors_are_a_t_interval():
    values = np.array([0.2, 0.9, 1.4, 2.0, 1.1])
    found = random_effects(values, np.full(5, 0.1))
    interval = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.mean - found.margin, found.mean + found.margin) == pytest.approx(interval)
    assert found.tau**2 == pytest.approx(values.var(ddof=1) - 0.01)
    assert found.new_margin == pytest.approx(stats.t.ppf(0.975, 3) * np.hypot(found.tau, stats.sem(values)))


def test_random_effects_with_unequal_errors_by_hand():
    # Weights 1 and 4 give a fixed mean of 4 and Q = 20, so τ² = (20 - 1) / (5 - 17/5).
    found = random_effects(np.array([0.0, 5.0]), np.array([1, 0.5]))
    assert found.tau**2 == pytest.approx(11.875)
    assert found.mean == pytest.approx(5 * 12.875 / 25)
    assert found.i2 == pytest.approx(0.95)
    assert np.isnan(found.new_margin)


def test_the_intervals_cover_the_planted_mean_and_a_new_corpus():
    random = np.random.default_rng(1)
    covered = []
    for _ in range(1000):
        errors = random.uniform(0.1, 0.4, 7)
        found = random_effects(random.normal(random.normal(1, 0.5, 7), errors), errors)
        new = random.normal(1, 0.5)
        covered.append((abs(found.mean - 1) < found.margin, abs(found.mean - new) < found.new_margin))
    of_mean, of_new = np.mean(covered, axis=0)
    assert of_mean == pytest.approx(0.95, abs=0.02)
    assert 0.9 < of_new < 0.97  # a little short of 95%, as τ is estimated from few corpora


def test_an_estimate_counts_only_corpora_with_an_interval():
    fits = pd.DataFrame({"r2": 0.5, "r2_low": 0.2, "r2_high": 0.7, "z": 0.88, "z_error": [0.2, np.nan]})
    assert estimate(fits)[:4] == (1, 0.5, 0.2, 0.7)
    assert estimate(fits[1:]).corpora == 0
    assert estimate(fits.assign(z=-1.0, z_error=0.1)).r2 == 0
