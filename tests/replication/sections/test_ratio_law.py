"""The ratio law against SciPy, its control, and the rules of the blind trial, all on synthetic data."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from domainsim.corpus.folds import cut_folds
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.replication.sections.blind_trial.predictions import CORPORA, fits, outcomes
from domainsim.replication.sections.ratio_law.law import points
from domainsim.replication.sections.ratio_law.runs import by_document
from domainsim.replication.study.plan import obstacle
from domainsim.replication.study.section import Needs
from support import noise
from support.claims import judged


@pytest.fixture(scope="module")
def pairs():
    return noise.tables(np.random.default_rng(0), 7, planted=True)["document-pairs"]


def test_the_law_is_scipys_line_through_the_logarithms_of_the_ratios(pairs):
    own = pairs.query("train_domain == test_domain").set_index("test_domain")
    rows = pairs.query("train_domain != test_domain").merge(own, on="test_domain", suffixes=("", "_own"))
    x, y = rows["kl"] / rows["kl_own"], (100 - rows["accuracy_mbt"]) / (100 - rows["accuracy_mbt_own"])
    line = stats.linregress(np.log(x), np.log(y))
    pooled = stats.linregress(rows["kl"], rows["accuracy_mbt"])

    evidence = judged({"document-pairs": pairs}, "H1", "H2", "H3", "C17")
    fit = fits(evidence[evidence["reading"] == "default"]).iloc[0]
    expected = [line.slope, line.rvalue**2, pooled.rvalue**2]
    assert fit[["slope", "r2", "r2_pooled"]].tolist() == pytest.approx(expected)
    assert fit["slope_low"] < 1 < fit["slope_high"]
    assert sorted(points(pairs).query("tagger == 'mbt'")["error_ratio"]) == pytest.approx(sorted(y))
    lead = own["accuracy_mbt"].mean() - rows["accuracy_mbt"].mean()
    assert evidence.loc["C17a by-document", "effect"] == pytest.approx(lead)


def test_a_fit_that_comes_from_the_targets_own_values_alone_fails_the_control(pairs):
    random = np.random.default_rng(1)
    is_own = pairs["train_domain"] == pairs["test_domain"]
    level = pairs["test_domain"].str[1:].astype(int) + 1.0
    kl, error = (np.where(is_own, level, random.uniform(10, 11, len(pairs))) for _ in range(2))
    table = pairs.assign(kl=kl, accuracy_mbt=100 - error)
    rows = judged({"document-pairs": table}, "H1")
    assert rows.loc["H1a", ["effect", "null"]].min() > 0.95
    assert rows.loc["H1a permuted", "verdict"] == "inconclusive"
    assert judged({"document-pairs": pairs}, "H1").loc["H1a permuted", "verdict"] == "holds"


@pytest.mark.parametrize(
    ("parts", "met", "not_met"),
    [
        (["H1a", "H1b"], [0.75] * 6 + [0] * 2, [0.99] * 5 + [0.74] * 3),
        (["H2a", "H2b"], [0.01] * 6 + [-1] * 2, [1] * 5 + [0] * 3),
        (["H3a", "H3b"], [1.25] * 5 + [9] * 3, [0.74] * 5 + [1.4] * 3),
        (["H4"], [0.1, 0.1, 0.1, -9], [9, 9, 0, 0]),
        (["H5"], [0.1, -0.1, 0.05, 0.05], [-0.04] * 4),
    ],
)
def test_each_prediction_is_decided_by_its_own_rule_on_the_four_corpora_alone(parts, met, not_met):
    cases = pd.MultiIndex.from_product([parts, CORPORA], names=["id", "corpus"]).to_frame(index=False)
    seen = pd.DataFrame({"id": parts[0], "corpus": ["brown", "all"], "effect": 50})

    def outcome(rows):
        return outcomes(pd.concat([rows, seen])).set_index("id").loc[parts[0][:2], "outcome"]

    assert outcome(cases.assign(effect=met)) == "met"
    assert outcome(cases.assign(effect=not_met)) == "not met"
    assert outcome(cases.assign(effect=met)[:-1]) == "not judged"


@pytest.mark.parametrize(("sentences", "count"), [(200, 5), (60, 3)])
def test_no_document_is_split_and_few_documents_give_few_folds(sentences, count):
    corpus = generate("toy", Generated(domains=3, sentences=sentences, trees=False), 0)
    folds = by_document(cut_folds(corpus, 5, "sentence", 0), 0)
    assert folds.count == count
    assert pd.Series(folds.fold_ids).groupby(corpus.document_ids).nunique().eq(1).all()


def test_a_domain_of_one_document_rules_the_section_out():
    facts = {"absent": None, "domains": "abc", "fold_sentences": 9, "documents": 1}
    needs = Needs(role="main", documents=2)
    assert obstacle(needs, {}, {"main": facts}) == "It needs 2 documents in each domain, and one has 1."
    assert obstacle(replace(needs, documents=1), {}, {"main": facts}) is None
