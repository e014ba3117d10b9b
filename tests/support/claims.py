"""Tables on which every claim holds, and changes to them that each break one condition."""

import numpy as np
import pandas as pd

from domainsim.report.published import published_tables


def evidence_that_holds():
    """The published tables, and made-up ones in place of what was published as a figure alone."""
    tokens = np.arange(1, 101)
    curves = [
        pd.DataFrame(
            {"measure": measure, "tokens": tokens, "distance": 1 + 1 / tokens, "change": size / tokens}
        )
        for measure, size in (("renyi:0.99", 2), ("euclidean", 1))
    ]
    shuffles = pd.DataFrame({"measure": ["kl", "renyi:0.99"], "draw": 0, "r2": 0.384})
    return {**published_tables(), "stability": pd.concat(curves), "homogeneity": shuffles}


def measures(*names):
    return f"measure in {list(names)}"


#: The claim, the table, its rows as a query, the column, and the new value.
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
    ("C37", "mahalanobis-draws", "abs_r == 0.296", "abs_r", 0.49),
    ("C37", "mahalanobis-draws", "abs_r == 0.475", "abs_r", 0.52),
    ("C37", "mahalanobis-draws", "abs_r == 0.097", "abs_r", 0.81),
]
