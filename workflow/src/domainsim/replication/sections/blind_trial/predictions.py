"""The blind trial: five predictions about four corpora, fixed before any tagger had run on those.

Each is decided by a count or an average of the effects in `ratio_law/claims.py`, whatever their intervals.
"""

from collections.abc import Callable
from math import nan
from typing import NamedTuple

import pandas as pd

from domainsim.replication.evidence.judging import ALL
from domainsim.replication.sections.ratio_law.claims import GOOD_FIT, NEAR_ONE, NO_DIFFERENCE
from domainsim.replication.sections.ratio_law.settings import TAGGERS

CORPORA = ("norne", "keyaki", "oshb", "pl196x")
MET, NOT_MET, NOT_JUDGED = "met", "not met", "not judged"


class Prediction(NamedTuple):
    #: The ids of its effects. Each of these on each corpus is a case.
    parts: tuple[str, ...]
    met_if: str
    summary: Callable[[pd.Series], float]
    is_met: Callable[[float], bool]
    #: The summary in words.
    wording: str


PREDICTIONS = {
    "H1": Prediction(
        ("H1a", "H1b"),
        f"r² ≥ {GOOD_FIT} in at least 6 of the 8 cases",
        lambda r2: (r2 >= GOOD_FIT).sum(),
        lambda count: count >= 6,
        "{value:.0f} of {cases} cases",
    ),
    "H2": Prediction(
        ("H2a", "H2b"),
        "a higher r² in at least 6 of the 8 cases",
        lambda lead: (lead > 0).sum(),
        lambda count: count >= 6,
        "{value:.0f} of {cases} cases",
    ),
    "H3": Prediction(
        ("H3a", "H3b"),
        f"the median slope is {NEAR_ONE[0]} to {NEAR_ONE[1]}",
        lambda slopes: slopes.median(),
        lambda median: NEAR_ONE[0] <= median <= NEAR_ONE[1],
        "median slope {value:.2f}",
    ),
    "H4": Prediction(
        ("H4",),
        "fewer points lost on at least 3 of the 4 corpora",
        lambda saved: (saved > 0).sum(),
        lambda count: count >= 3,
        "{value:.0f} of {cases} corpora",
    ),
    "H5": Prediction(
        ("H5",),
        f"the mean r² per target differ by under {NO_DIFFERENCE}",
        lambda leads: leads.mean(),
        lambda mean: abs(mean) < NO_DIFFERENCE,
        "difference {value:.3f}",
    ),
}


def outcomes(evidence: pd.DataFrame) -> pd.DataFrame:
    """Decide each prediction, if all its cases ran. The other corpora's figure stands beside it."""
    ran = evidence[evidence["effect"].notna() & (evidence["corpus"] != ALL)]
    rows = []
    for name, prediction in PREDICTIONS.items():
        cases = ran[ran["id"].isin(prediction.parts)]
        blind, others = (
            cases.loc[cases["corpus"].isin(CORPORA) == is_in, "effect"] for is_in in (True, False)
        )
        value, outcome = prediction.summary(blind) if len(blind) else nan, NOT_JUDGED
        if len(blind) == len(CORPORA) * len(prediction.parts):
            outcome = MET if prediction.is_met(value) else NOT_MET
        found = [
            prediction.wording.format(value=prediction.summary(one), cases=len(one)) if len(one) else ""
            for one in (blind, others)
        ]
        rows.append((name, prediction.met_if, outcome, value, *found))
    return pd.DataFrame(rows, columns=["id", "met_if", "outcome", "value", "found", "on_other_corpora"])


def fits(evidence: pd.DataFrame) -> pd.DataFrame:
    """Return the law's fit for each corpus and tagger, beside its control and the pooled line."""
    ran = evidence[evidence["effect"].notna() & (evidence["corpus"] != ALL)]
    tables = []
    for part, tagger in zip("ab", TAGGERS, strict=True):
        r2, lead, slope = (ran[ran["id"] == name + part].set_index("corpus") for name in ("H1", "H2", "H3"))
        columns = {
            "tagger": tagger,
            "slope": slope["effect"],
            "slope_low": slope["low"],
            "slope_high": slope["high"],
            "r2": r2["effect"],
            "r2_low": r2["low"],
            "r2_high": r2["high"],
            "r2_permuted": r2["null"],
            "r2_pooled": r2["effect"] - lead["effect"],
            "blind": r2["blind"],
        }
        tables.append(pd.DataFrame(columns, r2.index).reset_index())
    return pd.concat(tables).sort_values(["blind", "corpus"], ascending=[False, True], kind="stable")
