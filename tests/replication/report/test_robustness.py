import pandas as pd

from domainsim.replication.report.robustness import BASE, robustness


def test_robustness_names_what_changes_a_verdict():
    def claims(*verdicts):
        return pd.DataFrame({"id": ["C01", "C02", "C03"], "verdict": verdicts, "corpus": "toy"})

    runs = {BASE: claims("holds", "holds", "fails"), "seed-1": claims("fails", "holds", "not-run")}
    table = robustness(runs | {"four-fifths": claims("fails", "fails", "fails")})
    assert table["over_seeds"].tolist() == ["inconclusive", "holds", "fails"]
    assert table["changes_under"].tolist() == ["seed-1, four-fifths", "four-fifths", ""]
