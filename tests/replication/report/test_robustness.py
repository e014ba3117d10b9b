import pandas as pd

from domainsim.replication.report.robustness import BASE, robustness
from domainsim.replication.report.verdicts import claim_tables, replicates_of


def test_robustness_names_what_changes_a_verdict_and_averages_the_seeds():
    def run(gain):
        gains = pd.DataFrame(
            {"train_domain": list("abcd"), "test_domain": list("bcda"), "lexical_gain": gain}
        )
        return replicates_of({"ablation-pairs": gains}, {}, {"treebanks": "toy"})

    runs = {
        BASE: run(1),
        "seed-1": run(1),
        "seed-2": run(-5),
        "four-fifths": run(9),
        "seed-3": replicates_of({}, {}, {"treebanks": "toy"}),
    }
    table = robustness({name: claim_tables(rows, {})["claims"] for name, rows in runs.items()}, runs)
    assert table.set_index("id").loc["C19", [BASE, "over_seeds", "changes_under"]].tolist() == [
        "fails",
        "holds",
        "seed-2",
    ]
