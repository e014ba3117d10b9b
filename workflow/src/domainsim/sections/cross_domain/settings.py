"""The config's block `cross_domain`, and what is fixed."""

from domainsim.config.base import Settings
from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.study.measure_ids import MeasureId, MeasureIds

#: What `unknown_rate.py` compares. Its rule reads this too, to watch the measures' code.
UNKNOWN_RATE_MEASURES = (DEFAULT_MEASURE, "unknown-tokens")


class CrossDomain(Settings):
    plotted: MeasureIds = ["renyi:0.95", "kl", "overlap", "euclidean", "cosine-top:500", "asl4"]
    matrix_measure: MeasureId = DEFAULT_MEASURE
    both_normalisations: bool = True
