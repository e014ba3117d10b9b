"""The config's block `cross_domain`, and what is fixed."""

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.study.measure_ids import MeasureId, MeasureIds
from domainsim.settings import Settings

#: What `unknown_rate.py` compares. Its rule reads this too, to watch the measures' code.
UNKNOWN_RATE_MEASURES = (DEFAULT_MEASURE, "unknown-tokens")


class CrossDomain(Settings):
    plotted: MeasureIds = ["renyi:0.95", "kl", "overlap", "euclidean", "cosine-top:500", "asl4"]
    matrix_measure: MeasureId = DEFAULT_MEASURE
    both_normalisations: bool = True
