"""How often the judges find an effect in synthetic noise, find a planted one, and cover the true one.

    cd tests && ../run python -m benchmarks.bench_judges [--trials 105] [RESULTS]

With the folder of a finished study, it also judges that study's random parts of one domain, and counts
the verdicts across corpora that change with the seeds.
"""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.replication.evidence.judging import ALL, evidence_table, jackknife_table
from domainsim.replication.evidence.lines import signed_r2
from domainsim.replication.evidence.sample import Sample
from domainsim.tables import read_table
from support import noise
from support.claims import CLAIMS, replicates, single_effects

PANEL_SIZE = 7


def with_panels(runs):
    """Judge each corpus, and each panel of seven."""
    panels = runs["corpus"].str[1:].astype(int) // PANEL_SIZE
    return single_effects(
        pd.concat(evidence_table(CLAIMS, rows, pooled=True) for _, rows in runs.groupby(panels))
    )


def bootstrap_coverage(domains, trials):
    """Return how often the central 95% of resampled domains holds the true pooled r² of KL."""
    random = np.random.default_rng(domains)
    found = []
    for _ in range(trials):
        x, y = Sample(noise.tables(random, domains, planted=True)).pairs(["kl", "accuracy_mbt"])
        drawn = random.integers(domains, size=(500, domains))
        pairs = drawn[:, :, None], drawn[:, None, :]
        found.append((signed_r2(x, y), *np.nanquantile(signed_r2(x[pairs], y[pairs]), [0.025, 0.975])))
    r2, low, high = np.array(found).T
    return np.mean((low <= np.median(r2)) & (np.median(r2) <= high))


def synthetic(trials):
    rates, each = [], []
    for domains in (5, 7, 9):
        empty, planted = (
            with_panels(replicates(trials, domains, is_planted)) for is_planted in (False, True)
        )
        for level, is_pooled in (("corpus", False), ("panel", True)):
            nothing, something = (rows[(rows["corpus"] == ALL) == is_pooled] for rows in (empty, planted))
            both = pd.concat([nothing, something])
            nothing = nothing[~nothing["has_margin"]]
            something = something[something["id"].isin(noise.PLANTED) & (something["reading"] == "default")]
            rates.append(
                {
                    "domains": domains,
                    "level": level,
                    "found in noise": nothing["found"].mean(),
                    "found if planted": something["found"].mean(),
                    "coverage": both["covered"].mean(),
                    "depends": (both["verdict"] == "depends").mean(),
                }
            )
            if not is_pooled:
                each += [
                    rows.groupby(["id", "reading"])[column].mean().rename((name, domains))
                    for name, rows, column in (
                        ("noise", nothing, "found"),
                        ("planted", something, "found"),
                        ("coverage", both, "covered"),
                    )
                ]
        print(f"{domains} domains: the bootstrap covers KL's r² in {bootstrap_coverage(domains, trials):.0%}")
    print(pd.concat(each, axis=1).sort_index().sort_index(axis=1).round(2).to_string())
    print(pd.DataFrame(rates).round(3).to_string(index=False))


def random_parts(results):
    runs = [
        jackknife_table(CLAIMS, {"pairs": rows.drop(columns=["draw", "domain"])}).assign(
            corpus=f"{path} {draw}"
        )
        for path in results.rglob("homogeneity-pairs.tsv")
        for draw, rows in read_table(path).groupby("draw")
    ]
    rows = single_effects(evidence_table(CLAIMS, pd.concat(runs))).query("not has_margin")
    print(rows.groupby(["id", "reading"])[["effect", "found"]].mean().round(2).to_string())
    print(f"{len(runs)} sets of random parts: {rows['found'].mean():.1%} of effects found")


def seeds(results):
    runs = pd.concat(
        read_table(path).assign(corpus=path.parts[-4], seed=path.parts[-3])
        for path in results.glob("panel/*/seed-*/tables/jackknife.tsv")
    )
    claims = [claim for claim in CLAIMS if claim.in_tally]

    def verdicts(chosen):
        rows = evidence_table(claims, runs[runs["seed"].isin(chosen)], pooled=True)
        return rows[(rows["corpus"] == ALL) & (rows["part"] != "")].set_index("id")["verdict"]

    every = sorted(runs["seed"].unique())
    usual = verdicts(every)
    for chosen in [*combinations(every, 1), *combinations(every, len(every) - 1)]:
        other = verdicts(chosen)
        changes = [f"{claim} {usual[claim]} → {other[claim]}" for claim in usual.index[usual != other]]
        print(f"{', '.join(chosen)}: {len(changes)} differ from all seeds: {'; '.join(changes)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="?", type=Path)
    parser.add_argument("--trials", type=int, default=105, help="synthetic corpora of each kind; 0 for none")
    arguments = parser.parse_args()
    if arguments.trials:
        synthetic(arguments.trials)
    if arguments.results:
        random_parts(arguments.results)
        seeds(arguments.results)
