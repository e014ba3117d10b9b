"""The analysis of 3.4.2 on the scores of any model."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.io.score_sheet import Experiment
from domainsim.measures.distance import compare
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure
from domainsim.methods.prediction.unseen import by_best_line, by_mean, leave_domain_out, summary
from domainsim.stats.regression import prediction_interval
from domainsim.study.columns import PAIR
from domainsim.study.pairs import Pairs


def fit_scores(
    rows: Sequence[Experiment], corpora: Mapping[Path, Corpus], measures: Sequence[Measure]
) -> dict[str, pd.DataFrame]:
    """For the error on unseen corpora, the measure is chosen anew in each fold."""
    profiles = dict(zip(corpora, map(Profile, comparable(list(corpora.values()))), strict=True))
    top = os.path.commonpath([path.parent for path in corpora])
    index = pd.MultiIndex.from_tuples(
        [[str(path.relative_to(top)) for path in row[:2]] for row in rows], names=PAIR
    )
    distances = [compare(profiles[row.test], profiles[row.train], measures, MeasureOptions()) for row in rows]
    every = Pairs(
        pd.DataFrame({"score": [row.score for row in rows]}, index, dtype=float),
        pd.DataFrame(distances, index),
    )
    is_scored = every.accuracy["score"].notna().to_numpy()
    scored, asked = every.where(is_scored), every.where(~is_scored)

    fits = scored.linearity("score").drop(columns="tagger")
    best, x, y = fits["measure"].iloc[0], scored.distance, scored.accuracy["score"].to_numpy()
    train, test = (scored.domains(role).to_numpy() for role in ("train", "test"))
    methods = {"best measure": by_best_line(x.to_numpy(), y), "mean score": by_mean(y)}
    unseen = [{"method": name, **summary(leave_domain_out(train, test, m), y)} for name, m in methods.items()]
    new = asked.distance[best].to_numpy()
    predictions = (
        asked.distance[[]]
        .rename_axis(["train", "test"])
        .assign(
            **prediction_interval(x[best].to_numpy(), y, new)._asdict(),
            extrapolated=new != np.clip(new, x[best].min(), x[best].max()),
        )
    )
    return {
        "table-3.3": fits,
        "unseen": pd.DataFrame(unseen),
        "predictions": predictions.reset_index(),
        "figure-3.4": scored.points("score", fits["measure"][:6]),
    }
