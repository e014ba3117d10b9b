"""Tables A.2 and A.3 with our values, and the points of Figures A.4 to A.8."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.labels import SYNTHETIC
from domainsim.measures.distance import apply
from domainsim.measures.options import MeasureOptions
from domainsim.measures.ranks import tau_a, tau_b
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.artificial.settings import ARTIFICIAL_MEASURES, MEASURES_BY_FIGURE
from domainsim.replication.study.published import write_with_published
from domainsim.replication.study.published_files import published_path
from domainsim.tables import Tables, read_table

TOKENS = ["token1", "token2", "token3"]
#: The pairs of Table A.3's columns that A.4.3 works out.
_TAU_EXAMPLES = [
    ("p", "q"),
    ("p", "r"),
    ("r", "s"),
    ("r", "r without token 2"),
    ("r", "r without token 3"),
    ("r", "t"),
]


def artificial_tables(distributions: pd.DataFrame, orderings: pd.DataFrame) -> Tables:
    """The inputs are Tables A.2 and A.3. The first distribution is the training corpus for the others."""
    frequencies = distributions[TOKENS].fillna(0).to_numpy()
    frequencies = frequencies / frequencies.sum(axis=1, keepdims=True)
    reference = frequencies[0]
    values = _measure(frequencies, reference, ARTIFICIAL_MEASURES)
    tables = {
        "table-A.2": distributions.join(values),
        "table-A.3": orderings,
        "tau-examples": _tau_examples(orderings),
        "figure-A.4": distributions[["id", *TOKENS]].fillna(0),
        "figure-A.7": _drift(reference),
    }
    for figure, measures in MEASURES_BY_FIGURE.items():
        relative = _relative(values[measures].iloc[1:]).assign(id=distributions["id"])
        tables[figure] = relative.melt("id", var_name="measure", value_name="relative")
    return tables


def _drift(reference: Floats) -> pd.DataFrame:
    """The third token gives up its frequency step by step, to the other two in equal parts."""
    decreases = np.linspace(0, reference[2], 101)
    drifted = reference + np.outer(decreases, [0.5, 0.5, -1])
    return _relative(_measure(drifted, reference, ["euclidean", "kl"])).assign(decrease=decreases)


def _tau_examples(orderings: pd.DataFrame) -> pd.DataFrame:
    columns = {name: orderings[name].to_numpy() for name in "pqrst"}
    tokens = np.arange(1, len(orderings) + 1)
    for missing in (2, 3):
        columns[f"r without token {missing}"] = columns["r"] * (tokens != missing)
    rows = [
        (first, second, tau_a(columns[first], columns[second]), tau_b(columns[first], columns[second]))
        for first, second in _TAU_EXAMPLES
    ]
    return pd.DataFrame(rows, columns=["first", "second", "tau_a", "tau_b"])


def _measure(tests: Floats, train: Floats, measures: Sequence[str]) -> pd.DataFrame:
    parsed = list(map(parse_measure, measures))
    return pd.DataFrame({m.id: [apply(m, test, train, MeasureOptions()) for test in tests] for m in parsed})


def _relative(values: pd.DataFrame) -> pd.DataFrame:
    """0 for the nearest distribution, and 1 for the furthest."""
    distances = values.apply(lambda column: parse_measure(column.name).as_distance(column))
    return (distances - distances.min()) / (distances.max() - distances.min())


def write_results(results: list[Path]) -> None:
    distributions = read_table(published_path("table-A.2"))
    orderings = read_table(published_path("table-A.3"))
    write_with_published(artificial_tables(distributions, orderings), results, SYNTHETIC)
