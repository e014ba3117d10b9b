from typing import TYPE_CHECKING

from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.store import load_corpus
from domainsim.experiments.selftraining_runs import selftraining_distances
from domainsim.methods.selftraining import indicator_measures
from domainsim.runtime.jobs import logged
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    measures, options = (
        indicator_measures(settings["measures"]),
        MeasureOptions(**settings["measure_options"]),
    )
    pairs, triples = selftraining_distances(load_corpus(snakemake.input.sample), measures, options)
    write_table(pairs, snakemake.output.pairs, WORKING_DIGITS)
    write_table(triples, snakemake.output.triples, WORKING_DIGITS)
