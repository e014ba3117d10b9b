"""The claims of 4.2."""

import pandas as pd

from domainsim.study.evidence import Evidence, Finding, listed

_RENYI = "renyi:0.99"


def _by_domain(tables: Evidence, column: str, measure: str, subset: str, step: int = 1) -> pd.Series:
    rows = tables.rows("selection", measure=measure, subset=subset, sentences_per_step=step, epsilon=0)
    return rows.set_index("test_domain")[column]


def selection_compresses(tables: Evidence) -> Finding:
    kept = _by_domain(tables, "relative_size_pct", _RENYI, "selected").mean()
    full, selected = (
        _by_domain(tables, "accuracy", _RENYI, subset).mean() for subset in ("full", "selected")
    )
    return Finding(
        kept <= 50 and 0 <= full - selected <= 1.59, f"{kept:.1f}% kept, {full - selected:.2f} points lost"
    )


def selection_beats_random(tables: Evidence) -> Finding:
    def lead(measure: str) -> float:
        selected, random = (
            _by_domain(tables, "accuracy", measure, subset) for subset in ("selected", "random")
        )
        return (selected - random).mean()

    leads = pd.Series({measure: lead(measure) for measure in (_RENYI, "js", "suwr")})
    return Finding(leads.min() >= 0.20, f"lead for {listed(leads, 2)}")


def js_is_quicker_but_ends_lower(tables: Evidence) -> Finding:
    js, renyi = (
        {c: _by_domain(tables, c, m, "selected") for c in ("sentences", "accuracy")} for m in ("js", _RENYI)
    )
    conditions = {
        "smaller": js["sentences"] < renyi["sentences"],
        "ahead": js["accuracy"] > _by_domain(tables, "accuracy", _RENYI, "selected, as many as js"),
        "ends lower": js["accuracy"] < renyi["accuracy"],
    }
    held = pd.DataFrame(conditions)
    shown = ", ".join(f"{name} in {count}" for name, count in held.sum().items())
    return Finding(
        held.all(axis=1).mean() > 0.5, f"{shown}; all three in {held.all(axis=1).sum()} of {len(held)}"
    )


def good_measures_select_better(tables: Evidence) -> Finding:
    rows = {
        measure: tables.rows("table-4.5", measure=measure, epsilon=0) for measure in (_RENYI, "js", "overlap")
    }
    means = pd.Series({measure: table["selected_accuracy"].mean() for measure, table in rows.items()})
    means["random"] = rows["overlap"]["random_accuracy"].mean()
    holds = means[[_RENYI, "js"]].min() - means["overlap"] >= 0.33 > means["overlap"] - means["random"]
    return Finding(holds, listed(means, 2))


def larger_steps_keep_more(tables: Evidence) -> Finding:
    kept, accuracy = (
        pd.DataFrame({n: _by_domain(tables, column, _RENYI, "selected", n) for n in (1, 5, 10, 20)})
        .dropna()
        .mean()
        for column in ("relative_size_pct", "accuracy")
    )
    shares = ", ".join(f"{share:.1f}" for share in kept)
    shown = f"{shares}% kept; accuracy {accuracy[1]:.2f} to {accuracy[20]:.2f}"
    return Finding((kept.diff()[1:] > 0).all() and accuracy[20] >= accuracy[1], shown)
