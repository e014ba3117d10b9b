"""How well the commands' advice has proved: in a run of the open study, and as published."""

from typing import Any

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.files import PROJECT
from domainsim.replication.study.published_files import published_path
from domainsim.tables import read_table

#: Copies of that run's tables.
MEASURED = PROJECT / "resources" / "measured"


def advice_record(measure: str) -> list[dict[str, Any]]:
    """How often self-training gained after this measure advised it, and after it advised against."""
    records = []
    for row in read_table(MEASURED / "indicator.tsv").query("measure == @measure").itertuples():
        after_yes = _gain_pct(row.true_positives, row.false_positives)
        after_no = _gain_pct(row.false_negatives, row.true_negatives)
        records.append((f"{row.corpus.capitalize()} (our run)", after_yes, after_no))
    if measure == DEFAULT_MEASURE:
        table = read_table(published_path("table-4.14")).set_index("outcome").loc[["gain", "loss"]]
        after_yes = _gain_pct(*table["positive_indicator"])
        after_no = _gain_pct(*table["negative_indicator"])
        records.append(("the BNC (as published)", after_yes, after_no))
    return [
        {"corpus": corpus, "gain_after_yes_pct": after_yes, "gain_after_no_pct": after_no}
        for corpus, after_yes, after_no in records
    ]


def _gain_pct(gains: int, losses: int) -> float:
    return 100 * gains / (gains + losses)


def ranking_record(method: str) -> list[dict[str, Any]]:
    """On each corpus: for how many targets the first choice was the best, and the points lost otherwise."""
    return [
        {
            "corpus": row.corpus,
            "hits": round(row.top_1_pct * row.targets / 100),
            "targets": row.targets,
            "lost": row.accuracy_lost_when_wrong,
        }
        for row in read_table(MEASURED / "ranking.tsv").query("method == @method").fillna(0).itertuples()
    ]
