"""The points of Figure A.2, and how often each measure breaks the triangle inequality."""

from pathlib import Path

import pandas as pd

from domainsim.measures.registry import parse_measure
from domainsim.replication.study.pairs import Pairs
from domainsim.stats.scaling import plane, triangle_violations
from domainsim.tables import Tables, write_tables


def map_tables(pairs: Pairs) -> Tables:
    matrices = {
        measure: parse_measure(measure).as_distance(values).unstack()
        for measure, values in pairs.distance.items()
    }
    n = len(pairs.domains("test").unique())
    counts = [
        (measure, triangle_violations(matrix.to_numpy()), n * (n - 1) * (n - 2))
        for measure, matrix in matrices.items()
        if parse_measure(measure).family.direction != "none"
    ]
    maps = []
    for measure in pairs.available(["bhattacharyya", "suwr"], 2):
        points, shown = plane(matrices[measure].to_numpy())
        places = pd.DataFrame(points, columns=["x", "y"]).assign(domain=matrices[measure].index)
        maps.append(places.assign(measure=measure, shown_pct=100 * shown))
    return {
        "triangles": pd.DataFrame(counts, columns=["measure", "violations", "triples"]),
        "figure-A.2": pd.concat(maps),
    }


def write_results(accuracies: list[Path], distances: list[Path], results: list[Path], label: str) -> None:
    write_tables(map_tables(Pairs.read(accuracies, distances)), results, label)
