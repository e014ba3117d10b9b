import numpy as np
import pytest

from domainsim import make_tagger, read_corpus
from domainsim.measures.options import MeasureOptions
from domainsim.replication.sections.conditional.example import adjective_or_noun
from domainsim.replication.sections.conditional.runs import conditional_runs, without_rare_tags
from domainsim.replication.sections.conditional.settings import Conditional
from domainsim.replication.sections.conditional.tables import conditional_tables
from support.by_hand import OPTIONS, between_domains
from support.corpora import content, tagged
from support.licensed import put


@pytest.mark.parametrize("options", OPTIONS)
def test_tag_order_is_set_against_renyi_under_the_studys_options(small, options):
    tagger = make_tagger("majority")
    runs = conditional_runs(small, tagger, small.domains[0], Conditional(), MeasureOptions(**options))
    fits = conditional_tables(*runs)["conditional"]
    targets = between_domains(small, "renyi:0.99", options).groupby("test_domain")
    r = np.mean([rows["mbt"].corr(rows["distance"]) for _, rows in targets])
    assert fits.set_index(["text", "predictor"])["r"]["unfiltered", "renyi:0.99"] == pytest.approx(r)


def test_the_filter_drops_sentences_with_a_tag_of_1_percent_or_less():
    corpus = tagged(*["a/X b/X"] * 48, "a/X c/Rare", "a/Y a/Y")
    assert content(without_rare_tags(corpus)) == content(corpus)[:48] + content(corpus)[49:]


@pytest.mark.parametrize(("n_fat", "word", "shares"), [(10, "fat", [100, 100]), (9, "fine", [100, 50])])
def test_the_example_word_gives_way_only_when_it_is_too_rare(tmp_path, n_fat, word, shares):
    put(tmp_path / "tales", "fat/JJ\n" * n_fat + "fine/JJ\n" * 10)
    put(tmp_path / "papers", "fat/JJ fine/JJ fine/NN\n" * 10)
    table = adjective_or_noun(read_corpus(tmp_path), {"imaginative": "tales", "science": "papers"})
    assert (table["word"][0], table["adjective_pct"].tolist()) == (word, shares)


def test_the_second_reading_equals_a_run_in_which_one_tag_is_one(small):
    def fits(**settings):
        tagger = make_tagger("majority")
        runs = conditional_runs(small, tagger, small.domains[0], Conditional(**settings), MeasureOptions())
        return conditional_tables(*runs)["conditional"]

    default, other = fits(), fits(undefined_tau="one-tag-is-one")
    for column in ("r", "r2"):
        assert default[f"{column}_one_tag_is_one"].tolist() == other[column].tolist()
    assert default["r"][0] != other["r"][0]
