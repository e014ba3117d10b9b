import numpy as np
import pandas as pd

from domainsim.replication.sections.combined.tables import combined_tables
from domainsim.replication.sections.transfer.tables import transfer_tables
from domainsim.replication.study.pairs import Pairs


def pairs_with(weights):
    index = pd.MultiIndex.from_product([list("abcdef")] * 2, names=["train_domain", "test_domain"])
    random = np.random.default_rng(0)
    distance = pd.DataFrame(random.normal(size=(36, 4)), index, ["kl", "js", "suwr", "asl1"])
    return Pairs((distance @ weights + random.normal(0, 0.01, 36)).to_frame("mbt"), distance)


def test_models_are_fitted_on_the_main_corpus_and_stay_frozen():
    fitted = combined_tables(pairs_with([-3, 0, -2, 1]), seed=1)
    assert fitted["table-3.7"]["measures"][2] == "kl+suwr+asl1"
    same, changed = (
        transfer_tables(pairs_with(w), fitted["weights"])["table-3.8"]
        for w in ([-3, 0, -2, 1], [-3, 0, 4, 1])
    )
    assert same.query("weights == 'frozen'")["r2"].min() > 0.99
    assert (
        changed.query("weights == 'frozen'")["r2"].max()
        < 0.5
        < 0.99
        < changed.query("weights == 'refitted'")["r2"].item()
    )
