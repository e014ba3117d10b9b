"""The panel's two fits, for taggers and measures with and without a pretrained model."""

from pathlib import Path

import pandas as pd

from domainsim.replication.sections.panel_explained.fits import in_order
from domainsim.replication.sections.panel_explained.tables import fits_table
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.replication.study.pairs import Pairs
from domainsim.tables import Tables, write_tables


def encoder_tables(pairs: Pairs, label: str) -> Tables:
    within = pairs.where(pairs.domains("train") == pairs.domains("test"))
    across = pairs.across_domains()
    accuracies = pd.DataFrame(
        {"accuracy": across.accuracy.mean(), "in_domain_accuracy": within.accuracy.mean()}
    )

    wide = across.accuracy.add_prefix("accuracy_").join(across.distance).reset_index().assign(corpus=label)
    fits = fits_table({(label, DEFAULT_READING): [in_order(wide)]})
    fits = fits.drop(columns=["corpus", "reading", "seeds"]).join(accuracies, on="tagger")

    scores = across.accuracy.reset_index().melt(PAIR, var_name="tagger", value_name="accuracy")
    distances = across.distance.reset_index().melt(PAIR, var_name="measure", value_name="distance")
    points = scores.merge(distances, on=PAIR).merge(fits[["tagger", "measure", "r2", "r2_per_target"]])
    return {"encoder-fits": fits, "encoder-pairs": points}


def write_results(accuracies: list[Path], distances: Path, results: list[Path], label: str) -> None:
    pairs = Pairs.read(accuracies, [distances])
    write_tables(pairs.with_scoring(encoder_tables(pairs, label)), results, label)
