"""The claims of 4.4 and the poster."""

import pandas as pd

from domainsim.report.claims.cross_domain import ALPHAS_BELOW_1
from domainsim.stats.regression import pearson
from domainsim.stats.significance import chi_square
from domainsim.study.evidence import Evidence, Finding, listed, spearman

_RENYI = "renyi:0.99"
_SKEW_ALPHAS = (0.25, 0.5, 0.75, 0.8, 0.9, 0.95, 0.99)


def gold_keeps_the_line(tables: Evidence) -> Finding:
    names = ["gold labels against d3", "gold labels against d4", "own labels against d4"]
    d3, d4, own = tables.values("selftraining-fits", "r2", "fit", names)
    shown = f"gold r² {d3:.3f} (d3), {d4:.3f} (d4); self-labelled {own:.3f}"
    return Finding(min(d3, d4) >= 0.80 and d4 - own >= 0.165, shown)


def usually_no_gain(tables: Evidence) -> Finding:
    gains, total = tables.values("table-4.14", "total", "outcome", ["gain", "total"])
    return Finding(0 < gains < total / 2, f"gain in {gains:.0f} of {total:.0f} triples")


def indicator_helps(tables: Evidence) -> Finding:
    precision, f1 = (
        tables.values("table-4.15", c, "measure", [_RENYI, "baseline"]) for c in ("precision", "f1")
    )
    p = chi_square(tables.rows("table-4.14")[["negative_indicator", "positive_indicator"]].iloc[:2]).p
    holds = precision[_RENYI] >= 1.36 * precision["baseline"] and f1[_RENYI] > f1["baseline"] and p < 0.05
    shown = "precision {:.2f} against {:.2f}, F1 {:.2f} against {:.2f}".format(*precision, *f1)
    return Finding(holds, f"{shown}, p = {p:.1g}" if pd.notna(p) else shown)


def better_measures_advise_better(tables: Evidence) -> Finding:
    ids = [f"renyi:{alpha}" for alpha in ALPHAS_BELOW_1[1:]]
    r = pearson(
        *(tables.values("table-4.16", c, "measure", ids, k_optimized=0).to_numpy() for c in ("f1", "r2"))
    )
    f1 = tables.values("table-4.15", "f1", "measure", ["overlap", "baseline"])
    return Finding(r >= 0.48 and f1["overlap"] <= f1["baseline"], f"r = {r:.3f}; F1 of {listed(f1, 2)}")


def best_threshold_is_above_1(tables: Evidence) -> Finding:
    plain, tuned = tables.values("table-4.16", "f1", "k_optimized", [0, 1], measure=_RENYI)
    k = tables.value("table-4.16", "k", measure=_RENYI, k_optimized=1)
    return Finding(k > 1 and tuned - plain >= 2.6, f"K = {k:.2f}; F1 {plain:.2f} to {tuned:.2f}")


def indicator_tracks_accuracy(tables: Evidence) -> Finding:
    sides = ["positive indicator", "negative indicator"]
    r, r2 = (tables.values("selftraining-fits", column, "fit", sides) for column in ("r", "r2"))
    holds = r.min() > 0 and r2.iloc[0] > r2.iloc[1] > 0.40
    return Finding(holds, f"r² for {listed(r2)}{'' if r.min() > 0 else '; not rising'}")


def skew_advises_better_at_low_alpha(tables: Evidence) -> Finding:
    f1 = tables.values("indicator", "f1", "measure", (f"skew:{alpha}" for alpha in _SKEW_ALPHAS))
    rho = spearman(_SKEW_ALPHAS, f1)
    return Finding(rho < 0, f"Spearman {rho:.2f}; F1 from {f1.iloc[0]:.2f} to {f1.iloc[-1]:.2f}")
