"""Scores that have nothing to do with distances seldom pass a judge that claims a relation between them."""

import numpy as np
import pytest

from support import noise
from support.claims import verdict

DRAWS = 6
#: C31 is not here: it says that gains are rare, which a coin passes half the time.
JUDGED_ON = {
    noise.cross_domain: [*(f"C{number:02}" for number in range(1, 12)), "C02 fairer"],
    noise.stability: ["C14"],
    noise.in_domain: ["C16", "C17"],
    noise.attachment: ["C18", "C18 fairer"],
    noise.conditional: ["C20", "C20 fairer"],
    noise.selftraining: [
        *("C30", "C32", "C33", "C34", "C35", "C36"),
        *("C30 figure-4.7", "C33 fairer", "C35 fairer"),
    ],
}


@pytest.mark.parametrize("make", JUDGED_ON, ids=lambda make: make.__name__)
def test_noise_passes_at_most_once_in_six_draws(make):
    draws = [make(np.random.default_rng(seed), domains=9) for seed in range(DRAWS)]
    for judge in JUDGED_ON[make]:
        verdicts = [verdict(judge, tables) for tables in draws]
        assert verdicts.count("holds") <= 1, judge
        assert "not-run" not in verdicts, judge


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("make", "domains", "undefined"),
    [
        (noise.cross_domain, 2, [judge for judge in JUDGED_ON[noise.cross_domain] if judge != "C11"]),
        (noise.cross_domain, 3, ["C07", "C02 fairer"]),
        (noise.in_domain, 2, ["C16"]),
        (noise.attachment, 2, ["C18", "C18 fairer"]),
        (noise.conditional, 3, ["C20", "C20 fairer"]),
        (noise.selftraining, 4, ["C30"]),
    ],
)
def test_a_line_through_two_points_is_not_judged(make, domains, undefined):
    tables = make(np.random.default_rng(0), domains)
    assert [judge for judge in JUDGED_ON[make] if verdict(judge, tables) == "not-run"] == undefined
