"""Tables 3.3 to 3.6, and the points of Figure 3.4."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from domainsim.corpus.folds import Folds
from domainsim.corpus.sampling import Unit
from domainsim.measures.options import MeasureOptions
from domainsim.methods.fitting import best_first
from domainsim.replication.evidence.intervals import R2
from domainsim.replication.sections.cross_domain.unknown_rate import ranking_baselines
from domainsim.replication.sections.panel_explained.fits import as_arrays, as_fit, estimate, in_order
from domainsim.replication.study.config.folds import Folds as FoldSettings
from domainsim.replication.study.config.roles import other_unit
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.published import write_with_published
from domainsim.stats.regression import pearson
from domainsim.tables import Tables

_BEST_SHOWN = 4
_PANELS = 6


def cross_domain_tables(samples: Mapping[str, Pairs], plotted: Sequence[str]) -> Tables:
    """`samples` has the pairs for each way of making domains equal. Most tables are about the first."""
    samples = {equal: pairs.across_domains() for equal, pairs in samples.items()}
    pairs = next(iter(samples.values()))
    fits = {tagger: pairs.linearity(tagger).merge(_r2_intervals(pairs, tagger)) for tagger in pairs.accuracy}

    accuracies = pairs.accuracy.agg(["mean", "std"]).T.set_axis(["mean_accuracy", "sd_accuracy"], axis=1)
    best_per_tagger = pd.concat(fit.head(_BEST_SHOWN) for fit in fits.values())
    per_sample = [sample.linearity(sample.tagger).assign(equal=equal) for equal, sample in samples.items()]
    return {
        "table-3.3": fits[pairs.tagger],
        "table-3.4": by_test_domain(pairs, pairs.tagger),
        "table-3.5": accuracies.reset_index(),
        "table-3.6": best_per_tagger[["tagger", "measure", "ratio", "r", "r2"]],
        "correlations": pd.concat(fits.values()),
        "pairs": pairs.accuracy.add_prefix("accuracy_").join(pairs.distance).reset_index(),
        "normalisation": pd.concat(per_sample),
        "figure-3.4": pairs.points(pairs.tagger, pairs.available(plotted, at_most=_PANELS)),
    }


def _r2_intervals(pairs: Pairs, tagger: str) -> pd.DataFrame:
    """Return the 95% interval of each measure's pooled r², by the jackknife that the claims use."""
    points = [in_order(pairs.distance.assign(accuracy=pairs.accuracy[tagger]).reset_index())]
    accuracy = as_arrays(points, "accuracy")
    fits = {
        name: as_fit(estimate(as_arrays(points, name), accuracy, "pooled"), R2) for name in pairs.distance
    }
    rows = [(name, fit.r2_low, fit.r2_high) for name, fit in fits.items()]
    return pd.DataFrame(rows, columns=["measure", "r2_low", "r2_high"])


def by_test_domain(pairs: Pairs, tagger: str) -> pd.DataFrame:
    """Table 3.4: a fit for each test domain; r and r² are averaged apart, so r² is not r squared."""
    groups = [pairs.where(pairs.domains("test") == domain) for domain in pairs.domains("test").unique()]
    arrays = [(group.distance.to_numpy(), group.accuracy[tagger].to_numpy()) for group in groups]
    rows = []
    for column, measure in enumerate(pairs.distance):
        r = pd.Series([pearson(distances[:, column], accuracy) for distances, accuracy in arrays])
        rows.append((measure, r.mean(), (r**2).mean()))
    table = best_first(pd.DataFrame(rows, columns=["measure", "r", "r2"]))
    return table.assign(tagger=tagger, points=len(groups[0].accuracy))


def write_results(
    accuracies: list[Path],
    distances: list[Path],
    other_accuracies: list[Path],
    other_distances: list[Path],
    folds: Path,
    results: list[Path],
    label: str,
    lead: str | None,
    equal: Unit,
    plotted: list[str],
    settings: FoldSettings,
    options: MeasureOptions,
) -> None:
    """The other runs, if there are any, are on the sample that is equal in the other unit."""
    samples: dict[str, Pairs] = {equal: Pairs.read(accuracies, distances, lead)}
    if other_accuracies:
        samples[other_unit(equal)] = Pairs.read(other_accuracies, other_distances)
    baselines = ranking_baselines(Folds.load(folds), settings, options)
    tables = samples[equal].with_scoring(cross_domain_tables(samples, plotted))
    write_with_published(tables | {"ranking-baselines": baselines}, results, label)
