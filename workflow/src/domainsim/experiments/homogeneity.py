"""Distance and accuracy within a domain (3.4.5; Figures 3.7 and 3.8, Table 3.9)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from domainsim.config.folds import Folds as FoldSettings
from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.folds import Folds, TrainOn, cut_folds
from domainsim.experiments.measure_ids import RANDOM_PARTS
from domainsim.learners.tagger import Tagger
from domainsim.measures.registry import Measure, parse_measure
from domainsim.seeds import stream
from domainsim.study.columns import PAIR, RUN
from domainsim.study.distance_runs import distance_runs
from domainsim.study.pairs import Pairs
from domainsim.study.tagging_runs import tagging_runs

PARTS = 5


def random_parts(
    domain: Corpus, shuffle: int, tagger: Tagger, settings: FoldSettings, options: MeasureOptions, seed: int
) -> pd.DataFrame:
    """Shuffle one domain's sentences into five parts, and treat those as the domains of 3.4.2."""
    parts = (
        stream(seed, domain.name, domain.domains[0], "parts", shuffle).permutation(domain.n_sentences) % PARTS
    )
    documents = tuple(Document("", f"part {number + 1}") for number in range(PARTS))
    corpus = replace(domain, documents=documents, document_ids=parts.astype(np.int32), trees=None)
    folds, measures = (
        cut_folds(corpus, settings.count, "sentence", seed),
        list(map(parse_measure, RANDOM_PARTS)),
    )
    runs = pd.concat(tagging_runs(folds, fold, settings.train_on, tagger) for fold in range(folds.count))
    distances = [
        distance_runs(folds, fold, settings.train_on, measures, options) for fold in range(folds.count)
    ]
    pairs = Pairs.from_runs(runs.assign(tagger="mbt"), pd.concat(distances)).across_domains()
    return pairs.accuracy.join(pairs.distance).reset_index().assign(draw=shuffle, domain=domain.domains[0])


def homogeneity(shuffles: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """A row per shuffle and measure. The figure shows the first shuffle."""
    each = {
        draw: Pairs(rows[["mbt"]], rows[list(RANDOM_PARTS)])
        for draw, rows in shuffles.set_index(PAIR).groupby("draw")
    }
    fits = [
        pairs.linearity("mbt")[["measure", "r", "r2"]].assign(
            draw=draw, mean_accuracy=pairs.accuracy["mbt"].mean(), sd_accuracy=pairs.accuracy["mbt"].std()
        )
        for draw, pairs in each.items()
    ]
    table = pd.concat(fits).sort_values(["measure", "draw"]).assign(domain=shuffles["domain"].iloc[0])
    return {"homogeneity": table, "figure-3.7": each[min(each)].points("mbt", RANDOM_PARTS[:2])}


def in_domain(
    pairs: Pairs, folds: Folds, train_on: TrainOn, extra: Sequence[Measure], options: MeasureOptions
) -> dict[str, pd.DataFrame]:
    """A point per domain, from the runs between its own folds."""
    within = pairs.where(pairs.domains("train") == pairs.domains("test"))
    if extra := [measure for measure in extra if measure.id not in pairs.distance]:
        runs = [
            distance_runs(folds, fold, train_on, extra, options, within=True) for fold in range(folds.count)
        ]
        more = pd.concat(runs).groupby(PAIR).mean().drop(columns=RUN[1::2])
        within = Pairs(within.accuracy, within.distance.join(more))
    within = Pairs(within.accuracy, within.distance.round(9))  # asl4 cancels, but for rounding
    sides = {"in-domain": within.accuracy, "out-of-domain": pairs.across_domains().accuracy}
    rows = [
        (side, t, values.mean(), values.std()) for side, table in sides.items() for t, values in table.items()
    ]
    return {
        "table-3.9": within.linearity(pairs.tagger),
        "in-domain": pd.DataFrame(rows, columns=["design", "tagger", "mean_accuracy", "sd_accuracy"]),
        "figure-3.8": within.points(pairs.tagger, within.available(["renyi:1.5", "kl"], 2)),
    }
