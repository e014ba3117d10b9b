"""How well each measure predicts accuracy across domains (3.4.2; Tables 3.3 to 3.6, Figure 3.4)."""

from collections.abc import Mapping, Sequence

import pandas as pd

from domainsim.measures.registry import parse_measure
from domainsim.seeds import stream
from domainsim.stats.regression import pearson
from domainsim.study.pairs import Pairs, best_first


def cross_domain(
    samples: Mapping[str, Pairs], plotted: Sequence[str], seed: int = 0
) -> dict[str, pd.DataFrame]:
    """`samples` has the pairs for each way of making domains equal; the tables are about the first."""
    samples = {equal: pairs.across_domains() for equal, pairs in samples.items()}
    pairs = next(iter(samples.values()))
    fits = {
        tagger: pairs.linearity(tagger).merge(pairs.r2_intervals(tagger, stream(seed, "domains")), "left")
        for tagger in pairs.accuracy
    }
    summary = pairs.accuracy.agg(["mean", "std"]).T.set_axis(["mean_accuracy", "sd_accuracy"], axis=1)
    return {
        "table-3.3": fits[pairs.tagger],
        "table-3.4": by_test_domain(pairs, pairs.tagger),
        "table-3.5": summary.reset_index(),
        "table-3.6": pd.concat(fit.head(4) for fit in fits.values())[
            ["tagger", "measure", "ratio", "r", "r2"]
        ],
        "correlations": pd.concat(fits.values()),
        "pairs": pairs.accuracy.add_prefix("accuracy_").join(pairs.distance).reset_index(),
        "normalisation": pd.concat(p.linearity(p.tagger).assign(equal=equal) for equal, p in samples.items()),
        "figure-3.4": pairs.points(pairs.tagger, pairs.available(plotted, at_most=6)),
    }


def by_test_domain(pairs: Pairs, tagger: str) -> pd.DataFrame:
    """Table 3.4: a fit for each test domain; r and r² are averaged apart, so r² is not r squared."""
    groups = [pairs.where(pairs.domains("test") == domain) for domain in pairs.domains("test").unique()]
    rows = []
    for measure in pairs.distance:
        r = pd.Series(
            [pearson(g.distance[measure].to_numpy(), g.accuracy[tagger].to_numpy()) for g in groups]
        )
        rows.append((measure, parse_measure(measure).published_sign * r.mean(), (r**2).mean()))
    return best_first(pd.DataFrame(rows, columns=["measure", "r", "r2"])).assign(tagger=tagger)
