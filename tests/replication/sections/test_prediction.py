import numpy as np
import pandas as pd
import pytest

from domainsim import make_tagger
from domainsim.replication.sections.prediction.ranking import ranking
from domainsim.replication.sections.prediction.tables import prediction_tables
from support.by_hand import between_domains


def test_ranking(small):
    table = ranking(small, make_tagger("majority"), seed=1).set_index("method").fillna(0)
    pairs = between_domains(small, "kl", {}).reset_index()
    pairs["size"] = [-small.domain(name).n_tokens for name in pairs["train_domain"]]
    for method, order in (("kl", "distance"), ("largest", "size")):
        targets = pairs.sort_values(order).groupby("test_domain")["mbt"]
        lost = targets.max() - targets.first()
        in_order = np.mean(
            [np.triu(np.subtract.outer(*[s.to_numpy()] * 2) > 0).sum() / 3 for _, s in targets]
        )
        assert table.loc[method].tolist() == pytest.approx(
            [100 * (lost == 0).mean(), lost.sum() / max(1, (lost > 0).sum()), 100 * in_order, 4]
        )


def test_two_roles_from_one_corpus_keep_their_own_rows():
    errors = {"main": 1.0, "second": 2.0, "treebanks": 3.0}
    row = {"tagger": "mbt", "method": "default", "accuracy": 90.0, "low": 80.0, "high": 100.0}
    contests = {role: pd.DataFrame([row | {"predicted": 90 + error}]) for role, error in errors.items()}
    labels = {"main": "brown", "second": "brown", "selection": "gum", "treebanks": "gum"}
    tables = prediction_tables(contests, contests, labels)
    expected = {"main: brown": 1, "second: brown": 2, "gum": 3}
    assert tables["prediction"].set_index("corpus")["mae"].to_dict() == expected
    assert tables["ranking"]["corpus"].tolist() == list(expected)
