"""The claims that this section's tables decide."""

import pandas as pd

from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.config.measures import RENYI_ALPHAS_BELOW_1, SKEW_ALPHAS
from domainsim.stats.regression import pearson
from domainsim.stats.significance import chi_square
from domainsim.study.evidence import Evidence, Finding, claim, listed, spearman


def _published_skew(published: Evidence) -> str:
    skew = published.rows("poster-gain-prediction", measure="skew").iloc[0]
    return f"F1 from {skew.f1_max} to {skew.f1_min}; α not given"


@claim(
    "C30",
    source="4.4.2",
    statement=(
        "With gold data added the line remains, and d3 can replace d4; with self-labelled data it is weaker."
    ),
    criterion=(
        "Averaged over pairs of training and test domain, gold r² is at least 0.80 for d3 and for "
        "d4, and self-labelled r² for d4 is at least 0.165 lower."
    ),
)
def gold_keeps_the_line(tables: Evidence) -> Finding:
    names = ["gold labels against d3", "gold labels against d4", "own labels against d4"]
    d3, d4, own = tables.values("selftraining-fits", "r2", "fit", names)
    shown = f"gold r² {d3:.3f} (d3), {d4:.3f} (d4); self-labelled {own:.3f}"
    return Finding(min(d3, d4) >= 0.80 and d4 - own >= 0.165, shown)


@claim(
    "C31",
    source="4.4.3, poster",
    statement="More often than not, self-training brings no gain.",
    criterion="Some triples gain, but under half.",
)
def usually_no_gain(tables: Evidence) -> Finding:
    gains, total = tables.values("table-4.14", "total", "outcome", ["gain", "total"])
    return Finding(0 < gains < total / 2, f"gain in {gains:.0f} of {total:.0f} triples")


@claim(
    "C32",
    source="4.4.3, poster",
    statement=(
        "Self-training gains more often if the unlabelled corpus is nearer to the test corpus "
        "than the training corpus is."
    ),
    criterion=(
        "With renyi:0.99 and K = 1, precision is at least 1.36 times the base rate, F1 beats "
        "always expecting a gain, and χ² has p < 0.05."
    ),
)
def indicator_helps(tables: Evidence) -> Finding:
    precision, f1 = (
        tables.values("table-4.15", c, "measure", [DEFAULT_MEASURE, "baseline"]) for c in ("precision", "f1")
    )
    p = chi_square(tables.rows("table-4.14")[["negative_indicator", "positive_indicator"]].iloc[:2]).p
    holds = (
        precision[DEFAULT_MEASURE] >= 1.36 * precision["baseline"]
        and f1[DEFAULT_MEASURE] > f1["baseline"]
        and p < 0.05
    )
    shown = "precision {:.2f} against {:.2f}, F1 {:.2f} against {:.2f}".format(*precision, *f1)
    return Finding(holds, f"{shown}, p = {p:.1g}" if pd.notna(p) else shown)


@claim(
    "C33",
    source="4.4.3, poster",
    statement=(
        "The better a measure predicts accuracy, the better it predicts a gain; overlap does neither."
    ),
    criterion=(
        "Over Rényi's α, F1 and the r² per test domain correlate with r ≥ 0.48, and overlap's F1 "
        "is at most the baseline's."
    ),
)
def better_measures_advise_better(tables: Evidence) -> Finding:
    measures = [f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1 if alpha >= 0.1]
    advice = tables.values("table-4.16", "f1", "measure", measures, k_optimized=0)
    fit = tables.values("table-4.16", "r2", "measure", measures, k_optimized=0)
    r = pearson(advice.to_numpy(), fit.to_numpy())
    f1 = tables.values("table-4.15", "f1", "measure", ["overlap", "baseline"])
    return Finding(r >= 0.48 and f1["overlap"] <= f1["baseline"], f"r = {r:.3f}; F1 of {listed(f1, 2)}")


@claim(
    "C34",
    source="4.4.3",
    statement="The indicator works best with a threshold K over 1.",
    criterion="Of K = 0, 0.05, …, 3, the best is over 1 and adds at least 2.6 points of F1.",
)
def best_threshold_is_above_1(tables: Evidence) -> Finding:
    plain, tuned = tables.values("table-4.16", "f1", "k_optimized", [0, 1], measure=DEFAULT_MEASURE)
    k = tables.value("table-4.16", "k", measure=DEFAULT_MEASURE, k_optimized=1)
    return Finding(k > 1 and tuned - plain >= 2.6, f"K = {k:.2f}; F1 {plain:.2f} to {tuned:.2f}")


@claim(
    "C35",
    source="4.4.3",
    statement=(
        "The indicator's size follows the accuracy after self-training, most clearly where it is positive."
    ),
    criterion=(
        "With renyi:0.99, on each side accuracy rises with the absolute indicator and r² is over "
        "0.40; r² is higher on the positive side."
    ),
)
def indicator_tracks_accuracy(tables: Evidence) -> Finding:
    sides = ["positive indicator", "negative indicator"]
    r, r2 = (tables.values("selftraining-fits", column, "fit", sides) for column in ("r", "r2"))
    holds = r.min() > 0 and r2.iloc[0] > r2.iloc[1] > 0.40
    return Finding(holds, f"r² for {listed(r2)}{'' if r.min() > 0 else '; not rising'}")


@claim(
    "C36",
    source="poster",
    statement="Skew foresees a gain better when the test corpus weighs less in it.",
    criterion="Over the published α, F1 has a negative rank correlation with α.",
    published=_published_skew,
)
def skew_advises_better_at_low_alpha(tables: Evidence) -> Finding:
    f1 = tables.values("indicator", "f1", "measure", (f"skew:{alpha}" for alpha in SKEW_ALPHAS))
    rho = spearman(SKEW_ALPHAS, f1)
    return Finding(rho < 0, f"Spearman {rho:.2f}; F1 from {f1.iloc[0]:.2f} to {f1.iloc[-1]:.2f}")
