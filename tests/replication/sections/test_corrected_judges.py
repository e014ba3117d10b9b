"""Each corrected judge meets the very result that its registered criterion got wrong."""

import numpy as np
import pandas as pd
import pytest

from domainsim.replication.evidence.claims import Evidence, spearman
from support import noise
from support.claims import JUDGES, altered, evidence_that_holds, measures, verdict


def test_c07_fails_on_noise_that_fits_better_through_fewer_points():
    tables = noise.cross_domain(np.random.default_rng(0), domains=9)
    fixed = tables["table-3.4"]
    fixed.loc[fixed["measure"] == "js", "r2"] = 0.9  # so that the other 37 measures decide
    r2 = [tables[name].set_index("measure")["r2"].drop("asl1") for name in ("table-3.4", "table-3.3")]
    assert (r2[0] - r2[1] > 0).sum() >= 37
    assert verdict("C07", tables) == "fails"


@pytest.mark.parametrize(("points", "expected"), [(2, "not-run"), (3, "fails"), (8, "holds")])
def test_c07_asks_more_of_a_line_through_fewer_points(points, expected):
    assert verdict("C07", altered("table-3.4", "points == 8", "points", points)) == expected


@pytest.mark.parametrize(("r", "expected"), [(0.25, "fails"), (-0.25, "holds")])
def test_c09_fails_if_accuracy_rises_with_perplexity(r, expected):
    tables = altered("table-3.3", measures("perplexity"), "r", r)
    tables["table-3.3"].loc[tables["table-3.3"]["measure"] == "perplexity", "r2"] = r**2
    assert verdict("C09", tables) == expected


@pytest.mark.parametrize(("below", "expected"), [(1.57, "fails"), (0.34, "fails"), (0.32, "holds")])
def test_c24_fails_if_overlap_is_clearly_below_random(below, expected):
    tables = altered("table-4.5", measures("overlap"), "selected_accuracy", 84.13 - below)
    assert verdict("C24", tables) == expected


def test_c36_fails_on_a_small_effect_with_the_lucky_sign():
    f1 = [50.3, 50.6, 50.1, 50.4, 50.0, 50.5, 49.9]
    assert spearman(range(7), f1) < 0
    assert verdict("C36", altered("indicator", "f1 > 0", "f1", f1)) == "fails"


def in_twenty_draws(tables):
    draws = pd.concat(
        [tables["mahalanobis-draws"].assign(draw=draw) for draw in range(20)], ignore_index=True
    )
    return {"mahalanobis-draws": draws}


def test_c37_counts_the_frequent_words_once():
    tables = in_twenty_draws(altered("mahalanobis-draws", "abs_r == 0.475", "abs_r", 0.52))
    holds, shown = JUDGES["C37"](Evidence(tables))
    assert holds is False
    assert "0.514 against 0.520 (one comparison)" in shown
    assert shown.endswith("on random words 0.483 against 0.296; holds in 20 of 20 draws")


def test_c37_is_inconclusive_if_the_draws_of_random_words_disagree():
    tables = in_twenty_draws(evidence_that_holds())
    assert verdict("C37", tables) == "holds"
    draws = tables["mahalanobis-draws"]
    draws.loc[(draws["draw"] == 7) & (draws["abs_r"] == 0.296), "abs_r"] = 0.49
    assert verdict("C37", tables) == "inconclusive"
