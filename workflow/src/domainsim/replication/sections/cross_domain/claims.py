"""The claims that this section's tables decide."""

import pandas as pd

from domainsim.measures.compared import PUBLISHED_MEASURES, RENYI_ALPHAS_BELOW_1
from domainsim.measures.registry import parse_measure
from domainsim.replication.evidence.claims import (
    Evidence,
    Finding,
    MissingError,
    claim,
    listed,
    other_reading,
    spearman,
)
from domainsim.replication.sections.cross_domain.best_measure import BEST_FOUR, BEST_THREE
from domainsim.replication.study.themes import Theme


def _adjusted(r2: pd.Series, points: float) -> pd.Series:
    """Less what a line through so many points gains by chance, so that noise averages 0."""
    return 1 - (1 - r2) * (points - 1) / (points - 2)


def _lead(ahead: pd.Series, behind: pd.Series, margin: float) -> Finding:
    """The worst of one group beats the best of another by a margin."""
    gap = ahead.min() - behind.max()
    return Finding(
        gap >= margin, f"r² of {listed(ahead.nsmallest(1))}, {listed(behind.nlargest(1))}; gap {gap:.3f}"
    )


@claim(
    "C01",
    name="Accuracy falls with distance along one line",
    theme=Theme.PREDICTING,
    source="3.4.2",
    statement=(
        "The further the test corpus lies from the training corpus, the lower the accuracy, along "
        "a straight line."
    ),
    criterion=(
        "With the memory-based tagger over all pairs, the best of kl, renyi:0.95 and renyi:0.99 "
        "has r² ≥ 0.80, and its line falls."
    ),
    not_blind_on=("brown", "masc", "nerkor", "icepahc", "arcosg", "bruk", "mac-morpho"),
)
def linear_fall(tables: Evidence) -> Finding:
    fits = tables.r2(BEST_THREE)
    best = fits.idxmax()
    falls = parse_measure(best).published_sign * tables.value("table-3.3", "r", measure=best) < 0
    return Finding(
        fits[best] >= 0.80 and falls, f"r² {fits[best]:.3f} ({best}), {'falling' if falls else 'rising'}"
    )


@claim(
    "C02",
    name="KL or Rényi is the best measure",
    theme=Theme.MEASURES,
    source="3.4.2",
    statement="No measure predicts better than KL, or Rényi with α just below 1.",
    criterion=(
        "Of the 39 published measures, kl, renyi:0.9, renyi:0.95 or renyi:0.99 has the highest pooled r²."
    ),
    not_blind_on=("brown",),
)
def kl_and_renyi_are_best(tables: Evidence) -> Finding:
    tables.values("table-3.3", "tagger", "measure", PUBLISHED_MEASURES, tagger="mbt")  # all were tried
    fits = tables.rows("table-3.3").set_index("measure")["r2"][PUBLISHED_MEASURES]
    leader = tables.r2(BEST_FOUR).nlargest(1)
    rival = fits.drop(list(BEST_FOUR)).nlargest(1)
    return Finding(fits.idxmax() in BEST_FOUR, f"r² of {listed(leader)}; best other: {listed(rival)}")


@other_reading(
    "C02",
    reading="fairer",
    name="No measure is clearly better than KL or Rényi",
    reason="The registered criterion fails on any rival's lead, even one that other domains would reverse.",
    criterion=(
        "Take the best pooled r² of kl, renyi:0.9, renyi:0.95 and renyi:0.99 minus the best of the other 35. "
        "It fails if the central 95% of that lead over resampled domains is below 0. Otherwise it holds, "
        "unless the best of the four has r² ≤ 0.40, which is too low to tell and is inconclusive."
    ),
    published=lambda published: f"{kl_and_renyi_are_best.judge(published).shown}; no interval",
)
def no_measure_is_clearly_better(tables: Evidence) -> Finding:
    winners = kl_and_renyi_are_best.judge(tables).shown
    lead = tables.rows("best-measure", tagger="mbt").iloc[0]
    if pd.isna(lead["lead_high"]):
        raise MissingError("Resampling domains needs at least four of them.")
    shown = f"{winners}; lead {lead['lead']:.3f} ({lead['lead_low']:.3f} to {lead['lead_high']:.3f})"
    if lead["lead_high"] < 0:
        return Finding(False, shown)
    return Finding(True if tables.r2(BEST_FOUR).max() > 0.40 else None, shown)


@claim(
    "C03",
    name="Rényi improves as α nears 1",
    theme=Theme.MEASURES,
    source="3.4.2",
    statement="Rényi's fit improves as α climbs to 1.",
    criterion=(
        "For the twelve α below 1, pooled r² has a positive rank correlation with α, and gains at "
        "least 0.22 from α = 0.5 to 0.95."
    ),
    not_blind_on=("brown",),
)
def renyi_improves_towards_1(tables: Evidence) -> Finding:
    fits = tables.r2(f"renyi:{alpha}" for alpha in RENYI_ALPHAS_BELOW_1)
    rho, gain = spearman(RENYI_ALPHAS_BELOW_1, fits), fits["renyi:0.95"] - fits["renyi:0.5"]
    if pd.isna(rho):
        return Finding(False, f"r² is {fits.iloc[0]:.3f} at every α")
    return Finding(rho > 0 and gain >= 0.22, f"Spearman {rho:.2f}; gain {gain:.3f}")


@claim(
    "C04",
    name="Rényi is poor once α is past 1",
    theme=Theme.MEASURES,
    source="3.4.2",
    statement="Rényi is a poor predictor once α is well past 1.",
    criterion=(
        "With words that training lacks left out of the sum, pooled r² at α = 0.95 is at least "
        "0.31 above the best of α = 1.5, 2 and 3."
    ),
    not_blind_on=("brown",),
)
def renyi_fails_above_1(tables: Evidence) -> Finding:
    return _lead(tables.r2(["renyi:0.95"]), tables.r2(["renyi:1.5", "renyi:2", "renyi:3"]), 0.31)


@claim(
    "C05",
    name="Asymmetric measures beat symmetric ones",
    theme=Theme.MEASURES,
    source="2.5, 3.4.2",
    statement="With both directions in one fit, symmetric measures fall behind the best asymmetric ones.",
    criterion=(
        "The worst pooled r² of kl, renyi:0.95 and renyi:0.99 is at least 0.22 above the best of "
        "js, bhattacharyya, l1, euclidean and cosine-top."
    ),
    not_blind_on=("brown",),
)
def asymmetry_wins(tables: Evidence) -> Finding:
    symmetric = ["js", "bhattacharyya", "l1", "euclidean", *(f"cosine-top:{k}" for k in (50, 500, 5000))]
    return _lead(tables.r2(BEST_THREE), tables.r2(symmetric), 0.22)


@claim(
    "C06",
    name="Skew fits better at low α",
    theme=Theme.MEASURES,
    source="3.4.2, poster",
    statement="Skew fits better when the test corpus weighs less in it.",
    criterion="Pooled r² at α = 0.25 is at least 0.20 above that at α = 0.99.",
    not_blind_on=("brown",),
)
def skew_prefers_low_alpha(tables: Evidence) -> Finding:
    return _lead(tables.r2(["skew:0.25"]), tables.r2(["skew:0.99"]), 0.20)


@claim(
    "C07",
    name="Nearly every measure fits better for a single target",
    theme=Theme.PREDICTING,
    source="3.4.2",
    statement="Almost every measure fits better when the test domain is held fixed.",
    criterion=(
        "With every r² adjusted for its number of points, the mean per test domain is above the pooled "
        "one for at least 29 of 38 measures, closes at least 32% of the pooled one's gap to 1 for the "
        "median measure, and is at least 0.80 for js."
    ),
    not_blind_on=("brown",),
    corrected="A line through few points has a higher r² by chance, so noise passed the count of measures.",
)
def fixed_test_domain_fits_better(tables: Evidence) -> Finding:
    measures = [measure for measure in PUBLISHED_MEASURES if measure != "asl1"]  # constant per test domain
    points = tables.value("table-3.4", "points", tagger="mbt")
    if points < 3:
        raise MissingError("A line for one test domain needs three others to train on.")
    fixed = _adjusted(tables.r2(measures, "table-3.4"), points)
    pooled = _adjusted(tables.r2(measures), points * (points + 1))
    better = int((fixed > pooled).sum())
    gap_closed = ((fixed - pooled) / (1 - pooled).clip(lower=1e-12)).median()
    return Finding(
        better >= 29 and gap_closed >= 0.32 and fixed["js"] >= 0.80,  # the published median is 0.64
        f"{better} of {len(measures)}; median {gap_closed:.0%} of the gap; "
        f"adjusted r² of js = {fixed['js']:.3f}",
    )


@claim(
    "C08",
    name="Unknown test words matter, unused training words do not",
    theme=Theme.MEASURES,
    source="3.4.2, poster",
    statement="What matters is test words that training lacks, not training words that the test lacks.",
    criterion="Pooled r² of suwr is at least 0.30 above that of overlap, which is at most 0.40.",
    not_blind_on=("brown",),
)
def unknown_test_words_matter(tables: Evidence) -> Finding:
    overlap = tables.r2(["overlap"])
    lead = _lead(tables.r2(["suwr"]), overlap, 0.30)
    return Finding(lead.holds and overlap.max() <= 0.40, lead.shown)


@claim(
    "C09",
    name="Sentence length and perplexity predict little",
    theme=Theme.MEASURES,
    source="3.4.2, 3.4.3",
    statement="On their own, sentence length and perplexity predict little.",
    criterion=(
        "No asl has a pooled r² over 0.40, and perplexity is at least 0.22 below kl. Accuracy falls "
        "with both perplexity and kl, as published."
    ),
    not_blind_on=("brown",),
    corrected="It read r² alone, so a perplexity that points the wrong way passed as a weak predictor.",
)
def length_and_perplexity_are_weak(tables: Evidence) -> Finding:
    length = tables.r2(["asl1", "asl2", "asl3", "asl4"]).nlargest(1)
    lead = _lead(tables.r2(["kl"]), tables.r2(["perplexity"]), 0.22)
    r = tables.values("table-3.3", "r", "measure", ["kl", "perplexity"], tagger="mbt")
    return Finding(
        lead.holds and length.max() <= 0.40 and r.max() < 0,
        f"{lead.shown}; r of {listed(r, 2)}; best length: {listed(length)}",
    )


@claim(
    "C10",
    name="The line holds for every tagger",
    theme=Theme.PREDICTING,
    source="3.4.2",
    statement="The straight line appears whichever tagger is used.",
    criterion=(
        "For the majority, memory-based and SVM taggers alike, the best of kl, renyi:0.9, "
        "renyi:0.95 and renyi:0.99 has a pooled r² ≥ 0.80."
    ),
)
def linear_for_every_tagger(tables: Evidence) -> Finding:
    best = pd.Series({t: tables.r2(BEST_FOUR, "correlations", t).max() for t in ("majority", "mbt", "svm")})
    return Finding(best.min() >= 0.80, f"best r² for {listed(best)}")


@claim(
    "C11",
    name="The simplest tagger suffers most in a new domain",
    theme=Theme.PREDICTING,
    source="3.4.2",
    statement="The majority tagger scores lowest, and suffers most from a change of domain.",
    criterion=(
        "Its mean accuracy is the lowest, and its standard deviation is at least 1.42 times the "
        "memory-based tagger's."
    ),
)
def majority_is_most_sensitive(tables: Evidence) -> Finding:
    sd = tables.values("table-3.5", "sd_accuracy", "tagger", ["majority", "mbt"])
    means = tables.values("table-3.5", "mean_accuracy", "tagger", tables.rows("table-3.5")["tagger"])
    holds = means["majority"] < means.drop("majority").min() and sd["majority"] >= 1.42 * sd["mbt"]
    return Finding(holds, f"mean for {listed(means, 2)}; sd for {listed(sd, 2)}")
