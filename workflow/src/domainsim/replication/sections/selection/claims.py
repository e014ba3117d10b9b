"""The claims that this section's tables decide."""

import numpy as np
import pandas as pd

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.evidence.claims import (
    Evidence,
    Finding,
    MissingError,
    claim,
    listed,
    other_reading,
)
from domainsim.replication.sections.selection.settings import CLAIMED_STEPS
from domainsim.replication.study.themes import Theme


def _by_domain(tables: Evidence, column: str, measure: str, subset: str, step: int = 1) -> pd.Series:
    rows = tables.rows("selection", measure=measure, subset=subset, sentences_per_step=step, epsilon=0)
    return _defined(rows, column, f"the {subset} subset of {measure}")


def _defined(rows: pd.DataFrame, column: str, what: str) -> pd.Series:
    """The column by test domain, which must have no empty cell: a mean would pass over it in silence."""
    values = rows.set_index("test_domain")[column]
    if values.isna().any():
        raise MissingError(f"There is no {column} for {what} on {values.index[values.isna()][0]}.")
    return values


@claim(
    "C21",
    name="Selection drops most data at a small loss",
    theme=Theme.SELECTING,
    source="4.2.2",
    statement=(
        "Selecting by Rényi drops most of the pool, and costs a little accuracy rather than adding any."
    ),
    criterion=(
        "With renyi:0.99 and ε = 0, averaged over test domains, at most half the sentences stay "
        "and the loss is from 0 to 1.59 points."
    ),
    not_blind_on=("brown",),
)
def selection_compresses(tables: Evidence) -> Finding:
    kept = _by_domain(tables, "relative_size_pct", DEFAULT_MEASURE, "selected").mean()
    full = _by_domain(tables, "accuracy", DEFAULT_MEASURE, "full").mean()
    lost = full - _by_domain(tables, "accuracy", DEFAULT_MEASURE, "selected").mean()
    return Finding(kept <= 50 and 0 <= lost <= 1.59, f"{kept:.1f}% kept, {lost:.2f} points lost")


@other_reading(
    "C21",
    reading="footnote-3",
    name="Selection gains accuracy when the pool lacks the nearest domain",
    reason="Footnote 3 of 4.2.2 reports a gain of 0.1 points from a pool further from the test text.",
    criterion=(
        "The pool loses its domain that is nearest to the test domain by renyi:0.99. Averaged over test "
        "domains, selecting from the rest by renyi:0.99 gains at least 0.05 points, half the published gain."
    ),
)
def selection_gains_from_a_far_pool(tables: Evidence) -> Finding:
    rows = tables.rows("selection-without-nearest")
    if rows["gain"].isna().all():
        raise MissingError("It takes three domains: one to test on, one to drop and one to select from.")
    gains = _defined(rows, "gain", "the pool without its nearest domain")
    shown = f"{gains.mean():+.2f} points; a gain in {(gains > 0).sum()} of {len(gains)} test domains"
    return Finding(gains.mean() >= 0.05, shown)


@claim(
    "C22",
    name="A selection beats as many random sentences",
    theme=Theme.SELECTING,
    source="4.2.2",
    statement="A selection trains a better tagger than a random subset with as many sentences.",
    criterion=(
        "For each of renyi:0.99, js and suwr, the mean lead over the random subsets is at least 0.20 points."
    ),
)
def selection_beats_random(tables: Evidence) -> Finding:
    def lead(measure: str) -> float:
        selected, random = (
            _by_domain(tables, "accuracy", measure, subset) for subset in ("selected", "random")
        )
        return (selected - random).mean()

    leads = pd.Series({measure: lead(measure) for measure in (DEFAULT_MEASURE, "js", "suwr")})
    return Finding(leads.min() >= 0.20, f"lead for {listed(leads, 2)}")


@claim(
    "C23",
    name="Jensen-Shannon starts faster and ends lower",
    theme=Theme.SELECTING,
    source="4.2.2",
    statement="Jensen-Shannon selects less than Rényi, is ahead at that size, and is behind in the end.",
    criterion=(
        "In most test domains the js subset is the smaller, beats as many of Rényi's first "
        "sentences, and loses to Rényi's whole subset."
    ),
    published=lambda _: "all three in 3 of 3 (Tables 4.1, 4.2; Figure 4.2)",
)
def js_is_quicker_but_ends_lower(tables: Evidence) -> Finding:
    renyi = _by_domain(tables, "accuracy", DEFAULT_MEASURE, "selected, as many as js")
    return _smaller_ahead_and_lower(tables, _by_domain(tables, "accuracy", "js", "selected") > renyi)


@other_reading(
    "C23",
    reading="fairer",
    name="Jensen-Shannon's curve lies above Rényi's, and ends lower",
    reason="The dissertation compares whole curves, and the registered criterion only one point.",
    criterion=(
        "In most test domains the js subset is the smaller, beats as many of Rényi's first sentences at "
        "most of its curve's ten points, and loses to Rényi's whole subset."
    ),
    published=lambda _: "all three in 3 of 3 (Tables 4.1, 4.2; Figure 4.2)",
)
def js_curve_is_higher(tables: Evidence) -> Finding:
    return _on_the_curves(tables, "sentences")


@other_reading(
    "C23",
    reading="equal-tokens",
    name="The same, at equal tokens",
    reason="At equal sentences, as published, a measure can lead just by preferring long ones.",
    criterion=(
        "In most test domains the js subset has fewer sentences, beats Rényi's at most of ten points with "
        "equal tokens, and loses to Rényi's whole subset."
    ),
)
def js_curve_is_higher_by_tokens(tables: Evidence) -> Finding:
    return _on_the_curves(tables, "tokens")


def _on_the_curves(tables: Evidence, equal: str) -> Finding:
    points = tables.rows("selection-curves", equal=equal)
    js, renyi = (_defined(points, f"{name}_accuracy", "a point of the curve") for name in ("js", "renyi"))
    leads = js > renyi
    holds, shown = _smaller_ahead_and_lower(tables, leads.groupby("test_domain").mean() > 0.5)
    return Finding(holds, f"js leads at {leads.sum()} of {len(leads)} points; {shown}")


def _smaller_ahead_and_lower(tables: Evidence, is_ahead: pd.Series) -> Finding:
    """The three parts of C23, given the test domains in which Jensen-Shannon counts as ahead."""
    js_size = _by_domain(tables, "sentences", "js", "selected")
    js_accuracy = _by_domain(tables, "accuracy", "js", "selected")
    conditions = pd.DataFrame(
        {
            "smaller": js_size < _by_domain(tables, "sentences", DEFAULT_MEASURE, "selected"),
            "ahead": is_ahead,
            "ends lower": js_accuracy < _by_domain(tables, "accuracy", DEFAULT_MEASURE, "selected"),
        }
    )
    all_three = conditions.all(axis=1)
    shown = ", ".join(f"{name} in {count}" for name, count in conditions.sum().items())
    return Finding(all_three.mean() > 0.5, f"{shown}; all three in {all_three.sum()} of {len(all_three)}")


@claim(
    "C24",
    name="Good measures select well, and overlap like chance",
    theme=Theme.SELECTING,
    source="4.2.2",
    statement=(
        "At one size, measures that predict well also select well, while overlap selects like chance."
    ),
    criterion=(
        "Cut to the smallest subset and averaged over test domains, renyi:0.99 and js each lead "
        "overlap by at least 0.33 points, and overlap is less than 0.33 from random, on either side."
    ),
    not_blind_on=("masc",),
    corrected="As registered, it let overlap pass as like chance however far below random it fell.",
)
def good_measures_select_better(tables: Evidence) -> Finding:
    rows = {
        measure: tables.rows("table-4.5", measure=measure, epsilon=0)
        for measure in (DEFAULT_MEASURE, "js", "overlap")
    }
    means = pd.Series(
        {name: _defined(table, "selected_accuracy", name).mean() for name, table in rows.items()}
    )
    means["random"] = _defined(rows["overlap"], "random_accuracy", "overlap").mean()
    lead = means[[DEFAULT_MEASURE, "js"]].min() - means["overlap"]
    return Finding(lead >= 0.33 and abs(means["overlap"] - means["random"]) < 0.33, listed(means, 2))


@claim(
    "C25",
    name="Larger steps keep more data and accuracy",
    theme=Theme.SELECTING,
    source="4.2.2",
    statement="Selecting in larger steps keeps more sentences and more accuracy.",
    criterion=(
        "The mean share kept rises with each of the steps 1, 5, 10 and 20, and accuracy at 20 is "
        "at least that at 1."
    ),
)
def larger_steps_keep_more(tables: Evidence) -> Finding:
    def mean_by_step(column: str) -> pd.Series:
        steps = {n: _by_domain(tables, column, DEFAULT_MEASURE, "selected", n) for n in CLAIMED_STEPS}
        return pd.DataFrame(steps).dropna().mean()  # the larger steps were published for one test domain

    kept = mean_by_step("relative_size_pct")
    accuracy = mean_by_step("accuracy")
    shares = ", ".join(f"{share:.1f}" for share in kept)
    shown = f"{shares}% kept; accuracy {accuracy[1]:.2f} to {accuracy[20]:.2f}"
    return Finding((np.diff(kept) > 0).all() and accuracy[20] >= accuracy[1], shown)
