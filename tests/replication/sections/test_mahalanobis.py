import pytest

from domainsim.measures.options import MeasureOptions
from domainsim.replication.sections.mahalanobis.settings import Mahalanobis
from domainsim.replication.sections.mahalanobis.tables import mahalanobis_tables
from domainsim.replication.study.pairs import Pairs
from support.by_hand import OPTIONS, between_domains


@pytest.mark.parametrize("options", OPTIONS)
def test_the_learned_distance_is_set_against_kl_under_the_studys_options(small, options):
    expected = between_domains(small, "kl", options)
    pairs, every_word = Pairs(expected[["mbt"]], expected[[]]), Mahalanobis(words=10_000, draws=1)
    tables = mahalanobis_tables(small, pairs, every_word, MeasureOptions(**options), seed=1)
    points = tables["figure-A.3"].query("measure == 'kl'")
    assert points["distance"].tolist() == pytest.approx(expected["distance"].tolist())
    fits = tables["table-A.1"].set_index(["vocabulary", "measure"])["abs_r"]
    assert fits["all_tokens", "kl"] == pytest.approx(abs(expected["mbt"].corr(expected["distance"])))
