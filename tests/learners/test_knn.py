import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score

from domainsim.errors import DomainsimError
from domainsim.learners.knn.casebase import case_base
from domainsim.learners.knn.classifier import train_classifier
from domainsim.learners.knn.settings import Knn, Mbt
from domainsim.learners.mbt import Features, rare_tokens
from domainsim.learners.patterns import parse_pattern
from support.oracles import run_timbl
from support.plain_knn import PlainKnn

VARIANTS = {
    "ib1": Knn(),
    "igtree": Knn(algorithm="igtree"),
    "igtree-gain-ignore": Knn(algorithm="igtree", weighting="information-gain", ignore=[2]),
    "igtree-unweighted": Knn(algorithm="igtree", weighting="none"),
    "k3": Knn(k=3),
    "k5-inverse": Knn(k=5, vote="inverse-distance"),
    "inverse": Knn(vote="inverse-distance"),
    "unweighted": Knn(weighting="none"),
    "gain-ignore": Knn(weighting="information-gain", ignore=[1, 4]),
    "mvdm": Knn(metric="mvdm"),
    "mvdm-k11": Knn(metric="mvdm", k=11, mvdm_min_count=2, weighting="none", vote="inverse-distance"),
}


def draw_instances(random, n, n_features, n_values, n_labels):
    """Labels that some features tell of, with skewed values, so that ties and rare values are common."""
    labels = random.integers(n_labels, size=n)
    noise = np.minimum(random.zipf(1.4, (n_features, n)), n_values) - 1
    telling = random.random((n_features, n)) < random.random((n_features, 1)) * 0.6
    return np.where(telling, labels, noise), labels


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize(("n", "n_values"), [(40, 3), (3000, 400)])
def test_agrees_with_timbl(tmp_path, name, n, n_values):
    values, labels = draw_instances(np.random.default_rng(n), n + 600, 6, n_values, 5)
    train, queries = values[:, :n], values[:, n:]
    ours = train_classifier(train, labels[:n], VARIANTS[name]).predict(queries)
    assert ours.tolist() == run_timbl(tmp_path, train, labels[:n], queries, VARIANTS[name])


@pytest.mark.parametrize("name", ["ib1", "igtree", "k3", "mvdm", "mvdm-k11"])
def test_agrees_with_timbl_on_brown(tmp_path, brown, name):
    train, test = brown.domain("news"), brown.domain("fiction").head(8000)
    features, pattern = Features(train, Mbt()), parse_pattern("dddwFwaaachnpsss")
    rare = rare_tokens(train, features.word_counts, 5)
    values = features.instances(pattern, train, rare)
    queries = features.instances(pattern, test, rare_tokens(test, features.word_counts, 1))
    ours = train_classifier(values, train.tags[rare], VARIANTS[name]).predict(queries)
    assert ours.tolist() == run_timbl(tmp_path, values, train.tags[rare], queries, VARIANTS[name])


@settings(max_examples=200)
@given(
    st.integers(0, 10**6),
    st.sampled_from([1, 2, 9, 63, 64, 65, 200]),
    st.sampled_from([4, 5, 12]),
    st.sampled_from(list(VARIANTS.values())),
)
def test_equals_the_plain_twin(seed, n, n_features, variant):
    values, labels = draw_instances(np.random.default_rng(seed), n + 12, n_features, 6, 3)
    values[0] *= seed % 3 > 0  # sometimes a feature without weight
    plain = PlainKnn(values[:, :n].T.tolist(), labels[:n].tolist(), variant)
    queries = values[:, max(0, n - 3) :]
    ours = train_classifier(values[:, :n], labels[:n], variant).predict(queries)
    assert ours.tolist() == [plain.predict(query) for query in queries.T.tolist()]


def test_mvdm_answers_alike_when_its_cache_holds_one_value(monkeypatch):
    values, labels = draw_instances(np.random.default_rng(0), 1200, 6, 50, 4)
    arguments = values[:, :1000], labels[:1000], VARIANTS["mvdm"]
    _, expected = train_classifier(*arguments).predict_with_votes(values[:, 1000:])
    monkeypatch.setattr("domainsim.learners.knn.mvdm._CACHE_BYTES", 1)
    assert (train_classifier(*arguments).predict_with_votes(values[:, 1000:])[1] == expected).all()


def test_weights_are_information_gain_and_gain_ratio():
    values, labels = draw_instances(np.random.default_rng(0), 500, 4, 20, 4)
    base = case_base(values, labels)
    gains = np.array([mutual_info_score(labels, row) / np.log(2) for row in values])
    assert base.information_gain == pytest.approx(gains)
    assert base.gain_ratio == pytest.approx(gains / [entropy(np.bincount(row), base=2) for row in values])


@pytest.mark.parametrize("ignore", [[3], [1, 2]])
def test_refuses_to_ignore_all_features_or_absent_ones(ignore):
    with pytest.raises(DomainsimError, match="cannot ignore"):
        train_classifier(np.zeros((2, 3), int), np.arange(3), Knn(ignore=ignore))


@given(
    st.integers(0, 10**6),
    st.sampled_from([1, 2, 63, 64, 65, 700, 4200]),
    st.sampled_from(
        [("sieve", "overlap", "gain-ratio"), ("sieve", "overlap", "none"), ("blocks", "mvdm", "none")]
    ),
    st.integers(1, 12),
    st.sampled_from(["majority", "inverse-distance"]),
)
def test_a_special_search_gives_the_votes_of_the_general_one(seed, n, case, k, vote):
    special, metric, weighting = case
    random = np.random.default_rng(seed)
    n_features = random.integers(2, 7) if special == "sieve" else random.integers(1, 16)
    values, labels = draw_instances(
        random, n + 50, n_features, random.choice([3, 300]), random.integers(1, 8)
    )
    queries = values[:, max(0, n - 5) :] - (np.arange(n_features)[:, None] == seed % 9)  # -1 is unseen too
    variant = Knn(metric=metric, weighting=weighting, k=k, vote=vote, mvdm_min_count=1 + seed % 4)
    ours = train_classifier(values[:, :n], labels[:n], variant)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(f"domainsim.learners.knn.ib1.suits_{special}", lambda *_: False)
        general = train_classifier(values[:, :n], labels[:n], variant)
    assert getattr(ours.memory, special)
    assert not getattr(general.memory, special)
    for found, expected in zip(
        *(model.predict_with_votes(queries) for model in (ours, general)), strict=True
    ):
        assert found == pytest.approx(expected, rel=1e-12)
