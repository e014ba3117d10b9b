import numpy as np
import pytest
from domainsim.replication.sections.cross_domain.best_measure import lead_of_best_four
from scipy import stats

from domainsim.replication.sections.cross_domain import best_measure
from domainsim.replication.study.pairs import Pairs
from support import noise

OURS, RIVALS = ["kl", "renyi:0.9"], ["js", "suwr"]


def following(measure, domains=6, error=0.1):
    """Pairs whose accuracy falls with one measure. `uptr` fits perfectly, but was not published."""
    random = np.random.default_rng(0)
    pairs = noise.pairs(random, domains, OURS + RIVALS).across_domains()
    accuracy = 90 - pairs.distance[measure] + random.normal(0, error, len(pairs.distance))
    return Pairs(accuracy.to_frame("mbt"), pairs.distance.assign(uptr=accuracy, asl1=20.0))


def lead(pairs):
    return lead_of_best_four(pairs, np.random.default_rng(1)).iloc[0, 1:].astype(float).tolist()


def test_the_interval_equals_refitting_on_each_list_of_drawn_domains(monkeypatch):
    monkeypatch.setattr(best_measure, "_RESAMPLES", 60)
    pairs, names = following("kl", domains=5), noise.names(5)
    table = pairs.distance.join(pairs.accuracy)

    def plain_lead(drawn):
        points = table.loc[[(train, test) for train in drawn for test in drawn if train != test]]
        r2 = {name: stats.linregress(points[name], points["mbt"]).rvalue ** 2 for name in OURS + RIVALS}
        return max(map(r2.get, OURS)) - max(map(r2.get, RIVALS))

    order = pairs.domains("test").unique().tolist()
    samples = [np.repeat(order, counts) for counts in np.random.default_rng(1).multinomial(5, [0.2] * 5, 60)]
    leads = [plain_lead(drawn) for drawn in samples if len(set(drawn)) >= 3]
    assert len(leads) < len(samples)
    assert lead(pairs) == pytest.approx([plain_lead(names), *np.quantile(leads, [0.025, 0.975])])


@pytest.mark.parametrize(("measure", "sign"), [("renyi:0.9", 1), ("suwr", -1)])
def test_a_planted_winner_leads_in_the_whole_interval(measure, sign):
    assert np.sign(lead(following(measure, domains=9, error=0.01))).tolist() == [sign] * 3


@pytest.mark.filterwarnings("error")
def test_what_cannot_be_compared_has_no_value():
    assert np.isnan(lead(following("kl", domains=3))).tolist() == [False, True, True]
    pairs = following("kl")
    assert np.isnan(lead(Pairs(pairs.accuracy, pairs.distance[OURS]))).all()
    assert np.isnan(lead(Pairs(pairs.accuracy, pairs.distance[RIVALS]))).all()
    assert np.isnan(lead(Pairs(pairs.accuracy * 0 + 90, pairs.distance))).all()
