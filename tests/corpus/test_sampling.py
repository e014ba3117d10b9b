from dataclasses import replace

import numpy as np
import pytest

from domainsim import DomainsimError
from domainsim.corpus.domains import keep_domains
from domainsim.corpus.folds import Folds, cut_folds
from domainsim.corpus.sampling import domain_sizes, equalise
from support.corpora import content


def test_equal_sentences(synthetic):
    sample = equalise(synthetic, "sentences", None, seed=1)
    assert set(domain_sizes(sample, "sentences").values()) == {300}
    assert content(sample.domain("synthetic-a")) == content(synthetic.domain("synthetic-a"))


def test_equal_tokens_overshoot_by_less_than_a_sentence(synthetic):
    sample = equalise(synthetic, "tokens", 1000, seed=1)
    assert all(1000 <= size < 1000 + sample.lengths.max() for size in domain_sizes(sample, "tokens").values())


def test_a_sample_depends_on_the_seed_and_not_on_the_other_domains(synthetic):
    def sample(corpus, seed):
        return content(equalise(corpus, "sentences", 50, seed).domain("synthetic-c"))

    assert sample(synthetic, 1) == sample(keep_domains(synthetic, ["synthetic-c"]), 1)
    assert sample(synthetic, 1) != sample(synthetic, 2)


def test_too_large_a_sample_names_the_domain(synthetic):
    with pytest.raises(DomainsimError, match="'synthetic-a', which has 300"):
        equalise(synthetic, "sentences", 301, seed=1)


@pytest.mark.parametrize(("unit", "spread"), [("sentence", 1), ("document", 20)])
def test_folds_divide_each_domain_evenly(synthetic, unit, spread):
    folds = cut_folds(synthetic, 5, unit, seed=1)
    assert sorted(np.concatenate(list(folds.parts.values()))) == list(range(synthetic.n_sentences))
    for domain in synthetic.domains:
        assert np.ptp([len(folds.parts[domain, fold]) for fold in range(5)]) <= spread
    pieces = len(set(zip(synthetic.document_ids, folds.fold_ids, strict=True)))
    assert (pieces == len(synthetic.documents)) == (unit == "document")


@pytest.mark.parametrize(("train_on", "n_tests"), [("one", 19), ("rest", 16)])
def test_no_run_tests_on_its_training_sentences(synthetic, train_on, n_tests):
    numbered = replace(synthetic, words=np.arange(synthetic.n_tokens))
    folds, part = cut_folds(numbered, 5, "sentence", seed=1), ("synthetic-b", 2)
    tested = [folds.test_set(test).words for test in folds.tests_for(part, train_on)]
    assert len(tested) == n_tests
    assert (
        sorted(np.concatenate([folds.training_set(part, train_on).words, *tested])) == numbered.words.tolist()
    )


def test_too_few_documents_for_the_folds(synthetic):
    with pytest.raises(DomainsimError, match="'synthetic-a' has 15 documents, too few for 16 folds"):
        cut_folds(synthetic, 16, "document", seed=1)


def test_folds_survive_saving(tmp_path, synthetic):
    folds = cut_folds(synthetic, 3, "sentence", seed=1)
    folds.save(tmp_path / "folds.npz")
    part = ("synthetic-d", 1)
    assert content(Folds.load(tmp_path / "folds.npz").test_set(part)) == content(folds.test_set(part))
