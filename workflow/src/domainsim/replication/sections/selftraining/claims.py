"""The claims that this section's tables decide."""

import pandas as pd

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.measures.compared import RENYI_ALPHAS_BELOW_1, SKEW_ALPHAS
from domainsim.replication.evidence.claims import (
    Evidence,
    Finding,
    MissingError,
    claim,
    listed,
    other_reading,
    spearman,
    spread,
)
from domainsim.replication.study.themes import Theme
from domainsim.stats.regression import pearson
from domainsim.stats.significance import chi_square


def _published_skew(published: Evidence) -> str:
    skew = published.rows("poster-gain-prediction", measure="skew").iloc[0]
    return f"F1 from {skew.f1_max} to {skew.f1_min}; α not given"


def _require_a_gain(tables: Evidence) -> None:
    if tables.value("table-4.14", "total", outcome="gain") == 0:
        raise MissingError("Self-training gains in no triple, so advice on when it gains cannot be scored.")


def _require_lines(tables: Evidence, table: str, **wanted: object) -> None:
    if tables.rows(table, **wanted)["r2"].isna().any():
        raise MissingError(f"A line in {table} has under three points, or points that do not vary.")


def _advice_against_fit(tables: Evidence) -> float:
    """Over Rényi's α, the correlation of the advice's F1 with the r² per test domain."""
    _require_a_gain(tables)
    measures = [f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1 if alpha >= 0.1]
    advice = tables.values("table-4.16", "f1", "measure", measures, k_optimized=0)
    fit = tables.values("table-4.16", "r2", "measure", measures, k_optimized=0)
    r = pearson(advice.to_numpy(), fit.to_numpy())
    if pd.isna(r):
        raise MissingError("Rényi's F1 or its r² is the same at every α, so the two have no correlation.")
    return r


@claim(
    "C30",
    name="The line survives added gold data, less so self-labelled",
    theme=Theme.SELF_TRAINING,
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
    for name in names:
        _require_lines(tables, "selftraining-fits", fit=name)
    d3, d4, own = tables.values("selftraining-fits", "r2", "fit", names)
    shown = f"gold r² {d3:.3f} (d3), {d4:.3f} (d4); self-labelled {own:.3f}"
    return Finding(min(d3, d4) >= 0.80 and d4 - own >= 0.165, shown)


@other_reading(
    "C30",
    reading="figure-4.7",
    name="One training domain's accuracy falls along a line",
    reason="The registered criterion leaves out the section's starting point, the line of Figure 4.7.",
    criterion=(
        "With a line for each training domain through its test domains, the mean r² against renyi:0.99 is "
        "at least 0.80. A line that rises counts as 0."
    ),
    published=lambda published: f"r² {published.value('fixed-training', 'r2'):.3f} for one training domain",
)
def fixed_training_domain_has_a_line(tables: Evidence) -> Finding:
    _require_lines(tables, "fixed-training")
    fits = tables.rows("fixed-training")
    falls = fits["r"] < 0
    mean = (fits["r2"] * falls).mean()
    shown = f"mean r² {mean:.3f} ({spread(fits['r2'])}); {falls.sum()} of {len(fits)} lines fall"
    return Finding(mean >= 0.80, shown)


@claim(
    "C31",
    name="Self-training gains, but in under half of the cases",
    theme=Theme.SELF_TRAINING,
    source="4.4.3, poster",
    statement="More often than not, self-training brings no gain.",
    criterion="Some triples gain, but under half.",
)
def usually_no_gain(tables: Evidence) -> Finding:
    gains, total = tables.values("table-4.14", "total", "outcome", ["gain", "total"])
    return Finding(0 < gains < total / 2, f"gain in {gains:.0f} of {total:.0f} triples")


@claim(
    "C32",
    name="Nearer unlabelled text helps more often",
    theme=Theme.SELF_TRAINING,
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
    _require_a_gain(tables)
    precision, f1 = (
        tables.values("table-4.15", c, "measure", [DEFAULT_MEASURE, "baseline"]) for c in ("precision", "f1")
    )
    p = chi_square(tables.rows("table-4.14")[["negative_indicator", "positive_indicator"]].iloc[:2]).p
    if pd.isna(p):
        raise MissingError("The outcome or the advice is the same in every triple, so χ² is undefined.")
    holds = (
        precision[DEFAULT_MEASURE] >= 1.36 * precision["baseline"]
        and f1[DEFAULT_MEASURE] > f1["baseline"]
        and p < 0.05
    )
    shown = "precision {:.2f} against {:.2f}, F1 {:.2f} against {:.2f}".format(*precision, *f1)
    return Finding(holds, f"{shown}, p = {p:.1g}")


@claim(
    "C33",
    name="Measures that fit better also advise better",
    theme=Theme.SELF_TRAINING,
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
    r = _advice_against_fit(tables)
    f1 = tables.values("table-4.15", "f1", "measure", ["overlap", "baseline"])
    return Finding(r >= 0.48 and f1["overlap"] <= f1["baseline"], f"r = {r:.3f}; F1 of {listed(f1, 2)}")


@other_reading(
    "C33",
    reading="fairer",
    name="Rényi advises better at the α where it fits better",
    reason="The registered criterion joins two claims, so overlap's F1 alone can fail both.",
    criterion="Over Rényi's α, F1 and the r² per test domain correlate with r ≥ 0.48.",
)
def better_alphas_advise_better(tables: Evidence) -> Finding:
    r = _advice_against_fit(tables)
    f1 = tables.rows("table-4.16", k_optimized=0)["f1"]
    return Finding(r >= 0.48, f"r = {r:.3f}; F1 from {spread(f1, 2)}")


@claim(
    "C34",
    name="The advice is best with a threshold over 1",
    theme=Theme.SELF_TRAINING,
    source="4.4.3",
    statement="The indicator works best with a threshold K over 1.",
    criterion="Of K = 0, 0.05, …, 3, the best is over 1 and adds at least 2.6 points of F1.",
)
def best_threshold_is_above_1(tables: Evidence) -> Finding:
    _require_a_gain(tables)
    plain, tuned = tables.values("table-4.16", "f1", "k_optimized", [0, 1], measure=DEFAULT_MEASURE)
    k = tables.value("table-4.16", "k", measure=DEFAULT_MEASURE, k_optimized=1)
    return Finding(k > 1 and tuned - plain >= 2.6, f"K = {k:.2f}; F1 {plain:.2f} to {tuned:.2f}")


@claim(
    "C35",
    name="The indicator follows the accuracy reached",
    theme=Theme.SELF_TRAINING,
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


@other_reading(
    "C35",
    reading="fairer",
    name="The indicator says more than the training distance alone",
    reason=(
        "Self-training barely moves accuracy, so anything that shrinks with d1 follows it, with or without "
        "the unlabelled corpus."
    ),
    criterion=(
        "With renyi:0.99, on each side accuracy rises with the absolute indicator, whose r² is above that "
        "of 1/d1."
    ),
    published=lambda published: f"{indicator_tracks_accuracy.judge(published).shown}; no control",
)
def indicator_beats_its_control(tables: Evidence) -> Finding:
    sides = ["positive indicator", "negative indicator"]
    r, r2, control = (tables.values("selftraining-fits", c, "fit", sides) for c in ("r", "r2", "control_r2"))
    shown = ", ".join(f"{side} {r2[side]:.3f} against {control[side]:.3f}" for side in sides)
    rises = r.min() > 0
    return Finding(rises and (r2 > control).all(), f"r² of {shown} for 1/d1{'' if rises else '; not rising'}")


@claim(
    "C36",
    name="Skew advises better at low α",
    theme=Theme.SELF_TRAINING,
    source="poster",
    statement="Skew foresees a gain better when the test corpus weighs less in it.",
    criterion=(
        "Over the published α, F1 has a negative rank correlation with α, and is at least 4.9 points "
        "higher at α = 0.25 than at 0.99."
    ),
    not_blind_on=("brown",),
    corrected="It asked only for the sign of a correlation, which chance gives half the time.",
    published=_published_skew,
)
def skew_advises_better_at_low_alpha(tables: Evidence) -> Finding:
    _require_a_gain(tables)
    f1 = tables.values("indicator", "f1", "measure", (f"skew:{alpha}" for alpha in SKEW_ALPHAS))
    rho = spearman(SKEW_ALPHAS, f1)
    if pd.isna(rho):
        return Finding(False, f"F1 is {f1.iloc[0]:.2f} at every α")
    holds = rho < 0 and f1.iloc[0] - f1.iloc[-1] >= 4.9  # half the poster's range of 33.13 to 42.94
    return Finding(holds, f"Spearman {rho:.2f}; F1 from {f1.iloc[0]:.2f} to {f1.iloc[-1]:.2f}")
