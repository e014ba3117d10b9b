"""The claims of 3.3 and 3.4.2. `resources/claims.tsv` says each criterion in words."""

from collections.abc import Iterable

import pandas as pd

from domainsim.config.measures import PUBLISHED_MEASURES
from domainsim.measures.registry import parse_measure
from domainsim.study.evidence import Evidence, Finding, listed, spearman

BEST_THREE = ("kl", "renyi:0.95", "renyi:0.99")
BEST_FOUR = (*BEST_THREE, "renyi:0.9")
ALPHAS_BELOW_1 = (0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


def r2(tables: Evidence, measures: Iterable[str], table: str = "table-3.3", tagger: str = "mbt") -> pd.Series:
    return tables.values(table, "r2", "measure", measures, tagger=tagger)


def linear_fall(tables: Evidence) -> Finding:
    fits = r2(tables, BEST_THREE)
    best = fits.idxmax()
    falls = parse_measure(best).published_sign * tables.value("table-3.3", "r", measure=best) < 0
    return Finding(
        fits[best] >= 0.80 and falls, f"r² {fits[best]:.3f} ({best}), {'falling' if falls else 'rising'}"
    )


def kl_and_renyi_are_best(tables: Evidence) -> Finding:
    tables.values("table-3.3", "tagger", "measure", PUBLISHED_MEASURES, tagger="mbt")  # all were tried
    fits = tables.rows("table-3.3").set_index("measure")["r2"][PUBLISHED_MEASURES]
    leader = r2(tables, BEST_FOUR).nlargest(1)
    rival = fits.drop(list(BEST_FOUR)).nlargest(1)
    return Finding(fits.idxmax() in BEST_FOUR, f"r² of {listed(leader)}; best other: {listed(rival)}")


def renyi_improves_towards_1(tables: Evidence) -> Finding:
    fits = r2(tables, (f"renyi:{alpha}" for alpha in ALPHAS_BELOW_1))
    rho, gain = spearman(ALPHAS_BELOW_1, fits), fits["renyi:0.95"] - fits["renyi:0.5"]
    return Finding(rho > 0 and gain >= 0.22, f"Spearman {rho:.2f}; gain {gain:.3f}")


def _lead(ahead: pd.Series, behind: pd.Series, margin: float) -> Finding:
    """The worst of one group beats the best of another by a margin."""
    gap = ahead.min() - behind.max()
    return Finding(
        gap >= margin, f"r² of {listed(ahead.nsmallest(1))}, {listed(behind.nlargest(1))}; gap {gap:.3f}"
    )


def renyi_fails_above_1(tables: Evidence) -> Finding:
    return _lead(r2(tables, ["renyi:0.95"]), r2(tables, ["renyi:1.5", "renyi:2", "renyi:3"]), 0.31)


def asymmetry_wins(tables: Evidence) -> Finding:
    symmetric = ["js", "bhattacharyya", "l1", "euclidean", *(f"cosine-top:{k}" for k in (50, 500, 5000))]
    return _lead(r2(tables, BEST_THREE), r2(tables, symmetric), 0.22)


def skew_prefers_low_alpha(tables: Evidence) -> Finding:
    return _lead(r2(tables, ["skew:0.25"]), r2(tables, ["skew:0.99"]), 0.20)


def fixed_test_domain_fits_better(tables: Evidence) -> Finding:
    measures = [measure for measure in PUBLISHED_MEASURES if measure != "asl1"]  # constant per test domain
    fixed = r2(tables, measures, "table-3.4")
    better = int((fixed > r2(tables, measures)).sum())
    return Finding(
        better >= 29 and fixed["js"] >= 0.80, f"{better} of {len(measures)}; r² of js = {fixed['js']:.3f}"
    )


def unknown_test_words_matter(tables: Evidence) -> Finding:
    overlap = r2(tables, ["overlap"])
    lead = _lead(r2(tables, ["suwr"]), overlap, 0.30)
    return Finding(lead.holds and overlap.max() <= 0.40, lead.shown)


def length_and_perplexity_are_weak(tables: Evidence) -> Finding:
    length = r2(tables, ["asl1", "asl2", "asl3", "asl4"]).nlargest(1)
    lead = _lead(r2(tables, ["kl"]), r2(tables, ["perplexity"]), 0.22)
    return Finding(lead.holds and length.max() <= 0.40, f"{lead.shown}; best length: {listed(length)}")


def linear_for_every_tagger(tables: Evidence) -> Finding:
    best = pd.Series({t: r2(tables, BEST_FOUR, "correlations", t).max() for t in ("majority", "mbt", "svm")})
    return Finding(best.min() >= 0.80, f"best r² for {listed(best)}")


def majority_is_most_sensitive(tables: Evidence) -> Finding:
    sd = tables.values("table-3.5", "sd_accuracy", "tagger", ["majority", "mbt"])
    means = tables.rows("table-3.5").set_index("tagger")["mean_accuracy"]
    holds = means["majority"] < means.drop("majority").min() and sd["majority"] >= 1.42 * sd["mbt"]
    return Finding(holds, f"mean for {listed(means, 2)}; sd for {listed(sd, 2)}")


def distances_level_off(tables: Evidence) -> Finding:
    holds, late, shown = True, {}, []
    for measure in ("renyi:0.99", "euclidean"):
        curve = tables.rows("stability", measure=measure).sort_values("tokens")
        first, last = curve["distance"].iloc[[0, -1]]
        half = len(curve) // 2
        early, late[measure] = curve["change"].iloc[:half].mean(), curve["change"].iloc[half:].mean()
        holds &= last < first and late[measure] < early
        shown.append(
            f"{measure} from {first:.3g} to {last:.3g}, its change from {early:.4f} to {late[measure]:.4f}"
        )
    return Finding(holds and late["euclidean"] < late["renyi:0.99"], "; ".join(shown))
