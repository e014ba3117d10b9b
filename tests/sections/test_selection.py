import numpy as np
import pandas as pd
import pytest

from domainsim import distance, make_tagger
from domainsim.config.measure_options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.methods.selection.sequential import select_sequentially
from domainsim.sections.selection.runs import SelectionRuns
from domainsim.sections.selection.settings import Selection
from domainsim.sections.selection.tables import selection_tables
from support.by_hand import accuracy


@pytest.fixture(scope="module")
def selection(small):
    settings = Selection(other_epsilons=[], steps=[5], random_draws=1)
    runs = SelectionRuns(small, small.domains[0], make_tagger("majority"), settings, MeasureOptions(), 1)
    return runs, runs.subsets()


def test_selected_random_and_full(small, selection):
    runs, subsets = selection
    test, pool = small.domain(small.domains[0]), runs.pool
    assert (pool.domains, pool.n_sentences) == (small.domains[1:], 180)
    chosen = select_sequentially(pool, test, parse_measure("renyi:0.99"), MeasureOptions())
    drawn = np.sort(runs.random_orders[0][: len(chosen)])
    rows = subsets.query("measure == 'renyi:0.99' and sentences_per_step == 1").set_index("subset")
    for name, train in {"full": pool, "selected": pool.take(chosen), "random": pool.take(drawn)}.items():
        assert rows.loc[name, ["sentences", "distance", "accuracy"]].tolist() == pytest.approx(
            [train.n_sentences, distance(test, train), accuracy(test, train)]
        )


def test_the_selection_tables_keep_the_subsets_apart_and_negate_only_renyi(selection):
    runs, subsets = selection
    tables = selection_tables(subsets, runs.curves(), 0, pd.Series({"js": 0.5}))
    usual = subsets.query("sentences_per_step == 1")
    scores = usual.pivot(index="measure", columns="subset", values="accuracy")
    for name, end in (("table-4.4", ""), ("table-4.5", ", cut")):
        table = tables[name].set_index("measure")
        for subset in ("selected", "random"):
            assert table[f"{subset}_accuracy"].to_dict() == scores[subset + end].to_dict()
    assert tables["table-4.4"].set_index("measure")["r2"].dropna().to_dict() == {"js": 0.5}
    for name, measure, sign in (("table-4.1", "renyi:0.99", -1), ("table-4.2", "js", 1)):
        assert tables[name]["distance"].tolist() == list(sign * usual[usual.measure == measure].distance[:3])
