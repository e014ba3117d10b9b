import numpy as np
import pandas as pd
import pytest
from domainsim.experiments.attachment import harmonised
from domainsim.experiments.combined import combined_measures, second_corpus
from domainsim.experiments.conditional import adjective_or_noun, without_rare_tags

from domainsim import read_corpus
from domainsim.config.named_domains import NamedDomains
from domainsim.study.named_domains import named_domains
from domainsim.study.pairs import Pairs
from support.corpora import content, tagged, tags_of
from support.licensed import put


def pairs_with(weights):
    index = pd.MultiIndex.from_product([list("abcdef")] * 2, names=["train_domain", "test_domain"])
    random = np.random.default_rng(0)
    distance = pd.DataFrame(random.normal(size=(36, 4)), index, ["kl", "js", "suwr", "asl1"])
    return Pairs((distance @ weights + random.normal(0, 0.01, 36)).to_frame("mbt"), distance)


def test_models_are_fitted_on_the_main_corpus_and_stay_frozen():
    fitted = combined_measures(pairs_with([-3, 0, -2, 1]), seed=1)
    assert fitted["table-3.7"]["measures"][2] == "kl+suwr+asl1"
    same, changed = (
        second_corpus(pairs_with(w), fitted["weights"])["table-3.8"] for w in ([-3, 0, -2, 1], [-3, 0, 4, 1])
    )
    assert same.query("weights == 'frozen'")["r2"].min() > 0.99
    assert (
        changed.query("weights == 'frozen'")["r2"].max()
        < 0.5
        < 0.99
        < changed.query("weights == 'refitted'")["r2"].item()
    )


def test_harmonising_changes_only_the_preposition_to():
    assert tags_of(harmonised(tagged("To/IN in/IN to/RB"))) == ["TO", "IN", "RB"]


def test_the_filter_drops_sentences_with_a_tag_of_1_percent_or_less():
    corpus = tagged(*["a/X b/X"] * 48, "a/X c/Rare", "a/Y a/Y")
    assert content(without_rare_tags(corpus)) == content(corpus)[:48] + content(corpus)[49:]


@pytest.mark.parametrize(("n_fat", "word", "shares"), [(10, "fat", [100, 100]), (9, "fine", [100, 50])])
def test_the_example_word_gives_way_only_when_it_is_too_rare(tmp_path, n_fat, word, shares):
    put(tmp_path / "tales", "fat/JJ\n" * n_fat + "fine/JJ\n" * 10)
    put(tmp_path / "papers", "fat/JJ fine/JJ fine/NN\n" * 10)
    table = adjective_or_noun(read_corpus(tmp_path), {"imaginative": "tales", "science": "papers"})
    assert (table["word"][0], table["adjective_pct"].tolist()) == (word, shares)


@pytest.mark.parametrize(
    ("science", "warning"),
    [
        ("synthetic-b", ""),
        ("synthetc-b", "named_domains.science: unknown domain 'synthetc-b'. Did you mean 'synthetic-b'?"),
        ("synthetic-a", "named_domains.science: 'synthetic-a' is the other domain"),
    ],
)
def test_a_named_domain_is_not_replaced_in_silence(synthetic, caplog, science, warning):
    named = named_domains(synthetic, NamedDomains(imaginative="synthetic-a", science=science))
    assert named["science"] in synthetic.domains[1:]
    assert warning in caplog.text
    assert len(caplog.records) == bool(warning)
