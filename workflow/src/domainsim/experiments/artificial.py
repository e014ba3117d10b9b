"""The measures on the dissertation's made-up distributions (A.4; Tables A.2 and A.3, Figures A.4 to A.8)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.config.measure_options import MeasureOptions
from domainsim.experiments.measure_ids import ARTIFICIAL, ARTIFICIAL_FIGURES
from domainsim.measures.distance import apply
from domainsim.measures.ranks import tau_a, tau_b
from domainsim.measures.registry import parse_measure

TOKENS = ["token1", "token2", "token3"]


def artificial(distributions: pd.DataFrame, orderings: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The inputs are Tables A.2 and A.3. The first distribution is the training corpus for the others."""
    rows = distributions[TOKENS].fillna(0).to_numpy()
    rows = rows / rows.sum(axis=1, keepdims=True)
    reference, values = rows[0], _measure(rows, rows[0], ARTIFICIAL)
    tables = {
        figure: _relative(values[measures][1:])
        .assign(id=distributions["id"])
        .melt("id", None, "measure", "relative")
        for figure, measures in ARTIFICIAL_FIGURES.items()
    }
    decreases = np.linspace(0, reference[2], 101)
    drifting = _relative(
        _measure(reference + np.outer(decreases, [0.5, 0.5, -1]), reference, ["euclidean", "kl"])
    )

    columns = {name: orderings[name].to_numpy() for name in "pqrst"}
    for missing in (2, 3):
        columns[f"r without token {missing}"] = columns["r"] * (np.arange(1, 6) != missing)
    examples = [
        ("p", "q"),
        ("p", "r"),
        ("r", "s"),
        ("r", "r without token 2"),
        ("r", "r without token 3"),
        ("r", "t"),
    ]
    taus = [(a, b, tau_a(columns[a], columns[b]), tau_b(columns[a], columns[b])) for a, b in examples]
    return tables | {
        "table-A.2": distributions.join(values),
        "table-A.3": orderings,
        "tau-examples": pd.DataFrame(taus, columns=["first", "second", "tau_a", "tau_b"]),
        "figure-A.4": distributions[["id", *TOKENS]].fillna(0),
        "figure-A.7": drifting.assign(decrease=decreases),
    }


def _measure(tests: Floats, train: Floats, measures: Sequence[str]) -> pd.DataFrame:
    parsed = list(map(parse_measure, measures))
    return pd.DataFrame({m.id: [apply(m, test, train, MeasureOptions()) for test in tests] for m in parsed})


def _relative(values: pd.DataFrame) -> pd.DataFrame:
    """0 for the nearest distribution, and 1 for the furthest."""
    distances = values.apply(lambda column: parse_measure(column.name).as_distance(column))
    return (distances - distances.min()) / (distances.max() - distances.min())
