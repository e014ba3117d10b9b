"""The claims that this section's tables decide."""

import numpy as np
import pandas as pd

from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.study.evidence import Evidence, Finding, claim, listed


def _by_domain(tables: Evidence, column: str, measure: str, subset: str, step: int = 1) -> pd.Series:
    rows = tables.rows("selection", measure=measure, subset=subset, sentences_per_step=step, epsilon=0)
    return rows.set_index("test_domain")[column]


@claim(
    "C21",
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


@claim(
    "C22",
    source="4.2.2",
    statement="A selection trains a better tagger than a random subset with as many sentences.",
    criterion=(
        "For each of renyi:0.99, js and suwr, the mean lead over ten random subsets is at least 0.20 points."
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
    source="4.2.2",
    statement="Jensen-Shannon selects less than Rényi, is ahead at that size, and is behind in the end.",
    criterion=(
        "In most test domains the js subset is the smaller, beats as many of Rényi's first "
        "sentences, and loses to Rényi's whole subset."
    ),
    published=lambda _: "all three in 3 of 3 (Tables 4.1, 4.2; Figure 4.2)",
)
def js_is_quicker_but_ends_lower(tables: Evidence) -> Finding:
    js_size = _by_domain(tables, "sentences", "js", "selected")
    js_accuracy = _by_domain(tables, "accuracy", "js", "selected")
    conditions = pd.DataFrame(
        {
            "smaller": js_size < _by_domain(tables, "sentences", DEFAULT_MEASURE, "selected"),
            "ahead": js_accuracy > _by_domain(tables, "accuracy", DEFAULT_MEASURE, "selected, as many as js"),
            "ends lower": js_accuracy < _by_domain(tables, "accuracy", DEFAULT_MEASURE, "selected"),
        }
    )
    all_three = conditions.all(axis=1)
    shown = ", ".join(f"{name} in {count}" for name, count in conditions.sum().items())
    return Finding(all_three.mean() > 0.5, f"{shown}; all three in {all_three.sum()} of {len(all_three)}")


@claim(
    "C24",
    source="4.2.2",
    statement=(
        "At one size, measures that predict well also select well, while overlap selects like chance."
    ),
    criterion=(
        "Cut to the smallest subset and averaged over test domains, renyi:0.99 and js each lead "
        "overlap by at least 0.33 points, and overlap leads random by less than 0.33."
    ),
)
def good_measures_select_better(tables: Evidence) -> Finding:
    rows = {
        measure: tables.rows("table-4.5", measure=measure, epsilon=0)
        for measure in (DEFAULT_MEASURE, "js", "overlap")
    }
    means = pd.Series({measure: table["selected_accuracy"].mean() for measure, table in rows.items()})
    means["random"] = rows["overlap"]["random_accuracy"].mean()
    holds = (
        means[[DEFAULT_MEASURE, "js"]].min() - means["overlap"] >= 0.33 > means["overlap"] - means["random"]
    )
    return Finding(holds, listed(means, 2))


@claim(
    "C25",
    source="4.2.2",
    statement="Selecting in larger steps keeps more sentences and more accuracy.",
    criterion=(
        "The mean share kept rises with each of the steps 1, 5, 10 and 20, and accuracy at 20 is "
        "at least that at 1."
    ),
)
def larger_steps_keep_more(tables: Evidence) -> Finding:
    def mean_by_step(column: str) -> pd.Series:
        steps = {n: _by_domain(tables, column, DEFAULT_MEASURE, "selected", n) for n in (1, 5, 10, 20)}
        return pd.DataFrame(steps).dropna().mean()

    kept = mean_by_step("relative_size_pct")
    accuracy = mean_by_step("accuracy")
    shares = ", ".join(f"{share:.1f}" for share in kept)
    shown = f"{shares}% kept; accuracy {accuracy[1]:.2f} to {accuracy[20]:.2f}"
    return Finding((np.diff(kept) > 0).all() and accuracy[20] >= accuracy[1], shown)
