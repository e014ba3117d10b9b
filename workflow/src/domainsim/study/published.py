"""The dissertation's own tables, from `resources/published/`."""

from pathlib import Path

import pandas as pd

from domainsim.files import PROJECT
from domainsim.tables import read_table

FOLDER = PROJECT / "resources" / "published"


def published_path(name: str) -> Path:
    return FOLDER / f"{name}.tsv"


def published_text(name: str) -> pd.DataFrame:
    """A table with every cell as it was printed, but the SVM tagger under our name for it."""
    if not published_path(name).exists():
        return published_tables()[name].map(lambda value: value if isinstance(value, str) else f"{value:g}")
    return pd.read_csv(published_path(name), sep="\t", dtype=str, na_filter=False).replace("svmtool", "svm")


def in_text() -> pd.Series:
    """The figures that the dissertation gives in its running text, by name."""
    return read_table(published_path("in-text")).set_index("id")["value"]


def published_tables() -> dict[str, pd.DataFrame]:
    """The published values under the names and columns of our tables, so that one judge reads both."""
    tables = {path.stem: read_table(path).replace("svmtool", "svm") for path in FOLDER.glob("*.tsv")}
    for number in ("3.3", "3.4", "3.7", "3.8", "3.9", "A.1"):
        tables[f"table-{number}"]["tagger"] = "mbt"
    is_model = tables["table-3.8"]["measure"].str.contains(r"\+|-model")
    tables["table-3.8"]["weights"] = is_model.map({True: "frozen", False: "single"})
    tables["correlations"] = pd.concat([tables["table-3.3"], tables["table-3.6"]])
    tables["mahalanobis-draws"] = tables["table-A.1"].assign(draw=0)
    text = in_text()
    tables["selection"] = pd.concat(tables[f"table-4.{number}"] for number in (1, 2, 3, 6)).assign(epsilon=0)
    tables["table-4.5"]["epsilon"] = 0
    tables["table-4.16"]["k"] = [
        text[f"best_k_{measure.replace(':', '_')}"] if tuned else 1
        for measure, tuned in tables["table-4.16"][["measure", "k_optimized"]].to_numpy()
    ]
    tables["table-4.9"]["gain_ratio"] = tables["table-4.10"]["gain_ratio"]
    designs = ("table-4.7", "table-4.8", "table-4.9")
    tables["deviation-draws"] = pd.concat(tables[name].assign(design=name, draw=0) for name in designs)
    return tables | _from_text(text, tables)


def _from_text(text: pd.Series, tables: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    def table(columns: str, *rows: tuple[object, ...], **constant: object) -> pd.DataFrame:
        return pd.DataFrame(rows, columns=columns.split()).assign(**constant)

    across = tables["table-3.5"].set_index("tagger").loc["mbt"]
    return {
        "combined-models": table(
            "model regressors adj_r2",
            ("average-model", text.average_model_regressors, text.average_model_adj_r2),
            ("cv-model", text.cv_model_regressors, text.cv_model_adj_r2),
        ),
        "in-domain": table(
            "design mean_accuracy sd_accuracy",
            ("in-domain", text.indomain_mean_accuracy, text.indomain_sd_accuracy),
            ("out-of-domain", across.mean_accuracy, across.sd_accuracy),
            tagger="mbt",
        ),
        "attachment-fits": table(
            "task pairs r2",
            ("attachment", "all", text.pp_r2),
            ("tagging", "all", text.pp_pos_r2),
            ("attachment", "without genia", text.pp_r2_ontonotes),
            ("tagging", "without genia", text.pp_pos_r2_ontonotes),
            measure="renyi:0.99",
        ),
        "ablation-baselines": table(
            "system micro_f sd_micro_f", ("all features", text.pp_mean_micro_f, text.pp_sd_micro_f)
        ),
        "conditional": table(
            "predictor r2",
            ("summed tau_b", text.conditional_sum_tau_r2),
            ("conditional kl", text.conditional_kl_correlation),
            ("renyi:0.99", text.conditional_distance_r2),
            text="filtered",
            judged=1,
        ),
        "instance-fits": table(
            "classifier micro_f sd_micro_f r2",
            ("known", text.known_mean_micro_f, text.known_sd_micro_f, text.instance_r2_known),
            ("unknown", text.unknown_mean_micro_f, text.unknown_sd_micro_f, text.instance_r2_unknown),
        ),
        "injected-features": table(
            "injected performance_difference distance_deviation_pct",
            ("bad, many values", text.injected_large_bad_difference, text.injected_large_bad_deviation),
            ("good, many values", -text.injected_large_good_loss, text.injected_large_good_deviation),
        ),
        "selftraining-fits": table(
            "fit r r2",  # only r² is printed; the sign of r is the figures'
            ("gold labels against d3", -(text.d3_r2**0.5), text.d3_r2),
            ("gold labels against d4", -(text.gold_added_r2**0.5), text.gold_added_r2),
            ("own labels against d4", -(text.self_labelled_added_r2**0.5), text.self_labelled_added_r2),
            ("positive indicator", text.indicator_r2_positive**0.5, text.indicator_r2_positive),
            ("negative indicator", text.indicator_r2_negative**0.5, text.indicator_r2_negative),
        ),
        "tau-examples": table(
            "first second tau_a tau_b",
            ("p", "q", text.tau_p_q, text.tau_p_q),
            ("p", "r", text.tau_p_r, text.tau_p_r),
            ("r", "s", text.tau_r_s, text.tau_r_s),
            ("r", "r without token 2", text.tau_r_without_token2, text.tau_r_without_token2),
            ("r", "r without token 3", text.tau_r_without_token3, text.tau_r_without_token3),
            ("r", "t", text.tau_a_r_t, text.tau_b_r_t),
        ),
    }
