"""The claims' effects on synthetic tables. `benchmarks/bench_judges.py` has the same in large."""

import numpy as np
import pytest
from scipy import stats

from domainsim.replication.evidence.judging import evidence_table
from domainsim.replication.report.verdicts import claim_tables, replicates_of
from domainsim.replication.study.published import published_table
from support import noise
from support.claims import CLAIMS, EFFECTS, judged, replicates, single_effects


@pytest.fixture(scope="module")
def planted():
    return noise.tables(np.random.default_rng(0), 7, planted=True)


def test_noise_is_seldom_found_and_five_domains_give_intervals_that_cover():
    rows = single_effects(evidence_table(CLAIMS, replicates(12, domains=5, planted=False)))
    assert len(rows) > 600
    assert rows.loc[~rows["has_margin"], "found"].mean() <= 0.05
    assert rows["covered"].mean() >= 0.93


def test_planted_effects_are_found_across_corpora():
    claims = [claim for claim in CLAIMS if claim.in_tally and set(claim.parts) & set(noise.PLANTED)]
    rows = evidence_table(claims, replicates(7, domains=7, planted=True, claims=claims), pooled=True)
    rows = single_effects(rows).query("corpus == 'all' and id in @noise.PLANTED")
    assert len(rows) == len(noise.PLANTED)
    assert rows["found"].mean() >= 0.9


def test_the_fits_are_scipys_and_keep_their_sign(planted):
    pairs = planted["pairs"]
    r2 = stats.linregress(pairs["kl"], pairs["accuracy_mbt"]).rvalue ** 2
    rival = stats.linregress(pairs["perplexity"], pairs["accuracy_mbt"]).rvalue ** 2
    per_target = [
        stats.pearsonr(one["kl"], one["accuracy_mbt"])[0] ** 2 for _, one in pairs.groupby("test_domain")
    ]
    effects = judged(planted, "C09", "C38")["effect"]
    assert effects[["C09b", "C38"]].tolist() == pytest.approx([r2 - rival, np.mean(per_target)])
    rising = judged({"pairs": pairs.assign(accuracy_mbt=-pairs["accuracy_mbt"])}, "C01", "C38")
    assert rising.loc[["C01", "C38"], "verdict"].tolist() == ["fails", "fails"]


def test_an_effect_that_random_parts_also_have_does_not_pass_that_control(planted):
    parts = planted["pairs"].assign(draw=0).replace({"d0": "part "}, regex=True)
    rows = judged(planted | {"homogeneity-pairs": parts}, "C01")
    assert rows.loc["C01 random-parts", ["effect", "verdict"]].tolist() == [pytest.approx(0), "inconclusive"]


def test_the_published_values_are_those_of_table_3_3():
    printed = published_table("table-3.3").set_index("measure")["r2"].astype(float)
    assert [EFFECTS[part, "default"].published for part in ("C01", "C03", "C06", "C08a")] == pytest.approx(
        [
            printed.max(),
            *(
                printed[a] - printed[b]
                for a, b in [("renyi:0.95", "renyi:0.5"), ("skew:0.25", "skew:0.99"), ("suwr", "overlap")]
            ),
        ]
    )


def test_every_published_value_meets_its_own_claim():
    for key, effect in EFFECTS.items():
        floor, ceiling = effect.margin or (effect.null if effect.bound is None else effect.bound, np.inf)
        assert np.isnan(effect.published) or floor <= effect.published <= ceiling, key


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("domains", [3, 4])
def test_few_domains_raise_nothing_and_a_line_through_two_points_is_not_judged(domains):
    rows = judged(noise.tables(np.random.default_rng(0), domains))
    assert rows.loc["C38", "verdict"] == ("not-run" if domains == 3 else "inconclusive")


def test_only_missing_data_gives_not_run_and_the_reason_is_given(planted):
    tables = {"pairs": planted["pairs"].drop(columns="overlap").assign(**{"skew:0.25": np.nan})}
    runs = replicates_of(tables, {"stability": "Too small."}, {"main": "brown"})
    claims = claim_tables(runs, {}, renyi_smoothing="all")["claims"].set_index("id")
    assert claims.index[claims["in_tally"] == 0].tolist() == ["C14", "C25", "H1", "H2", "H3", "H4", "H5"]
    assert claims.loc[["C06", "C08", "C14"], "verdict"].eq("not-run").all()
    assert claims.loc[["C01", "C08", "C14"], "note"].tolist() == [
        "Not a blind test.",
        "pairs has nothing for overlap.",
        "Too small.",
    ]
    assert claims.index[claims["note"].str.contains("renyi_smoothing")].tolist() == ["C04"]
