"""The claims of 3.4.3 to 3.6, and of the appendix."""

import pandas as pd

from domainsim.report.claims.cross_domain import ALPHAS_BELOW_1, r2
from domainsim.study.evidence import Evidence, Finding, listed, over_draws, spread

# The four families of 3.4.3. Any other measure is based on probabilities.
_FAMILIES = {
    "asl": "length",
    "suwr": "unknown",
    "overlap": "unknown",
    "unknown": "unknown",
    "uptr": "unknown",
}
_FAMILIES |= {"perplexity": "perplexity", "reverse": "perplexity"}


def families_combine(tables: Evidence) -> Finding:
    one, three = tables.values("table-3.7", "adj_r2", "n_parameters", [1, 3], tagger="mbt")
    measures = tables.rows("table-3.7", n_parameters=3)["measures"].iloc[0].split("+")
    families = {
        next((f for start, f in _FAMILIES.items() if name.startswith(start)), "") for name in measures
    }
    closed = (three - one) / max(1 - one, 1e-12)
    shown = f"adjusted r² {one:.3f} to {three:.3f}, {closed:.0%} of the gap; families: {len(families)}"
    return Finding(closed >= 0.17 and len(families) >= 2, shown)


def models_do_not_carry_over(tables: Evidence) -> Finding:
    single, frozen = (
        tables.rows("table-3.8", tagger="mbt", weights=kind).set_index("measure")["r2"].nlargest(1)
        for kind in ("single", "frozen")
    )
    return Finding(frozen.max() - single.max() <= 0.022, f"r² of {listed(single)}, {listed(frozen)}")


def no_line_within_a_domain(tables: Evidence) -> Finding:
    best = tables.by_draw("homogeneity", "r2", "measure", ["kl", "renyi:0.99"]).max(axis=1)
    return over_draws(best <= 0.40, f"higher r² of the two {spread(best)}")


def in_domain_distance_predicts(tables: Evidence) -> Finding:
    (kl,), renyi = (
        r2(tables, ["kl"], "table-3.9"),
        r2(tables, (f"renyi:{a}" for a in ALPHAS_BELOW_1), "table-3.9"),
    )
    return Finding(
        kl >= 0.80 and renyi.max() - renyi.min() <= 0.44, f"r² of kl = {kl:.3f}, Rényi {spread(renyi)}"
    )


def in_domain_is_better(tables: Evidence) -> Finding:
    designs = ["in-domain", "out-of-domain"]
    mean, sd = (
        tables.values("in-domain", f"{c}_accuracy", "design", designs, tagger="mbt") for c in ("mean", "sd")
    )
    shown = " against ".join(f"{mean[design]:.2f} (sd {sd[design]:.2f})" for design in designs)
    return Finding(mean.iloc[0] - mean.iloc[1] >= 1.15 and sd.iloc[0] < sd.iloc[1], shown)


def attachment_is_less_predictable(tables: Evidence) -> Finding:
    fits = tables.values(
        "attachment-fits", "r2", "task", ["tagging", "attachment"], pairs="all", measure="renyi:0.99"
    )
    return Finding(fits["tagging"] - fits["attachment"] >= 0.28, f"r² for {listed(fits)}")


def lexical_features_do_not_help(tables: Evidence) -> Finding:
    without = tables.value("table-3.10", "micro_f", omitted_lexical_features=3)
    whole = tables.value("ablation-baselines", "micro_f", system="all features")
    return Finding(without >= whole, f"micro F {without:.2f} without them, {whole:.2f} with")


def tag_order_predicts(tables: Evidence) -> Finding:
    tau, kl = fits = tables.values(
        "conditional", "r2", "predictor", ["summed tau_b", "conditional kl"], judged=1
    )
    return Finding(tau >= 0.80 and tau - kl >= 0.28, f"r² of {listed(fits)}")


def mahalanobis_is_between(tables: Evidence) -> Finding:
    table, measures = "mahalanobis-draws", ["euclidean", "mahalanobis", "kl"]
    sets = ["500_random_tokens", "500_most_frequent_tokens"]
    random, frequent = (
        tables.by_draw(table, "abs_r", "measure", measures, vocabulary=v, tagger="mbt") for v in sets
    )
    whole = tables.value(table, "abs_r", vocabulary="all_tokens", measure="kl")
    learned = (random["mahalanobis"] > random["euclidean"]) & (
        frequent["mahalanobis"] > frequent["euclidean"]
    )
    shown = [
        f"{name} words {fits['mahalanobis'].mean():.3f} against {fits['euclidean'].mean():.3f}"
        for name, fits in (("random", random), ("frequent", frequent))
    ]
    below = pd.concat([random, frequent], axis=1).max(axis=1) < whole
    return over_draws(learned & below, f"|r| on {', '.join(shown)}; kl on all = {whole:.3f}")
