import pytest

from domainsim.replication.sections.synthetic_features.runs import feature_draws, sets_of_four
from domainsim.replication.sections.synthetic_features.settings import SyntheticFeatures
from domainsim.replication.sections.synthetic_features.tables import synthetic_feature_tables


def test_the_synthetic_tables_land_near_the_published_ones():
    draws, _ = feature_draws(SyntheticFeatures(), seed=2012)
    tables = synthetic_feature_tables(draws)
    assert tables["table-4.7"]["micro_f"].tolist() == pytest.approx(
        [43.69, 43.15, 43.58, 26.10, 59.52, 42.89], abs=3
    )
    assert tables["table-4.7"]["distance_deviation_pct"][4] == pytest.approx(79.7, abs=5)
    assert tables["constant-alpha"]["distance_deviation_pct"][4] < 30
    assert sets_of_four(SyntheticFeatures(), seed=2012)[
        "bad_features"
    ].value_counts().sort_index().tolist() == [70, 224, 168, 32, 1]
