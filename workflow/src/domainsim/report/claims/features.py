"""The claims of 4.3."""

import pandas as pd

from domainsim.study.evidence import (
    Evidence,
    Finding,
    MissingError,
    listed,
    over_draws,
    spearman,
    spread,
)

_DEVIATION = "distance_deviation_pct"


def _per_draw(tables: Evidence, design: str, column: str) -> pd.DataFrame:
    """A row per draw, and a column per feature, counted from 1."""
    rows = tables.rows("deviation-draws", design=design).dropna(subset=column)
    return rows.astype({"excluded_feature": int}).pivot(
        index="draw", columns="excluded_feature", values=column
    )


def deviation_finds_bad_features(tables: Evidence) -> Finding:
    five, twelve = (_per_draw(tables, design, _DEVIATION) for design in ("table-4.7", "table-4.8"))
    lone, four = five[5], twelve.loc[:, 9:].min(axis=1)
    others = pd.concat([five.loc[:, :4], twelve.loc[:, :8]], axis=1).max(axis=1)
    shown = (
        f"one bad {spread(lone, 1)}%, least of four {spread(four, 1)}%, any other at most {others.max():.1f}%"
    )
    return over_draws((lone >= 40) & (four >= 5.9) & (others < 5.9), shown)


def many_values_swamp(tables: Evidence) -> Finding:
    deviation, ratio = (_per_draw(tables, "table-4.9", column) for column in (_DEVIATION, "gain_ratio"))
    many = deviation[[2, 4, 6]].min(axis=1)
    found = (ratio[1] < ratio[[3, 5]].min(axis=1)) & (ratio[2] < ratio[[4, 6]].min(axis=1))
    means = ratio.mean()
    shown = f"many-valued at least {many.min():.1f}%, five-valued bad at most {deviation[5].max():.1g}%"
    shown += "; gain ratio "
    shown += (
        f"{means[1]:.2f} against {means[[3, 5]].min():.2f}, {means[2]:.2f} against {means[[4, 6]].min():.2f}"
    )
    return over_draws((many > deviation[5]) & found, shown)


def instance_distance_predicts(tables: Evidence) -> Finding:
    known, unknown = fits = tables.values("instance-fits", "r2", "classifier", ["known", "unknown"])
    return Finding(known >= 0.80 and unknown > 0.40, f"r² for {listed(fits)}")


def deviation_follows_values(tables: Evidence) -> Finding:
    holds, shown = True, []
    for name, table in (("unknown", "table-4.11"), ("known", "table-4.12")):
        rows = tables.rows(table)
        values, harm = (
            spearman(rows[_DEVIATION], rows[c]) for c in ("n_feature_values", "performance_difference")
        )
        holds &= values >= 0.40 and values > harm
        shown.append(f"{name}: Spearman {values:.2f} with values, {harm:.2f} with harm")
    mixed = tables.rows("table-4.13").set_index("excluded_feature")
    deviation, size = mixed["distance_deviation_with_bad_pct"], mixed["n_feature_values"]
    peers = deviation[size.between(size[16] / 2, size[16] * 2)].drop(16)
    if holds and peers.empty:
        raise MissingError("table-4.13 has no real feature with half to twice the injected one's values.")
    shown.append(
        f"injected {deviation[16]:.2g}% against "
        + (f"at most {peers.max():.2g}%" if len(peers) else "no peer")
    )
    return Finding(holds and (peers < deviation[16]).all(), "; ".join(shown))
