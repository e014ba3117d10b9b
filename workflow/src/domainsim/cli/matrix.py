"""domainsim distance, for many corpora."""

from pathlib import Path

import pandas as pd

from domainsim.cli.output import print_json, print_table, save_results
from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.corpus import Corpus
from domainsim.errors import DomainsimError
from domainsim.measures.distance import compare, signature
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure
from domainsim.stats.scaling import plane
from domainsim.study.columns import PAIR


def show_matrix(
    corpora: dict[str, Corpus],
    measures: list[Measure],
    options: MeasureOptions,
    output: Path | None,
    as_json: bool,
) -> None:
    if len(corpora) < 2:
        raise DomainsimError(
            "a distance needs two corpora. Give TEST and TRAIN, or one path with several domains."
        )
    profiles = dict(
        zip(corpora, map(Profile, comparable(list(corpora.values()), options.lowercase)), strict=True)
    )
    values = {
        (a, b): compare(test, train, measures, options)
        for a, train in profiles.items()
        for b, test in profiles.items()
    }
    table = pd.DataFrame.from_dict(values, orient="index").rename_axis(PAIR)
    matrices = {m: table[m.id].unstack().loc[list(corpora), list(corpora)] for m in measures}
    for measure, matrix in matrices.items():
        name, (points, shown) = measure.id.replace(":", "-"), plane(measure.as_distance(matrix).to_numpy())
        places = pd.DataFrame(points, columns=["x", "y"]).assign(domain=list(corpora), shown_pct=100 * shown)
        save_results(output, f"matrix-{name}", matrix.add_prefix("on:").reset_index())
        long = table[measure.id].reset_index(name="distance").assign(measure=measure.id)
        save_results(output, f"heatmap-{name}", long, "heatmaps:distances")
        save_results(output, f"map-{name}", places.assign(measure=measure.id), "scatter:domain_map")
    if as_json:
        by_train = {measure.id: matrix.to_dict("index") for measure, matrix in matrices.items()}
        return print_json(
            {"corpora": list(corpora), "matrix": by_train, "signature": signature(measures, options)}
        )
    for measure, matrix in matrices.items():
        rows = [
            (f"{n} {name}", *(f"{v:.4g}" for v in row)) for n, (name, row) in enumerate(matrix.iterrows(), 1)
        ]
        print_table([f"{measure.id}: train \\ test", *map(str, range(1, len(rows) + 1))], rows)
        print()
    return print(signature(measures, options))
