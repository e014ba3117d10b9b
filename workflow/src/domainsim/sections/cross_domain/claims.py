"""The claims that this section's tables decide."""

import pandas as pd

from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.config.measures import PUBLISHED_MEASURES, RENYI_ALPHAS_BELOW_1
from domainsim.measures.registry import parse_measure
from domainsim.study.evidence import Evidence, Finding, claim, listed, spearman

#: The measures at the top of the published Table 3.3.
BEST_THREE = ("kl", "renyi:0.95", DEFAULT_MEASURE)
BEST_FOUR = (*BEST_THREE, "renyi:0.9")


def _lead(ahead: pd.Series, behind: pd.Series, margin: float) -> Finding:
    """The worst of one group beats the best of another by a margin."""
    gap = ahead.min() - behind.max()
    return Finding(
        gap >= margin, f"r² of {listed(ahead.nsmallest(1))}, {listed(behind.nlargest(1))}; gap {gap:.3f}"
    )


@claim(
    "C01",
    source="3.4.2",
    statement=(
        "The further the test corpus lies from the training corpus, the lower the accuracy, along "
        "a straight line."
    ),
    criterion=(
        "With the memory-based tagger over all pairs, the best of kl, renyi:0.95 and renyi:0.99 "
        "has r² ≥ 0.80, and its line falls."
    ),
    not_blind_on=("brown",),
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


@claim(
    "C03",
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
    return Finding(rho > 0 and gain >= 0.22, f"Spearman {rho:.2f}; gain {gain:.3f}")


@claim(
    "C04",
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
    source="3.4.2, poster",
    statement="Skew fits better when the test corpus weighs less in it.",
    criterion="Pooled r² at α = 0.25 is at least 0.20 above that at α = 0.99.",
    not_blind_on=("brown",),
)
def skew_prefers_low_alpha(tables: Evidence) -> Finding:
    return _lead(tables.r2(["skew:0.25"]), tables.r2(["skew:0.99"]), 0.20)


@claim(
    "C07",
    source="3.4.2",
    statement="Almost every measure fits better when the test domain is held fixed.",
    criterion=(
        "The mean r² per test domain is above the pooled r² for at least 29 of 38 measures, and "
        "is at least 0.80 for js."
    ),
)
def fixed_test_domain_fits_better(tables: Evidence) -> Finding:
    measures = [measure for measure in PUBLISHED_MEASURES if measure != "asl1"]  # constant per test domain
    fixed = tables.r2(measures, "table-3.4")
    better = int((fixed > tables.r2(measures)).sum())
    return Finding(
        better >= 29 and fixed["js"] >= 0.80, f"{better} of {len(measures)}; r² of js = {fixed['js']:.3f}"
    )


@claim(
    "C08",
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
    source="3.4.2, 3.4.3",
    statement="On their own, sentence length and perplexity predict little.",
    criterion="No asl has a pooled r² over 0.40, and perplexity is at least 0.22 below kl.",
)
def length_and_perplexity_are_weak(tables: Evidence) -> Finding:
    length = tables.r2(["asl1", "asl2", "asl3", "asl4"]).nlargest(1)
    lead = _lead(tables.r2(["kl"]), tables.r2(["perplexity"]), 0.22)
    return Finding(lead.holds and length.max() <= 0.40, f"{lead.shown}; best length: {listed(length)}")


@claim(
    "C10",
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
    source="3.4.2",
    statement="The majority tagger scores lowest, and suffers most from a change of domain.",
    criterion=(
        "Its mean accuracy is the lowest, and its standard deviation is at least 1.42 times the "
        "memory-based tagger's."
    ),
)
def majority_is_most_sensitive(tables: Evidence) -> Finding:
    sd = tables.values("table-3.5", "sd_accuracy", "tagger", ["majority", "mbt"])
    means = tables.rows("table-3.5").set_index("tagger")["mean_accuracy"]
    holds = means["majority"] < means.drop("majority").min() and sd["majority"] >= 1.42 * sd["mbt"]
    return Finding(holds, f"mean for {listed(means, 2)}; sd for {listed(sd, 2)}")
