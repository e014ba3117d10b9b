"""The analysis of section 3.4.2 on the scores of any model: fit a line from distance to score."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from domainsim.api.arguments import as_measures, as_path, is_path
from domainsim.api.experiments import as_experiments
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, TextTable, Warnings
from domainsim.api.saving import check_output_folder, save_table
from domainsim.config.measure_options import MeasureOptions
from domainsim.config.measures import PUBLISHED_MEASURES
from domainsim.corpus.corpus import Corpus
from domainsim.files import StrPath
from domainsim.measures.distance import compare
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure
from domainsim.methods.prediction.unseen import by_best_line, by_mean, leave_domain_out, summary
from domainsim.stats.regression import prediction_interval
from domainsim.study.columns import PAIR
from domainsim.study.pairs import Pairs

_MEASURES_SHOWN = 10
_MEASURES_PLOTTED = 6


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Result):
    #: How well a line through each measure fits the scores, best first, as in Table 3.3.
    measures: pd.DataFrame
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
            "The best measures (r is for negated Rényi):",
            _text_table(best, ["measure"], ["interval_size", "ratio", "r", "r2"]),
            "",
            "With each test corpus left out of the fit:",
            _text_table(self.leave_one_domain_out, ["method"], ["mae", "coverage", "interval_width"]),
            "",
        ]
        if not self.predictions.empty:
            parts += [
                f"Predictions from {self.best}, with 95% intervals:",
                _text_table(self.predictions, ["train", "test"], ["predicted", "low", "high"]),
                "",
            ]
        if self.output:
            parts.append(f"Tables and plots are in {self.output}")
        return parts


def fit(
    scores: StrPath | Iterable[Any],
    corpora: Mapping[str, CorpusLike] | None = None,
    *,
    measures: str | Iterable[str] | None = None,
    output: StrPath | None = None,
    reading: ReadingOptions = None,
) -> Fit:
    """Fit any model's scores to the distances between their corpora, and predict the scores left empty.

    Args:
        scores: A DataFrame, a list of records or the path of a sheet, with the columns `train`, `test` and
            `score`. At least four rows need a score.
        corpora: The corpus for each name in `train` and `test`. Without it, those are paths.
        measures: The ids of the measures to try. The default is the 39 of the dissertation's Table 3.3.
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
    parsed = as_measures(PUBLISHED_MEASURES if measures is None else measures)
    folder = None if output is None else as_path(output, "output")
    reader = as_reader(reading)

    with Warnings() as warnings:
        experiments = as_experiments(scores, corpora)
        check_output_folder(folder, *map(Path, filter(is_path, experiments.corpora.values())))
        pairs = _measured(experiments.table, reader.as_named_corpora(experiments.corpora, "corpora"), parsed)
        has_score = pairs.accuracy["score"].notna().to_numpy()
        scored = pairs.where(has_score)

        fits = scored.linearity("score").drop(columns="tagger").reset_index(drop=True)
        best = fits["measure"].iloc[0]
        predictions = _predictions(scored, pairs.where(~has_score), best)
        errors = _errors_on_unseen_corpora(scored)
        if predictions["extrapolated"].any():
            warnings.add(
                "Some distances lie outside those of the scored rows, so their predictions may be far off."
            )
        if pd.isna(errors["mae"].iloc[0]):
            warnings.add(
                "Too few scores remain with a corpus left out, so the error on unseen corpora is unknown."
            )
    points = scored.points("score", fits["measure"].head(_MEASURES_PLOTTED))

    if folder:
        save_table(folder, "table-3.3", fits)
        save_table(folder, "unseen", errors)
        save_table(folder, "predictions", predictions)
        save_table(folder, "figure-3.4", points, "scatter:accuracy_against_distance")
    return Fit(fits, best, errors, predictions, points, folder, warnings=warnings.messages)


def _measured(experiments: pd.DataFrame, corpora: Mapping[str, Corpus], measures: Sequence[Measure]) -> Pairs:
    """Each experiment's score, and its distance by every measure."""
    profiles = dict(zip(corpora, map(Profile, comparable(list(corpora.values()))), strict=True))
    index = pd.MultiIndex.from_frame(experiments[["train", "test"]], names=PAIR)
    distances = [
        compare(profiles[test], profiles[train], measures, MeasureOptions()) for train, test in index
    ]
    return Pairs(experiments[["score"]].set_axis(index), pd.DataFrame(distances, index))


def _predictions(scored: Pairs, unscored: Pairs, measure: str) -> pd.DataFrame:
    known_distances = scored.distance[measure].to_numpy()
    new_distances = unscored.distance[measure].to_numpy()
    interval = prediction_interval(known_distances, scored.accuracy["score"].to_numpy(), new_distances)
    is_outside = (new_distances < known_distances.min()) | (new_distances > known_distances.max())
    names = unscored.distance.index.to_frame(index=False, name=["train", "test"])
    return names.assign(**interval._asdict(), extrapolated=is_outside)


def _errors_on_unseen_corpora(scored: Pairs) -> pd.DataFrame:
    """Leave out each test corpus in turn. The measure is chosen anew each time, without that corpus."""
    scores = scored.accuracy["score"].to_numpy()
    train_names = scored.domains("train").to_numpy()
    test_names = scored.domains("test").to_numpy()
    predictors = {
        "best measure": by_best_line(scored.distance.to_numpy(), scores),
        "mean score": by_mean(scores),
    }
    return pd.DataFrame(
        {"method": name, **summary(leave_domain_out(train_names, test_names, predictor), scores)}
        for name, predictor in predictors.items()
    )


def _rounded_records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows with ten decimals, and with None for a value that is missing or infinite."""
    return json.loads(table.to_json(orient="records"))


def _text_table(table: pd.DataFrame, names: list[str], numbers: list[str]) -> TextTable:
    """The columns that hold names, and then those that hold numbers."""
    rows = [
        [row[column] for column in names]
        + ["" if row[column] is None else f"{row[column]:.4g}" for column in numbers]
        for row in _rounded_records(table)
    ]
    headings = [column.replace("_", " ") for column in names + numbers]
    return TextTable(headings, rows, left=range(len(names)))
