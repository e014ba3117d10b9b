"""The claims that this section's tables decide."""

import numpy as np

from domainsim.replication.evidence.claims import Evidence, Finding, MissingError, claim, listed, spearman
from domainsim.replication.study.themes import Theme

#: The number of the synthetic feature in Table 4.13.
_INJECTED = 16


@claim(
    "C28",
    name="Distance between instances predicts a classifier's score",
    theme=Theme.FEATURES,
    source="4.3.2",
    statement="The distance between instance sets predicts the score of both classifiers in the tagger.",
    criterion=(
        "With a point per held-out domain, r² is at least 0.80 for known words and over 0.40 for "
        "unknown words."
    ),
    not_blind_on=("brown",),
)
def instance_distance_predicts(tables: Evidence) -> Finding:
    if tables.rows("instance-fits")["r2"].isna().any():
        raise MissingError("An r² takes at least three domains, which differ in distance and in score.")
    known, unknown = fits = tables.values("instance-fits", "r2", "classifier", ["known", "unknown"])
    return Finding(known >= 0.80 and unknown > 0.40, f"r² for {listed(fits)}")


@claim(
    "C29",
    name="For real features it reflects values, not harm",
    theme=Theme.FEATURES,
    source="4.3.4",
    statement=(
        "For real features, deviation reflects how many values they have and not their harm; an "
        "injected harmful one does stand out."
    ),
    criterion=(
        "For both classifiers, deviation's rank correlation with the number of values is at least "
        "0.40, and above that with the change in score. The injected bad feature deviates more "
        "than each real one with half to twice as many values."
    ),
)
def deviation_follows_values(tables: Evidence) -> Finding:
    holds = True
    shown = []
    for classifier, table in (("unknown", "table-4.11"), ("known", "table-4.12")):
        rows = tables.rows(table)
        with_values = spearman(rows["distance_deviation_pct"], rows["n_feature_values"])
        with_harm = spearman(rows["distance_deviation_pct"], rows["performance_difference"])
        if np.isnan([with_values, with_harm]).any():
            raise MissingError(
                f"The {classifier}-word features cannot be ranked: their deviations, numbers of values or "
                "changes in score are all equal, or one is undefined."
            )
        holds &= with_values >= 0.40 and with_values > with_harm
        shown.append(f"{classifier}: Spearman {with_values:.2f} with values, {with_harm:.2f} with harm")

    features = tables.rows("table-4.13").set_index("excluded_feature")
    deviation = tables.values(
        "table-4.13", "distance_deviation_with_bad_pct", "excluded_feature", features.index.union([_INJECTED])
    )
    n_values = features["n_feature_values"]
    peers = deviation[n_values.between(n_values[_INJECTED] / 2, n_values[_INJECTED] * 2)].drop(_INJECTED)
    if holds and peers.empty:
        raise MissingError("table-4.13 has no real feature with half to twice the injected one's values.")
    rival = f"at most {peers.max():.2g}%" if len(peers) else "no peer"
    shown.append(f"injected {deviation[_INJECTED]:.2g}% against {rival}")
    return Finding(holds and (peers < deviation[_INJECTED]).all(), "; ".join(shown))
