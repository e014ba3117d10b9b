"""How well the commands' advice has proved: in a run of the open study, and as published."""

from typing import Any

from domainsim.files import PROJECT
from domainsim.study.published import published_path
from domainsim.tables import read_table

#: Copies of that run's tables.
MEASURED = PROJECT / "resources" / "measured"


def advice_record(measure: str) -> list[dict[str, Any]]:
    counts = {
        f"{row.corpus.capitalize()} (our run)": (
            (row.true_positives, row.false_positives),
            (row.false_negatives, row.true_negatives),
        )
        for row in read_table(MEASURED / "indicator.tsv").query("measure == @measure").itertuples()
    }
    if measure == "renyi:0.99":
        table = read_table(published_path("table-4.14")).set_index("outcome").loc[["gain", "loss"]]
        counts["the BNC (as published)"] = (
            tuple(table["positive_indicator"]),
            tuple(table["negative_indicator"]),
        )
    return [
        {
            "corpus": name,
            "gain_after_yes_pct": 100 * yes[0] / sum(yes),
            "gain_after_no_pct": 100 * no[0] / sum(no),
        }
        for name, (yes, no) in counts.items()
    ]


def ranking_record(method: str) -> list[dict[str, Any]]:
    return [
        {
            "corpus": row.corpus,
            "hits": round(row.top_1_pct * row.targets / 100),
            "targets": row.targets,
            "lost": row.accuracy_lost_when_wrong,
        }
        for row in read_table(MEASURED / "ranking.tsv").query("method == @method").fillna(0).itertuples()
    ]
