import pandas as pd
from domainsim.experiments.prediction import prediction_tables


def test_two_roles_from_one_corpus_keep_their_own_rows():
    errors = {"main": 1.0, "second": 2.0, "treebanks": 3.0}
    row = {"tagger": "mbt", "method": "default", "accuracy": 90.0, "low": 80.0, "high": 100.0}
    contests = {role: pd.DataFrame([row | {"predicted": 90 + error}]) for role, error in errors.items()}
    labels = {"main": "brown", "second": "brown", "selection": "gum", "treebanks": "gum"}
    tables = prediction_tables(contests, contests, labels)
    expected = {"main: brown": 1, "second: brown": 2, "gum": 3}
    assert tables["prediction"].set_index("corpus")["mae"].to_dict() == expected
    assert tables["ranking"]["corpus"].tolist() == list(expected)
