"""Each experiment against its method done step by step, so that swapping two sides would show."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from domainsim.experiments import homogeneity
from domainsim.experiments.attachment import attachment_runs, harmonised
from domainsim.experiments.conditional import conditional
from domainsim.experiments.lexical_robustness import lexical_robustness
from domainsim.experiments.mahalanobis import mahalanobis
from domainsim.experiments.ranking import ranking
from domainsim.experiments.selection import selection_tables
from domainsim.experiments.selection_runs import SelectionRuns

from domainsim import distance, make_tagger
from domainsim.config.folds import Folds as FoldSettings
from domainsim.config.mbt import Knn
from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.domains import keep_domains
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.learners.attachment.attacher import Attacher, attachment_f1, nearest_candidates
from domainsim.learners.attachment.instances import attachments
from domainsim.learners.knn.classifier import train_classifier
from domainsim.measures.registry import parse_measure
from domainsim.methods.selection.sequential import select_sequentially
from domainsim.sections.conditional.settings import Conditional
from domainsim.sections.mahalanobis.settings import Mahalanobis
from domainsim.sections.selection.settings import Selection
from domainsim.stats.scores import micro_f
from domainsim.study.columns import PAIR, RUN
from domainsim.study.pairs import Pairs

OPTIONS = [{}, {"lowercase": True}, {"epsilon": 1e-6, "renyi_smoothing": "all"}]


def accuracy(test, train):
    return make_tagger("majority").fit(train).score(test)


@pytest.fixture(scope="module")
def small(synthetic):
    """Domains of unequal size, in which every third token is in capitals."""
    sizes = zip(synthetic.domains, (40, 60, 50, 70), strict=True)
    corpus = synthetic.take(np.concatenate([synthetic.sentences_of(name)[:n] for name, n in sizes]))
    words = corpus.vocabulary.decode(corpus.words)
    words[::3] = [word.upper() for word in words[::3]]
    vocabulary = Vocabulary(words)
    return replace(corpus, vocabulary=vocabulary, words=vocabulary.encode(words))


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
    drawn = np.sort(runs.randoms[0][: len(chosen)])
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


def test_random_parts(small, monkeypatch):
    cuts = []
    monkeypatch.setattr(homogeneity, "cut_folds", lambda *given: cuts.append(cut_folds(*given)) or cuts[0])
    domain, tagger = small.domain(small.domains[0]), make_tagger("majority")
    pairs = homogeneity.random_parts(domain, 0, tagger, FoldSettings(count=2), MeasureOptions(), seed=1)
    (folds,) = cuts
    assert (len(pairs), set(map(len, folds.parts.values()))) == (20, {4})
    sides = [(folds.test_set(("part 2", i)), folds.test_set(("part 1", j))) for i in (0, 1) for j in (0, 1)]
    expected = np.mean([(accuracy(*side), distance(*side, "kl")) for side in sides], axis=0)
    assert pairs.set_index(PAIR).loc[("part 1", "part 2"), ["mbt", "kl"]].tolist() == pytest.approx(expected)
    fits = homogeneity.homogeneity(pairs)["homogeneity"].set_index("measure")
    assert fits["r"]["kl"] == pytest.approx(pairs["kl"].corr(pairs["mbt"]))


def between_domains(corpus, measure, options):
    index = pd.MultiIndex.from_tuples(permutations(corpus.domains, 2), names=PAIR)
    sides = [(corpus.domain(test), corpus.domain(train)) for train, test in index]
    rows = [(accuracy(*side), distance(*side, measure, **options)) for side in sides]
    return pd.DataFrame(rows, index, ["mbt", "distance"])


@pytest.mark.parametrize("options", OPTIONS)
def test_the_learned_distance_is_set_against_kl_under_the_studys_options(small, options):
    expected = between_domains(small, "kl", options)
    pairs, every_word = Pairs(expected[["mbt"]], expected[[]]), Mahalanobis(words=10_000, draws=1)
    tables = mahalanobis(small, pairs, every_word, MeasureOptions(**options), seed=1)
    points = tables["figure-A.3"].query("measure == 'kl'")
    assert points["distance"].tolist() == pytest.approx(expected["distance"].tolist())
    fits = tables["table-A.1"].set_index(["vocabulary", "measure"])["abs_r"]
    assert fits["all_tokens", "kl"] == pytest.approx(abs(expected["mbt"].corr(expected["distance"])))


@pytest.mark.parametrize("options", OPTIONS)
def test_tag_order_is_set_against_renyi_under_the_studys_options(small, options):
    named, tagger = {"imaginative": small.domains[0]}, make_tagger("majority")
    fits = conditional(small, tagger, named, Conditional(), MeasureOptions(**options))["conditional"]
    targets = between_domains(small, "renyi:0.99", options).groupby("test_domain")
    r = np.mean([rows["mbt"].corr(rows["distance"]) for _, rows in targets])
    assert fits.set_index(["text", "predictor"])["r"]["unfiltered", "renyi:0.99"] == pytest.approx(r)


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


@pytest.fixture(scope="module")
def folds(small):
    return cut_folds(keep_domains(small, small.domains[:2]), 2, "sentence", seed=1)


def test_an_attachment_run(folds):
    parts = (folds.corpus.domains[0], 0), (folds.corpus.domains[1], 1)
    row = attachment_runs(folds, 0, "one", make_tagger("majority")).set_index(RUN).loc[parts[0] + parts[1]]
    train, test = (attachments(folds.corpus).of_sentences(folds.parts[part]) for part in parts)
    assert row["attachment_f1"] == attachment_f1(test, Attacher().fit(train).predict(test))
    assert row["nearest_f1"] == attachment_f1(test, nearest_candidates(test))
    train, test = (harmonised(folds.test_set(part)) for part in parts)
    assert row["harmonised_accuracy"] == accuracy(test, train)


def test_the_attacher_without_its_lexical_features(folds):
    tables, every = lexical_robustness(folds, 1), attachments(folds.corpus)
    domains = [every.of_sentences(folds.parts[name, 0]) for name in folds.corpus.domains]

    def score(ignore):
        scores = []
        for train, test in permutations(domains):
            predicted = train_classifier(train.values, train.classes, Knn(ignore=ignore)).predict(test.values)
            scores.append(micro_f(test.classes, predicted, train.classes))
        return pytest.approx(np.mean(scores))

    assert tables["table-3.10"].set_index("omitted_lexical_features")["micro_f"][3] == score([5, 7, 10])
    assert tables["ablation-baselines"].set_index("system")["micro_f"]["all features"] == score([])
