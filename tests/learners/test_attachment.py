from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domainsim import read_corpus
from domainsim.errors import DomainsimError
from domainsim.learners.attachment.attacher import (
    LEARNER,
    Attacher,
    attachment_f1,
    coverage,
    nearest_candidates,
)
from domainsim.learners.attachment.instances import CLASSES, FEATURES, Attachments, _describe, attachments
from domainsim.learners.attachment.syntax import analyse
from domainsim.learners.knn.ablation import MAX_VALUE, ablate, separate_searches, shared_search
from domainsim.learners.knn.classifier import train_classifier
from domainsim.learners.knn.settings import Knn
from support.licensed import put
from support.oracles import run_timbl

OLIVES = "(S (NP (PRP I)) (VP (VBP eat) (NP (NP (DT a) (NN pizza)) (PP (IN with) (NP (NNS olives))))))"
FORK = "(S (NP (PRP I)) (VP (VBP eat) (NP (DT a) (NN pizza)) (PP (IN with) (NP (DT a) (NN fork)))))"
FRONTED = "(S (PP (IN In) (NP (NNP May))) (, ,) (NP (PRP we)) "
FRONTED += "(VP (MD will) (VP (VB go) (PP (TO to) (NP (NNP Rome))))))"
BOTH = "(S (NP (PRP I)) (VP (VBD ran) (PP (PP (IN in) (NP (NN sun))) (CC and) (PP (IN in) (NP (NN rain))))))"
FOND = "(S (NP (NP (NNP Al) (POS 's)) (NN cat)) (VP (VBZ is) (ADJP (JJ fond) (PP (IN of) (NP (NN fish))))))"


@pytest.fixture
def parse(tmp_path):
    return lambda text: read_corpus(put(tmp_path / "trees", text))


def analysed(corpus):
    return analyse(corpus.trees.of(0), next(corpus.sentences()).tags)


@pytest.mark.parametrize(
    ("tree", "pairs"),
    [
        (OLIVES, [(3, 4)]),
        (FORK, [(1, 4)]),
        (FRONTED, [(5, 0), (5, 6)]),
        (BOTH, [(1, 2), (1, 5)]),
        (FOND, [(4, 5)]),
    ],
)
def test_anchor_preposition_pairs(parse, tree, pairs):
    assert [(unit.anchor, unit.preposition) for unit in analysed(parse(tree))[1]] == pairs


def test_an_adjective_is_an_anchor_but_no_candidate(parse):
    assert analysed(parse(FOND))[0] == [("NP", 0, 2), ("VP", 3, 3), ("NP", 6, 6)]
    both = attachments(parse(FOND + OLIVES))
    assert [CLASSES[c] for c in both.classes] == ["n-NP", "n-VP", "n-NP", "n-VP", "NP"]
    assert coverage(both) == attachment_f1(both, nearest_candidates(both)) == 50


def test_features_by_hand(parse):
    corpus = parse(FRONTED)
    (chunks, units), (words, tags) = analysed(corpus), next(corpus.sentences())
    first, second = ({words[c.head]: f for c, f in rows} for _, rows in _describe(chunks, units, words, tags))
    assert list(first) == ["we", "go"]  # Rome is in a later PP
    assert first["go"] == (1, 0, 5, "", "go", "VB", "", "", "In", "May", "NNP", 1, 0, 0, False)
    assert second["May"] == (1, 0, -5, "In", "May", "NNP", "go", "VB", "to", "Rome", "NNP", 1, 0, 1, False)


@pytest.fixture(scope="module", params=["synthetic", "gum"])
def split(request):
    real = request.param == "gum"
    corpus = (
        read_corpus(request.getfixturevalue("mirror") / "gum")
        if real
        else request.getfixturevalue("synthetic")
    )
    every = attachments(corpus.take(np.arange(1200)))
    return every.of_sentences(np.arange(900)), every.of_sentences(np.arange(900, 1000 if real else 1200))


@pytest.mark.slow
def test_the_classifier_agrees_with_timbl_on_its_own_instances(tmp_path, split):
    train, test = split
    ours = train_classifier(train.values, train.classes, LEARNER).predict(test.values)
    assert ours.tolist() == run_timbl(tmp_path, train.values, train.classes, test.values, LEARNER)


def test_saved_instances_load_whole_or_not_at_all(tmp_path, parse):
    instances, path = attachments(parse(FOND + OLIVES)), tmp_path / "instances.npz"
    instances.save(path)
    np.testing.assert_equal(vars(Attachments.load(path)), vars(instances))
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(DomainsimError, match="damaged"):
        Attachments.load(path)


def test_beats_the_nearest_candidate(split):
    train, test = split
    assert (
        attachment_f1(test, Attacher().fit(train).predict(test))
        > attachment_f1(test, nearest_candidates(test)) + 5
    )


@pytest.mark.parametrize("every", [7, 13], ids=["65 sets", "35 sets"])
def test_the_shared_search_equals_separate_ones_and_timbl(tmp_path, split, every):
    train, test = split
    triples = list(combinations(range(len(FEATURES)), 3))[::every]
    shared = shared_search(train.values, train.classes, test.values, triples)
    assert (shared == separate_searches(train.values, train.classes, test.values, triples)).all()
    ignoring = Knn(ignore=[feature + 1 for feature in triples[20]])
    assert shared[20].tolist() == run_timbl(tmp_path, train.values, train.classes, test.values, ignoring)


@given(st.integers(0, 10**6), st.sampled_from([1, 5, 64, 80, 300, 4200]), st.sampled_from([1, 8, 64, 65]))
def test_the_shared_search_equals_separate_ones_where_ties_abound(seed, n, n_sets):
    random = np.random.default_rng(seed)
    values, labels = random.integers(3, size=(7, n + 20)), random.integers(3, size=n)
    values[0] *= seed % 2
    values[:, n:] += random.random((7, 20)) < 0.1  # some values that training lacks
    sets = [c for k in range(5) for c in combinations(range(7), k)][:n_sets]
    arguments = values[:, :n], labels, values[:, n - 1 :], sets
    assert (shared_search(*arguments) == separate_searches(*arguments)).all()


@pytest.mark.parametrize(
    ("n", "n_features", "highest"), [(270_000, 5, 30), (200, 16, MAX_VALUE), (200, 4, MAX_VALUE + 2)]
)
def test_ablating_at_the_limits_of_the_shared_search(n, n_features, highest):
    random = np.random.default_rng(n_features)
    values = random.choice([*range(12), highest], (n_features, n + 50))
    labels = (values[0, :n] + random.integers(300, size=n) * (values[1, :n] > 5)) % 300
    values[1, -10:] = -1
    arguments = values[:, :n], labels, values[:, n:], [(), (0,), (1, 3)]
    assert (ablate(*arguments) == separate_searches(*arguments)).all()
