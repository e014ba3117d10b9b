from collections import Counter

import numpy as np
import pandas as pd
import pytest

from domainsim import distance, make_tagger
from domainsim.corpus.domains import keep_domains
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.methods.selection.sequential import by_recomputing, select_sequentially
from domainsim.replication.sections.selection.runs import WITHOUT_NEAREST_COLUMNS, SelectionRuns, capped
from domainsim.replication.sections.selection.settings import Selection
from domainsim.replication.sections.selection.tables import selection_tables, without_nearest_table
from support.by_hand import accuracy
from support.claims import judged
from support.corpora import content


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


def test_the_selection_tables_keep_the_subsets_apart_and_give_each_distance_as_it_is(selection):
    runs, subsets = selection
    tables = selection_tables(subsets, runs.curves(), 0, pd.Series({"js": 0.5}))
    usual = subsets.query("sentences_per_step == 1")
    scores = usual.pivot(index="measure", columns="subset", values="accuracy")
    for name, end in (("table-4.4", ""), ("table-4.5", ", cut")):
        table = tables[name].set_index("measure")
        for subset in ("selected", "random"):
            assert table[f"{subset}_accuracy"].to_dict() == scores[subset + end].to_dict()
    assert tables["table-4.4"].set_index("measure")["r2"].dropna().to_dict() == {"js": 0.5}
    for name, measure in (("table-4.1", "renyi:0.99"), ("table-4.2", "js")):
        assert tables[name]["distance"].tolist() == list(usual[usual.measure == measure].distance[:3])


SELECTION_CLAIMS = ["C21", "C22", "C23", "C24", "C25"]


def tables_of(corpus, domains, **settings):
    settings = Selection(other_epsilons=[1], random_draws=2, **settings)
    runs = [
        SelectionRuns(corpus, domain, make_tagger("majority"), settings, MeasureOptions(), 1)
        for domain in domains
    ]
    subsets = pd.concat((run.subsets() for run in runs), ignore_index=True)
    curves = pd.concat((run.curves() for run in runs), ignore_index=True)
    far = pd.DataFrame([run.without_nearest() for run in runs], columns=WITHOUT_NEAREST_COLUMNS)
    tables = selection_tables(subsets, curves, 0, pd.Series(dtype=float))
    return tables | {
        "selection-without-nearest": without_nearest_table(far),
        "selection-uncapped": pd.DataFrame([run.compression() for run in runs]),
    }


def test_the_controls_have_the_tokens_of_the_selections_and_agree_where_there_is_no_cap(small, selection):
    runs, subsets = selection
    tokens = subsets.query("sentences_per_step == 1").pivot(
        index="measure", columns="subset", values="tokens"
    )
    longest = runs.pool.lengths.max()
    assert (tokens["selected"] - tokens["random, equal tokens"]).drop("overlap").between(0, longest).all()
    assert (tokens["selected"].min() - tokens["selected, cut by tokens"]).between(0, longest).all()
    effects = judged(tables_of(small, small.domains[:1], claims_only=True), "C21")["effect"]
    controls = effects[["C21a uncapped", "C21b uncapped"]]
    assert controls.tolist() == pytest.approx(effects[["C21a", "C21b"]].tolist())


def test_footnote_3_selects_from_the_pool_without_its_nearest_domain(small, selection):
    runs, _ = selection
    test = small.domain(small.domains[0])
    nearest = min(small.domains[1:], key=lambda name: distance(test, small.domain(name)))
    of_nearest = set(runs.pool.sentences_of(nearest))
    rest = runs.pool.take(np.array([n for n in range(runs.pool.n_sentences) if n not in of_nearest]))
    decisions = by_recomputing(rest, test, parse_measure("renyi:0.99"), MeasureOptions(), 0, 1)
    chosen = rest.take(np.flatnonzero(np.concatenate(list(decisions))))

    row = without_nearest_table(pd.DataFrame([runs.without_nearest()])).iloc[0]
    assert row["dropped_domain"] == nearest
    assert row[["relative_size_pct", "full_accuracy", "gain"]].tolist() == pytest.approx(
        [
            100 * chosen.n_sentences / rest.n_sentences,
            accuracy(test, rest),
            accuracy(test, chosen) - accuracy(test, rest),
        ]
    )


def test_two_tiny_domains_lack_only_footnote_3(small):
    pair = keep_domains(small, small.domains[:2])
    tiny = pair.take(np.concatenate([pair.sentences_of(name)[:2] for name in pair.domains]))
    tables = tables_of(tiny, tiny.domains[:1])
    assert judged(tables, *SELECTION_CLAIMS).query("verdict == 'not-run'").index.tolist() == [
        "C21 footnote-3"
    ]


def test_the_curves_set_js_beside_as_much_of_renyi(small, selection):
    runs, subsets = selection
    curves = selection_tables(subsets, runs.curves(), 0, pd.Series(dtype=float))["selection-curves"]
    js, renyi = orders = runs.chosen["js"], runs.chosen["renyi:0.99"]
    lengths = runs.pool.lengths
    tokens = round(0.5 * min(lengths[order].sum() for order in orders))
    halfway = {
        "sentences": [js[: round(len(js) / 2)], renyi[: round(len(js) / 2)]],
        "tokens": [order[np.cumsum(lengths[order]) <= tokens] for order in orders],
    }
    assert curves["equal"].value_counts().to_dict() == {"sentences": 10, "tokens": 10}
    for equal, starts in halfway.items():
        point = curves.set_index(["equal", "share"]).loc[equal, 0.5]
        assert point[["js_accuracy", "renyi_accuracy"]].tolist() == pytest.approx(
            [accuracy(small.domain(small.domains[0]), runs.pool.take(start)) for start in starts]
        )


def test_running_only_what_the_claims_need_changes_no_verdict_and_no_figure(small):
    whole, lean = (tables_of(small, small.domains[:2], claims_only=only) for only in (False, True))
    evidence = judged(whole, *SELECTION_CLAIMS)
    assert evidence["effect"].notna().all()
    pd.testing.assert_frame_equal(judged(lean, *SELECTION_CLAIMS), evidence)
    assert len(lean["selection"]) < len(whole["selection"])
    assert lean["selection"][["p_full", "p_random"]].isna().all(axis=None)


def test_a_cap_samples_whole_sentences_of_the_larger_domains_only(small):
    sizes = {name: small.domain(name).n_tokens for name in small.domains}
    cap = sorted(sizes.values())[1]
    sample = capped(small, cap, seed=1)
    for name, size in sizes.items():
        kept, whole = sample.domain(name), small.domain(name)
        assert Counter(map(str, content(kept))) <= Counter(map(str, content(whole)))
        assert min(size, cap) <= kept.n_tokens <= min(size, cap + kept.lengths.max() - 1)
    assert sample.n_tokens < small.n_tokens
    assert content(sample) == content(capped(small, cap, seed=1)) != content(capped(small, cap, seed=2))
    assert content(capped(small, None, seed=1)) == content(small)
