import numpy as np

from domainsim.measures.options import MeasureOptions
from domainsim.replication.sections.stability.runs import distance_curves
from domainsim.replication.sections.stability.settings import Stability
from domainsim.replication.sections.stability.tables import relative_change, stability_tables


def test_stability_runs_up_to_the_smallest_domain(synthetic):
    tables = stability_tables(
        distance_curves(synthetic, Stability(measures=["l1"], steps=10), MeasureOptions(), seed=1)
    )
    assert len(tables["figure-3.2"]) == 12 * 10
    assert tables["stability"]["tokens"].max() == synthetic.domain("synthetic-a").n_tokens
    assert relative_change(np.array([10.0, 8, 8, 10]))[1:].tolist() == [0.2, 0, 0.2]
