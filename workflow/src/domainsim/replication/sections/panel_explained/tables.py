"""The tables that explain the fit, and the points of their figures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Floats
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.panel_explained.fits import (
    FITS,
    Choice,
    Fit,
    across_corpora,
    as_arrays,
    as_fit,
    both_fits,
    choice,
    estimate,
    in_order,
)
from domainsim.replication.sections.panel_explained.offsets import Misfit, misfit, offsets, predictors
from domainsim.replication.study.columns import PAIR, SCORING
from domainsim.replication.study.members import DEFAULT_READING
from domainsim.tables import Tables, read_table, write_tables

#: The table `pairs` of each seed, in the order of `in_order`, by corpus and reading.
PanelPairs = Mapping[tuple[str, str], Sequence[pd.DataFrame]]
#: A table for each corpus.
ByCorpus = Mapping[str, pd.DataFrame]

_ACCURACY = "accuracy_"
_BOTH_FITS = ["r2", "r2_low", "r2_high", "r2_per_target", "r2_per_target_low", "r2_per_target_high"]


def _both(pooled: Fit, per_target: Fit) -> list[float]:
    """The values of `_BOTH_FITS`."""
    return [value for fit in (pooled, per_target) for value in (fit.r2, fit.r2_low, fit.r2_high)]


def _distances(seeds: Sequence[pd.DataFrame], measure: str) -> Floats:
    """A similarity is negated, so that the smallest value is always the nearest domain's."""
    is_similarity = parse_measure(measure).family.direction == "similarity"
    return as_arrays(seeds, measure) * (-1 if is_similarity else 1)


def _accuracies(seeds: Sequence[pd.DataFrame], tagger: str) -> Floats:
    return as_arrays(seeds, _ACCURACY + tagger)


def fits_table(panel: PanelPairs) -> pd.DataFrame:
    """A row for each corpus, reading, tagger and measure."""
    rows = []
    for (corpus, reading), seeds in panel.items():
        n_domains = seeds[0]["test_domain"].nunique()
        columns = seeds[0].columns.drop([*PAIR, "corpus", *SCORING], errors="ignore")
        taggers = [name.removeprefix(_ACCURACY) for name in columns if name.startswith(_ACCURACY)]
        distances = {name: _distances(seeds, name) for name in columns if not name.startswith(_ACCURACY)}
        for tagger in taggers:
            accuracy = _accuracies(seeds, tagger)
            for measure, distance in distances.items():
                points = distance, accuracy
                fits = both_fits(*points)
                falls = [fit.accuracy_falls for fit in fits]
                found = [*_both(*fits), *falls, *choice(*points), n_domains, len(seeds)]
                rows.append((corpus, reading, tagger, measure, *found))
    keys = ["corpus", "reading", "tagger", "measure"]
    directions = ["accuracy_falls", "accuracy_falls_per_target"]
    return pd.DataFrame(rows, columns=[*keys, *_BOTH_FITS, *directions, *Choice._fields, "domains", "seeds"])


def offset_tables(
    corpora: Mapping[str, Sequence[pd.DataFrame]], traits: ByCorpus, tagger: str, measure: str
) -> Tables:
    misfits, domains = [], []
    for corpus, seeds in corpora.items():
        points = _distances(seeds, measure), _accuracies(seeds, tagger)
        misfits.append((corpus, *misfit(*points)))
        targets = pd.DataFrame({"test_domain": seeds[0]["test_domain"].unique(), "offset": offsets(*points)})
        domains += targets.merge(traits[corpus]).assign(corpus=corpus).to_dict("records")

    shares = pd.DataFrame(misfits, columns=["corpus", *Misfit._fields])
    by_domain = pd.DataFrame(
        domains, columns=["corpus", "test_domain", "offset", "trait", "needs_labels", "value"]
    )
    by_corpus = predictors(by_domain)
    by_trait = by_corpus.groupby(["trait", "needs_labels"], sort=False).agg(
        corpora=("corpus", "size"),
        mean_r=("r", "mean"),
        held_out_r2=("held_out_r2", "mean"),
        helps_on=("held_out_r2", lambda scores: (scores > 0).sum() if scores.notna().any() else np.nan),
    )
    each_offset = by_domain[["corpus", "test_domain", "offset"]].drop_duplicates()
    return {
        "panel-offsets": shares,
        "panel-traits": by_domain,
        "panel-predictors": by_trait.reset_index(),
        "offsets-by-corpus": each_offset.merge(shares, on="corpus"),
        "offset-predictors": by_corpus,
    }


def varied_tables(runs: ByCorpus) -> Tables:
    """The fits under other labels, and over training size."""
    rows = []
    for corpus, table in runs.items():
        for keys, pairs in table.groupby(["labels", "tags", "train_folds"], sort=False):
            fits = both_fits(*(as_arrays([in_order(pairs)], name) for name in ("distance", "accuracy")))
            rows.append(
                (corpus, *keys, round(pairs["train_tokens"].mean()), pairs["accuracy"].mean(), *_both(*fits))
            )
    columns = ["corpus", "labels", "tags", "train_folds", "train_tokens", "accuracy", *_BOTH_FITS]
    fitted = pd.DataFrame(rows, columns=columns)
    labels = fitted[fitted["train_folds"] == 1].drop(columns="train_folds")
    usual = fitted["labels"] == fitted.groupby("corpus")["labels"].transform("first")
    sizes = fitted[usual].drop(columns=["labels", "tags"])
    return {"panel-labels": labels, "fit-by-labels": labels, "panel-sizes": sizes, "fit-by-size": sizes}


def estimate_tables(corpora: Mapping[str, Sequence[pd.DataFrame]], tagger: str, measure: str) -> Tables:
    rows, means = [], []
    for kind, (_, scale) in FITS.items():
        found = {
            corpus: estimate(_distances(seeds, measure), _accuracies(seeds, tagger), kind)
            for corpus, seeds in corpora.items()
        }
        rows += [(kind, corpus, *as_fit(one, scale)) for corpus, one in found.items()]
        means.append({"fit": kind, **across_corpora(list(found.values()), scale)})
    each, together = pd.DataFrame(rows, columns=["fit", "corpus", *Fit._fields]), pd.DataFrame(means)
    return {"panel-estimate": together, "fit-across-corpora": pd.concat([each, together])}


def explained_tables(
    panel: PanelPairs, runs: ByCorpus, traits: ByCorpus, tagger: str, measure: str
) -> Tables:
    """All but `panel-fits` are about one tagger and one measure, which their last columns name."""
    fits = fits_table(panel)
    usual = {corpus: seeds for (corpus, reading), seeds in panel.items() if reading == DEFAULT_READING}
    headline = (
        (fits["reading"] == DEFAULT_READING) & (fits["tagger"] == tagger) & (fits["measure"] == measure)
    )
    tables = {
        "pooled-and-per-target": fits[headline],
        **offset_tables(usual, traits, tagger, measure),
        **varied_tables(runs),
        **estimate_tables(usual, tagger, measure),
    }
    named = {name: table.assign(tagger=tagger, measure=measure) for name, table in tables.items()}
    return {"panel-fits": fits, **named}


def write_results(
    pairs: list[Path],
    runs: list[Path],
    traits: list[Path],
    results: list[Path],
    members: list[tuple[str, str]],
    tagger: str,
    measure: str,
) -> None:
    """`members` has the corpus and reading of each of `pairs`. `runs` and `traits` have a file per corpus."""
    panel: dict[tuple[str, str], list[pd.DataFrame]] = {}
    for member, path in zip(members, pairs, strict=True):
        panel.setdefault(member, []).append(in_order(read_table(path)))
    corpora = [corpus for corpus, reading in panel if reading == DEFAULT_READING]

    def by_corpus(paths: list[Path]) -> ByCorpus:
        return dict(zip(corpora, map(read_table, paths), strict=True))

    column = parse_measure(measure).id
    write_tables(explained_tables(panel, by_corpus(runs), by_corpus(traits), tagger, column), results)
