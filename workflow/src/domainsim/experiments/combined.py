"""Linear models of several measures (3.4.3; Table 3.7), and how they carry over (3.4.4; Table 3.8)."""

import numpy as np
import pandas as pd

from domainsim.seeds import stream
from domainsim.stats import multiple
from domainsim.stats.multiple import adjusted, fit_linear, r_squared
from domainsim.stats.regression import linearity, varies
from domainsim.study.pairs import Pairs

MAX_MEASURES, CARRIED_MEASURES, AVERAGED_MEASURES, STEPWISE_FOLDS = 7, 3, 5, 6
SINGLE_MEASURES = ("kl", "renyi:0.99", "renyi:0.95", "js")
_INTERCEPT = "intercept"


def combined_measures(pairs: Pairs, seed: int) -> dict[str, pd.DataFrame]:
    """`weights` holds the three models that go on to the second corpus."""
    pairs = pairs.across_domains()
    names = [measure for measure, values in pairs.distance.items() if varies(values.to_numpy())]
    x, y = pairs.distance[names].to_numpy(), pairs.accuracy[pairs.tagger].to_numpy()
    rows, models = [], {}
    # At least two points must be left over, or a model would fit whatever they were.
    for size in range(1, min(MAX_MEASURES, len(names), len(y) - 3) + 1 if varies(y) else 0):
        subsets, _ = multiple.best_subsets(x, y, size)
        if not len(subsets):
            break
        columns = multiple.by_t_ratio(x, y, subsets[0].tolist())
        name, model = "+".join(names[column] for column in columns), fit_linear(x, y, columns)
        r2, search = r_squared(y, model.predict(x)), multiple.is_exhaustive(len(names), size)
        rows.append((size, name, r2, adjusted(r2, len(y), size), "exhaustive" if search else "forward"))
        if size == CARRIED_MEASURES:
            models[name] = model
    table = pd.DataFrame(rows, columns=["n_parameters", "measures", "r2", "adj_r2", "search"])
    table.insert(4, "gain_pct", 100 * table["adj_r2"].astype(float).pct_change())
    if rows:
        models["average-model"] = multiple.averaged_model(x, y, min(AVERAGED_MEASURES, len(rows)))
        models["cv-model"] = multiple.stepwise_model(x, y, STEPWISE_FOLDS, stream(seed, "stepwise"))

    fits = [
        (name, int(np.count_nonzero(m.weights)), r_squared(y, m.predict(x))) for name, m in models.items()
    ]
    summary = pd.DataFrame(fits, columns=["model", "regressors", "r2"])
    weights = [
        (name, measure, weight)
        for name, model in models.items()
        for measure, weight in [(_INTERCEPT, model.intercept), *zip(names, model.weights, strict=True)]
        if weight
    ]
    return {
        "table-3.7": table.assign(tagger=pairs.tagger),
        "combined-models": summary.assign(adj_r2=[adjusted(r2, len(y), n) for _, n, r2 in fits]),
        "weights": pd.DataFrame(weights, columns=["model", "measure", "weight"]),
    }


def second_corpus(pairs: Pairs, weights: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each model keeps its weights, and accuracy is regressed on its prediction as on a single measure."""
    pairs = pairs.across_domains()
    y, x = pairs.accuracy[pairs.tagger].to_numpy(), pairs.distance.assign(**{_INTERCEPT: 1.0})
    single = pairs.linearity(pairs.tagger).drop(columns="tagger")
    rows = single[single["measure"].isin(pairs.available(SINGLE_MEASURES, 4))].to_dict("records")
    rows = [row | {"adj_r2": adjusted(row["r2"], len(y), 1), "weights": "single"} for row in rows]
    for name, terms in weights.groupby("model", sort=False):
        chosen = x[terms["measure"]].to_numpy()
        predictions = {"frozen": chosen @ terms["weight"].to_numpy()}
        if not name.endswith("-model"):
            predictions["refitted"] = fit_linear(chosen[:, 1:], y, range(len(terms) - 1)).predict(
                chosen[:, 1:]
            )
        for kind, predicted in predictions.items():
            fit = linearity(predicted, y)
            adj_r2 = np.nan if name.endswith("-model") else adjusted(fit.r2, len(y), len(terms) - 1)
            rows.append({"measure": name, **fit._asdict(), "adj_r2": adj_r2, "weights": kind})
    return {"table-3.8": pd.DataFrame(rows).assign(tagger=pairs.tagger)}
