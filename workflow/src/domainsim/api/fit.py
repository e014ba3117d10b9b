"""The analysis of section 3.4.2 on the scores of any model: fit a line from distance to score."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from math import inf
from numbers import Real
from pathlib import Path
from typing import Any

import pandas as pd

from domainsim.api.arguments import as_measures, as_path, wrong_argument
from domainsim.api.experiments import as_experiments
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, TextTable, Warnings
from domainsim.api.saving import save_table
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError
from domainsim.files import StrPath
from domainsim.io.guard import claim_folder, guarded
from domainsim.io.output import together
from domainsim.measures.compared import PUBLISHED_MEASURES
from domainsim.measures.distance import apply_by_id, compare
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import MeasureLike, parse_measure
from domainsim.methods.fitting import Pair, ScoreLine, SizedPrediction, fit_table, plot_points
from domainsim.progress import shows, steps
from domainsim.scoring.holdout import by_best_line, by_mean, summary
from domainsim.settings import parse
from domainsim.stats.regression import leave_domain_out, pearson, prediction_interval

_MEASURES_SHOWN = 10
_MEASURES_PLOTTED = 6
_INTERVAL = ["predicted", "low", "high"]


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Result):
    #: How well a line through each measure fits the scores, best first, as in Table 3.3.
    measures: pd.DataFrame
    #: The id of the measure that fits best.
    best: str
    #: The error on corpora that played no part in the fit: of the best measure, and of the mean score.
    leave_one_domain_out: pd.DataFrame
    #: For each row without a score, the best measure's prediction and its 95% interval.
    predictions: pd.DataFrame
    #: The points of a plot of score against distance, for the best few measures.
    points: pd.DataFrame
    #: The folder in which the tables and the plot were saved, if there is one.
    output: Path | None

    def _json(self) -> dict[str, Any]:
        return {
            "measures": _rounded_records(self.measures),
            "best": self.best,
            "leave_one_domain_out": {
                row.pop("method"): row for row in _rounded_records(self.leave_one_domain_out)
            },
            "predictions": _rounded_records(self.predictions),
            "output": self.output and str(self.output),
        }

    def _summary(self) -> Summary:
        best = self.measures.head(_MEASURES_SHOWN)
        parts: Summary = [
            "The best measures:",
            _text_table(best, ["measure"], ["interval_size", "ratio", "r", "r2"]),
            "",
            "With each test corpus left out of the fit:",
            _text_table(self.leave_one_domain_out, ["method"], ["mae", "coverage", "interval_width"]),
            "",
        ]
        if not self.predictions.empty:
            parts += [
                f"Predictions from {self.best}, with 95% intervals:",
                _text_table(self.predictions, ["train", "test"], _INTERVAL),
                "",
            ]
        if self.predictions["sampled_tokens"].notna().any():
            parts += [
                "Distances depend on size, so the test corpora were sampled to one size to predict.",
                "",
            ]
        if self.output:
            parts.append(f"Tables and plots are in {self.output}")
        return parts


@shows("Fitting")
@guarded()
def fit(
    scores: StrPath | Iterable[Any],
    corpora: Mapping[str, CorpusLike] | None = None,
    *,
    measures: MeasureLike | Iterable[MeasureLike] | None = None,
    options: Mapping[str, Any] | None = None,
    score_column: str | None = None,
    distance_column: str | None = None,
    score_range: tuple[float, float] | None = None,
    output: StrPath | None = None,
    reading: ReadingOptions = None,
) -> Fit:
    """Fit any model's scores to the distances between their corpora, and predict the scores left empty.

    Args:
        scores: A DataFrame, a list of records or the path of a sheet, with the columns `train`, `test` and
            `score`. At least four rows need a score.
        corpora: The corpus for each name in `train` and `test`. Without it, those are paths.
        measures: The measures to try, as ids or functions. The default is the 39 of the dissertation's
            Table 3.3, or none if there is a column of distances.
        options: Keys of the config's block `measure_options`, such as `{"lowercase": True}`.
        score_column: The column with the scores, if it has another name.
        distance_column: A column of distances that were computed elsewhere. One that is called `distance`
            need not be named. Unless `measures` are given too, no corpus is read.
        score_range: The lowest and the highest possible score. By default 0 to 1 or 0 to 100, if all the
            scores lie within that, but without a top if they rise with distance.
        output: A folder in which to save the tables and a plot. Without it, nothing is written.
        reading: How to read the corpora, such as `{"text_field": "review"}`.

    Returns:
        A result with the `best` measure, the DataFrames `measures`, `leave_one_domain_out`, `predictions`
        and `points`, and `warnings`.

    Example:
        These made-up scores fall by 5 points for each word that the training text lacks:

        >>> import domainsim as ds
        >>> corpora = {"a": ["w x y z"], "b": ["w x y q"], "c": ["w x p q"], "d": ["w o p q"]}
        >>> rows = [("a", "a", 95), ("a", "b", 90), ("b", "c", 90), ("a", "d", 80), ("a", "c", None)]
        >>> scores = [{"train": train, "test": test, "score": score} for train, test, score in rows]
        >>> result = ds.fit(scores, corpora, measures="unknown-tokens")
        >>> result.predictions[["train", "test", "predicted"]].round(1)
          train test  predicted
        0     a    c       85.0
    """
    parsed = {one.id: one for one in as_measures(PUBLISHED_MEASURES if measures is None else measures)}
    settings = parse(MeasureOptions, {} if options is None else options, "options")
    folder = None if output is None else as_path(output, "output")
    reader = as_reader(reading)
    with Warnings() as warnings:
        experiments = as_experiments(
            scores,
            corpora,
            score_column=score_column,
            distance_column=distance_column,
            has_measures=measures is not None,
            has_range=score_range is not None,
            options=reader.settings(),
        )
        lowest, highest = _score_range(experiments.table["score"], score_range)
        claim_folder(folder)
        scored = experiments.table.dropna(subset="score").set_index(["train", "test"])["score"]
        scored = scored.rename_axis(["train_domain", "test_domain"])
        distances = experiments.given[experiments.table["score"].notna()].set_axis(scored.index)
        if experiments.corpora:
            texts = reader.as_named_corpora(experiments.corpora, "corpora")
            comparable_texts = comparable(list(texts.values()), settings.lowercase)
            profiles = dict(zip(texts, map(Profile, comparable_texts), strict=True))
            measured = [
                compare(profiles[test], profiles[train], parsed.values(), settings)
                for train, test in steps(list(scored.index), "Measuring distances")
            ]
            if same := parsed.keys() & set(distances):
                raise DomainsimError(f"a measure and a column are both called {min(same)!r}. Rename one.")
            distances = pd.concat([pd.DataFrame(measured, scored.index), distances], axis=1)
        fits = fit_table(distances, scored).reset_index(drop=True)
        best = fits["measure"].iloc[0]
        farness = distances[best].map(parse_measure(best).as_distance)
        if score_range is None and pearson(farness.to_numpy(), scored.to_numpy()) > 0:
            highest = inf  # what rises with distance is a loss or a perplexity, which may pass any top
        errors = _errors_on_unseen_corpora(distances, scored)
        if best in experiments.given:
            predicted = _from_given(experiments.table["score"], experiments.given[best])
        else:
            distance = partial(apply_by_id, parsed[best], options=settings)
            predicted = _from_measured(experiments.table, profiles, distance)
        predictions = _prediction_table(experiments.table, predicted)

        if predictions["extrapolated"].any():
            warnings.add(
                "Some distances lie outside those of the scored rows, so their predictions may be far off."
            )
        if pd.isna(errors["mae"].iloc[0]):
            warnings.add(
                "Too few scores remain with a corpus left out, so the error on unseen corpora is unknown."
            )
        if score_range is None and ((predictions["low"] < lowest) | (predictions["high"] > highest)).any():
            warnings.add(
                f"Predictions are kept between {lowest:g} and {highest:g}, as all the scores are. "
                "If yours can lie outside, give their range with --score-range."
            )

    points = plot_points(distances[fits["measure"].head(_MEASURES_PLOTTED)], scored).assign(tagger="score")
    for table in (predictions, points):
        table[_INTERVAL] = table[_INTERVAL].clip(lowest, highest)
    if folder:
        with together():
            save_table(folder, "table-3.3", fits)
            save_table(folder, "unseen", errors)
            save_table(folder, "predictions", predictions)
            save_table(folder, "figure-3.4", points, "scatter:accuracy_against_distance")
    return Fit(fits, best, errors, predictions, points, folder, warnings=warnings.messages)


def _score_range(scores: pd.Series, given: object) -> tuple[float, float]:
    """Unless it is given, scores that all lie within 0 to 1, or 0 to 100, are taken to be bound to that."""
    if given is None:
        highest = next((top for top in (1, 100) if scores.min() >= 0 and scores.max() <= top), None)
        return (-inf, inf) if highest is None else (0, highest)
    if not isinstance(given, list | tuple) or len(given) != 2 or not all(isinstance(x, Real) for x in given):
        raise wrong_argument("score_range", "the lowest and the highest possible score", given)
    if not given[0] <= scores.min() <= scores.max() <= given[1]:
        raise wrong_argument("score_range", f"a range that holds {scores.min():g} to {scores.max():g}", given)
    return given[0], given[1]


def _from_measured(
    experiments: pd.DataFrame, profiles: Mapping[str, Profile], distance: Callable[[Profile, Profile], float]
) -> list[SizedPrediction]:
    """Predict each experiment that has no score, from the distance between its corpora."""

    def pairs_of(rows: pd.DataFrame) -> list[Pair]:
        return [Pair(profiles[row.test], profiles[row.train]) for row in rows.itertuples()]

    scored = experiments.dropna(subset="score")
    asked = experiments[experiments["score"].isna()]
    line = ScoreLine(pairs_of(scored), scored["score"].to_numpy(), distance, DEFAULT_SEED)
    return list(map(line.predict, pairs_of(asked)))


def _from_given(scores: pd.Series, distances: pd.Series) -> list[SizedPrediction]:
    """Predict each missing score from the distance on its row."""
    known, new = distances[scores.notna()].to_numpy(), distances[scores.isna()].to_numpy()
    intervals = zip(*prediction_interval(known, scores.dropna().to_numpy(), new), new, strict=True)
    return [
        SizedPrediction(predicted, low, high, not known.min() <= distance <= known.max(), None)
        for predicted, low, high, distance in intervals
    ]


def _prediction_table(experiments: pd.DataFrame, predicted: list[SizedPrediction]) -> pd.DataFrame:
    """Return a row for each experiment that has no score."""
    asked = experiments[experiments["score"].isna()]
    predictions = pd.DataFrame(predicted, columns=SizedPrediction._fields)
    types = {**dict.fromkeys(_INTERVAL, float), "extrapolated": bool, "sampled_tokens": "Int64"}
    return asked[["train", "test"]].reset_index(drop=True).join(predictions.astype(types))


def _errors_on_unseen_corpora(distances: pd.DataFrame, scored: pd.Series) -> pd.DataFrame:
    """Leave out each test corpus in turn. The measure is chosen anew each time, without that corpus."""
    scores = scored.to_numpy()
    train_names, test_names = scored.index.to_frame().to_numpy().T
    predictors = {"best measure": by_best_line(distances.to_numpy(), scores), "mean score": by_mean(scores)}
    return pd.DataFrame(
        {"method": name, **summary(leave_domain_out(train_names, test_names, predictor), scores)}
        for name, predictor in predictors.items()
    )


def _rounded_records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Return the rows with ten decimals, and with None for a value that is missing or infinite."""
    return json.loads(table.to_json(orient="records"))


def _text_table(table: pd.DataFrame, names: list[str], numbers: list[str]) -> TextTable:
    """Lay out the columns that hold names, and then those that hold numbers."""
    rows = [
        [row[column] for column in names]
        + ["" if row[column] is None else f"{row[column]:.4g}" for column in numbers]
        for row in _rounded_records(table)
    ]
    headings = [column.replace("_", " ") for column in names + numbers]
    return TextTable(headings, rows, left=range(len(names)))
