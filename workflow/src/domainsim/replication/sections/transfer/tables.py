"""Table 3.8."""

from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.sections.combined.settings import INTERCEPT
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.published import write_with_published
from domainsim.stats.multiple import adjusted, fit_linear
from domainsim.stats.regression import linearity
from domainsim.tables import Tables, read_table

SINGLE_MEASURES = ("kl", DEFAULT_MEASURE, "renyi:0.95", "js")


def transfer_tables(pairs: Pairs, weights: pd.DataFrame) -> Tables:
    """Each model keeps its weights, and accuracy is regressed on its prediction as on a single measure."""
    pairs = pairs.across_domains()
    accuracy = pairs.accuracy[pairs.tagger].to_numpy()
    regressors = pairs.distance.assign(**{INTERCEPT: 1.0})

    single = pairs.linearity(pairs.tagger).drop(columns="tagger")
    single = single[single["measure"].isin(pairs.available(SINGLE_MEASURES, len(SINGLE_MEASURES)))]
    rows = [
        row | {"adj_r2": adjusted(row["r2"], len(accuracy), 1), "weights": "single"}
        for row in single.to_dict("records")
    ]
    predictors = {(measure, "single"): pairs.distance[measure] for measure in single["measure"]}
    for name, terms in weights.groupby("model", sort=False):
        x = regressors[terms["measure"]].to_numpy()
        n_measures = len(terms) - 1  # the first term is the intercept
        is_best_subset = not name.endswith("-model")
        predictions = {"frozen": x @ terms["weight"].to_numpy()}
        predictors[name, "frozen"] = pd.Series(predictions["frozen"], pairs.distance.index)
        if is_best_subset:
            distances = x[:, 1:]
            predictions["refitted"] = fit_linear(distances, accuracy, range(n_measures)).predict(distances)
        for kind, predicted in predictions.items():
            fit = linearity(predicted, accuracy)
            adj_r2 = adjusted(fit.r2, len(accuracy), n_measures) if is_best_subset else np.nan
            rows.append({"measure": name, **fit._asdict(), "adj_r2": adj_r2, "weights": kind})
    points = pd.concat(predictors, names=["measure", "weights"]).reset_index(name="predictor")
    return {
        "table-3.8": pd.DataFrame(rows).assign(tagger=pairs.tagger),
        "transfer-pairs": points.merge(pairs.accuracy.add_prefix("accuracy_").reset_index()),
    }


def write_results(
    accuracies: list[Path], distances: list[Path], weights: Path, results: list[Path], label: str
) -> None:
    pairs = Pairs.read(accuracies, distances)
    write_with_published(pairs.with_scoring(transfer_tables(pairs, read_table(weights))), results, label)
