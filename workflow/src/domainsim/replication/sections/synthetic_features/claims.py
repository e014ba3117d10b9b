"""The claims that this section's tables decide."""

import pandas as pd

from domainsim.replication.evidence.claims import Evidence, Finding, MissingError, claim, over_draws, spread
from domainsim.replication.study.themes import Theme

_DEVIATION = "distance_deviation_pct"


def _per_draw(tables: Evidence, design: str, column: str) -> pd.DataFrame:
    """A row per draw, and a column per feature, counted from 1."""
    rows = tables.rows("deviation-draws", design=design).dropna(subset=column)
    rows = rows.astype({"excluded_feature": int})
    values = rows.pivot(index="draw", columns="excluded_feature", values=column)
    if values.empty or values.isna().any(axis=None):
        raise MissingError(f"A draw of {design} has no {column} for one of its features.")
    return values


@claim(
    "C26",
    name="Distance singles out harmful synthetic features",
    theme=Theme.FEATURES,
    source="4.3.3",
    statement=(
        "In synthetic data, distance deviation singles out harmful features, and sees no "
        "difference between good and random ones."
    ),
    criterion=(
        "A lone bad feature deviates by at least 40% and every other by under 5.9%. Of four bad "
        "features each deviates by at least 5.9% and every other by less."
    ),
)
def deviation_finds_bad_features(tables: Evidence) -> Finding:
    # The bad features are the last of five, and the last four of twelve.
    five = _per_draw(tables, "table-4.7", _DEVIATION)
    twelve = _per_draw(tables, "table-4.8", _DEVIATION)
    lone_bad = five[5]
    least_of_four = twelve.loc[:, 9:].min(axis=1)
    others = pd.concat([five.loc[:, :4], twelve.loc[:, :8]], axis=1).max(axis=1)
    shown = (
        f"one bad {spread(lone_bad, 1)}%, least of four {spread(least_of_four, 1)}%, "
        f"any other at most {others.max():.1f}%"
    )
    return over_draws((lone_bad >= 40) & (least_of_four >= 5.9) & (others < 5.9), shown)


@claim(
    "C27",
    name="Features with many values drown the others",
    theme=Theme.FEATURES,
    source="4.3.3",
    statement=(
        "Features with many values dominate the deviation, while gain ratio still finds the random ones."
    ),
    criterion=(
        "Every many-valued feature deviates more than the five-valued bad one, and in both groups "
        "the random feature has the lowest gain ratio."
    ),
)
def many_values_swamp(tables: Evidence) -> Finding:
    # The features of Table 4.9 that have few values, and those that have many.
    few_random, few_good, few_bad = 1, 3, 5
    many_random, many_good, many_bad = 2, 4, 6
    deviation = _per_draw(tables, "table-4.9", _DEVIATION)
    ratio = _per_draw(tables, "table-4.9", "gain_ratio")

    least_many_valued = deviation[[many_random, many_good, many_bad]].min(axis=1)
    holds = least_many_valued > deviation[few_bad]
    ratios = []
    for random, telling in ((few_random, [few_good, few_bad]), (many_random, [many_good, many_bad])):
        holds &= ratio[random] < ratio[telling].min(axis=1)
        ratios.append(f"{ratio[random].mean():.2f} against {ratio[telling].mean().min():.2f}")
    shown = (
        f"many-valued at least {least_many_valued.min():.1f}%, "
        f"five-valued bad at most {deviation[few_bad].max():.1g}%; gain ratio {', '.join(ratios)}"
    )
    return over_draws(holds, shown)
