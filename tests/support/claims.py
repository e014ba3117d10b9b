"""Tables on which every claim holds, and changes to them that each break one condition."""

from functools import cache

import numpy as np
import pandas as pd

from domainsim.replication.evidence.claims import Evidence, MissingError
from domainsim.replication.report.published import published_tables
from domainsim.replication.report.verdicts import all_claims, other_readings

#: By the claim's id, followed by the reading if it is not the registered one.
JUDGES = {claim.id: claim.judge for _, claim in all_claims()}
JUDGES |= {f"{test.id} {test.reading}": test.judge for _, test in other_readings()}


def verdict(judge, tables):
    try:
        holds = JUDGES[judge](Evidence(tables)).holds
    except MissingError:
        return "not-run"
    return "inconclusive" if holds is None else "holds" if holds else "fails"


def altered(table, rows, column, value):
    """The evidence that holds, with a new value in the rows that a query finds."""
    tables = evidence_that_holds()
    kind = object if isinstance(value, str) else float
    changed = tables[table].reset_index(drop=True).astype({column: kind})
    chosen = changed.query(rows).index
    assert len(chosen), f"{table} has no row with {rows}"
    changed.loc[chosen, column] = value
    return tables | {table: changed}


def evidence_that_holds():
    """The published tables, and made-up ones in place of what was not published in numbers."""
    return {name: table.copy() for name, table in _evidence_that_holds().items()}


@cache
def _evidence_that_holds():
    tokens = np.arange(1, 101)
    curves = [
        pd.DataFrame(
            {"measure": measure, "tokens": tokens, "distance": 1 + 1 / tokens, "change": size / tokens}
        )
        for measure, size in (("renyi:0.99", 2), ("euclidean", 1))
    ]
    shuffles = pd.DataFrame({"measure": ["kl", "renyi:0.99", "perplexity"], "draw": 0, "r2": 0.384})
    skews = pd.DataFrame({"measure": [f"skew:{alpha}" for alpha in (0.25, 0.5, 0.75, 0.8, 0.9, 0.95, 0.99)]})
    tables = published_tables()
    starts = tables["selection"].query("measure == 'js' and subset == 'random'")
    starts = starts.assign(measure="renyi:0.99", subset="selected, as many as js")
    points = starts[["test_domain"]].assign(js_accuracy=86.82, renyi_accuracy=85.75)
    points = pd.concat(points.assign(share=tenths / 10) for tenths in range(1, 11))
    conditional = pd.concat([tables["conditional"], pd.DataFrame([{"predictor": "shared words", "r2": 0.6}])])
    return tables | {
        "best-measure": pd.DataFrame([{"tagger": "mbt", "lead": 0.195, "lead_low": -0.1, "lead_high": 0.3}]),
        "attachment-fits": tables["attachment-fits"].assign(slope=[-0.06, -0.24] * 2),
        "conditional": conditional.assign(
            judged=1, r_one_tag_is_one=0.9, r2_one_tag_is_one=conditional["r2"]
        ),
        "selftraining-fits": tables["selftraining-fits"].assign(control_r2=0.45),
        "stability": pd.concat(curves),
        "homogeneity": shuffles,
        "selection": pd.concat([tables["selection"], starts]),
        "selection-curves": pd.concat(points.assign(equal=unit) for unit in ("sentences", "tokens")),
        "indicator": skews.assign(f1=np.linspace(42.94, 33.13, len(skews))),
    }


def measures(*names):
    return f"measure in {list(names)}"


def selected(measure, step=1):
    return f"measure == '{measure}' and subset == 'selected' and sentences_per_step == {step}"


def feature(table, number):
    return f"design == 'table-{table}' and excluded_feature == '{number}'"


#: The judge, the table, its rows as a query, the column, and the new value.
ALTERATIONS = [
    ("C01", "table-3.3", measures("kl", "renyi:0.95", "renyi:0.99"), "r2", 0.79),
    ("C01", "table-3.3", measures("renyi:0.95"), "r", -0.934),
    ("C02", "table-3.3", measures("js"), "r2", 0.873),
    ("C03", "table-3.3", measures("renyi:0.5"), "r2", 0.66),
    ("C03", "table-3.3", measures("renyi:0.01", "renyi:0.1", "renyi:0.2", "renyi:0.3"), "r2", 0.99),
    ("C04", "table-3.3", measures("renyi:2"), "r2", 0.57),
    ("C05", "table-3.3", measures("cosine-top:50"), "r2", 0.65),
    ("C05", "table-3.3", measures("kl"), "r2", 0.65),
    ("C06", "table-3.3", measures("skew:0.99"), "r2", 0.45),
    ("C07", "table-3.4", measures("js"), "r2", 0.79),
    ("C07", "table-3.4", "r2 > 0.895", "r2", 0.1),
    ("C08", "table-3.3", measures("overlap"), "r2", 0.38),
    ("C08", "table-3.3", measures("suwr", "overlap"), "r2", [0.9, 0.41]),
    ("C09", "table-3.3", measures("asl4"), "r2", 0.41),
    ("C09", "table-3.3", measures("perplexity"), "r2", 0.66),
    ("C09", "table-3.3", measures("kl"), "r", 0.932),
    ("C10", "correlations", "tagger == 'svm'", "r2", 0.79),
    ("C11", "table-3.5", "tagger == 'svm'", "mean_accuracy", 80),
    ("C11", "table-3.5", "tagger == 'majority'", "sd_accuracy", 1.88),
    ("C14", "stability", "measure == 'euclidean' and tokens == 100", "distance", 3),
    ("C14", "stability", "measure == 'renyi:0.99' and tokens > 50", "change", 1),
    ("C14", "stability", "measure == 'euclidean' and tokens > 50", "change", 0.05),
    ("C12", "table-3.7", "n_parameters == 3", "adj_r2", 0.89),
    ("C12", "table-3.7", "n_parameters == 3", "measures", "kl+js+renyi:0.5"),
    ("C13", "table-3.8", measures("cv-model"), "r2", 0.823),
    ("C15", "homogeneity", measures("kl"), "r2", 0.41),
    ("C16", "table-3.9", measures("kl"), "r2", 0.79),
    ("C16", "table-3.9", measures("renyi:0.5"), "r2", 0.43),
    ("C17", "in-domain", "design == 'in-domain'", "mean_accuracy", 92.5),
    ("C17", "in-domain", "design == 'in-domain'", "sd_accuracy", 1.34),
    ("C18", "attachment-fits", "task == 'attachment'", "r2", 0.69),
    ("C19", "table-3.10", "omitted_lexical_features == 3", "micro_f", 93.3),
    ("C20", "conditional", "r2 > 0.97", "r2", 0.79),
    ("C20", "conditional", "r2 < 0.5", "r2", 0.7),
    ("C21", "selection", selected("renyi:0.99"), "relative_size_pct", 51),
    ("C21", "selection", selected("renyi:0.99"), "accuracy", 90.5),
    ("C21", "selection", selected("renyi:0.99"), "accuracy", 92.3),
    ("C22", "selection", selected("suwr"), "accuracy", 85.5),
    ("C23", "selection", selected("js"), "sentences", 15_000),
    ("C23", "selection", selected("js"), "accuracy", 93),
    ("C23", "selection", "subset == 'selected, as many as js'", "accuracy", 92),
    ("C24", "table-4.5", measures("js"), "selected_accuracy", 84.5),
    ("C24", "table-4.5", measures("overlap"), "random_accuracy", 83.8),
    ("C24", "table-4.5", measures("overlap"), "random_accuracy", 84.6),
    ("C25", "selection", selected("renyi:0.99", 10), "relative_size_pct", 63.8),
    ("C25", "selection", selected("renyi:0.99", 20), "accuracy", 95),
    ("C26", "deviation-draws", feature(4.7, 5), "distance_deviation_pct", 39),
    ("C26", "deviation-draws", feature(4.7, 1), "distance_deviation_pct", 6),
    ("C26", "deviation-draws", feature(4.8, 12), "distance_deviation_pct", 5.8),
    ("C26", "deviation-draws", feature(4.8, 8), "distance_deviation_pct", 6),
    ("C27", "deviation-draws", feature(4.9, 5), "distance_deviation_pct", 18),
    ("C27", "deviation-draws", feature(4.9, 2), "gain_ratio", 0.22),
    ("C27", "deviation-draws", feature(4.9, 1), "gain_ratio", 0.405),
    ("C28", "instance-fits", "classifier == 'known'", "r2", 0.79),
    ("C28", "instance-fits", "classifier == 'unknown'", "r2", 0.4),
    ("C29", "table-4.11", "n_feature_values == 2", "distance_deviation_pct", 20),
    ("C29", "table-4.12", "n_feature_values > 0", "performance_difference", list(range(14))),
    ("C29", "table-4.13", "excluded_feature == 16", "distance_deviation_with_bad_pct", 0.03),
    ("C30", "selftraining-fits", "fit == 'gold labels against d3'", "r2", 0.79),
    ("C30", "selftraining-fits", "fit == 'own labels against d4'", "r2", 0.81),
    ("C31", "table-4.14", "outcome == 'gain'", "total", 252),
    ("C31", "table-4.14", "outcome == 'gain'", "total", 0),
    ("C32", "table-4.15", measures("renyi:0.99"), "precision", 34.5),
    ("C32", "table-4.15", measures("renyi:0.99"), "f1", 40),
    ("C32", "table-4.14", "outcome == 'gain'", "negative_indicator", 170),
    ("C33", "table-4.16", measures("renyi:0.1"), "f1", 60),
    ("C33", "table-4.15", measures("overlap"), "f1", 41),
    ("C34", "table-4.16", "k_optimized == 1", "k", 1),
    ("C34", "table-4.16", "k_optimized == 1", "f1", 60.4),
    ("C35", "selftraining-fits", "fit == 'negative indicator'", "r2", 0.4),
    ("C35", "selftraining-fits", "fit == 'negative indicator'", "r2", 0.7),
    ("C35", "selftraining-fits", "fit == 'negative indicator'", "r", -0.7),
    ("C36", "indicator", "f1 > 0", "f1", list(range(1, 8))),
    ("C37", "mahalanobis-draws", "abs_r == 0.296", "abs_r", 0.49),
    ("C37", "mahalanobis-draws", "abs_r == 0.475", "abs_r", 0.52),
    ("C37", "mahalanobis-draws", "abs_r == 0.097", "abs_r", 0.81),
    ("C02 fairer", "best-measure", "tagger == 'mbt'", "lead_high", -0.001),
    ("C15 all-measures", "homogeneity", measures("perplexity"), "r2", 0.41),
    ("C18 fairer", "attachment-fits", "task == 'attachment'", "slope", -0.121),
    ("C18 fairer", "attachment-fits", "task == 'attachment'", "slope", 0.121),
    ("C18 fairer", "attachment-fits", "task == 'tagging'", "slope", 0.24),
    ("C18 fairer", "attachment-fits", "task == 'tagging'", "r2", 0.4),
    ("C20 fairer", "conditional", "predictor == 'summed tau_b'", "r2_one_tag_is_one", 0.79),
    ("C20 fairer", "conditional", "predictor == 'summed tau_b'", "r_one_tag_is_one", -0.9),
    ("C20 fairer", "conditional", "predictor == 'conditional kl'", "r2_one_tag_is_one", 0.7),
    ("C21 footnote-3", "selection-without-nearest", "gain > 0", "gain", 0.04),
    ("C21 footnote-3", "selection-without-nearest", "gain > 0", "gain", [0.1, -0.1]),
    ("C23 fairer", "selection-curves", "equal == 'sentences' and share > 0.5", "js_accuracy", 85),
    ("C23 fairer", "selection", selected("js"), "sentences", 15_000),
    ("C23 fairer", "selection", selected("js"), "accuracy", 93),
    ("C23 equal-tokens", "selection-curves", "equal == 'tokens' and share > 0.5", "js_accuracy", 85),
    ("C23 equal-tokens", "selection", selected("js"), "sentences", 15_000),
    ("C23 equal-tokens", "selection", selected("js"), "accuracy", 93),
    ("C30 figure-4.7", "fixed-training", "r2 > 0", "r2", 0.79),
    ("C30 figure-4.7", "fixed-training", "r2 > 0", "r", 0.943),
    ("C33 fairer", "table-4.16", measures("renyi:0.1"), "f1", 60),
    ("C35 fairer", "selftraining-fits", "fit == 'negative indicator'", "control_r2", 0.5),
    ("C35 fairer", "selftraining-fits", "fit == 'positive indicator'", "control_r2", 0.69),
    ("C35 fairer", "selftraining-fits", "fit == 'negative indicator'", "r", -0.7),
]
