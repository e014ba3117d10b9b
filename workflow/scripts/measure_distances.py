from typing import TYPE_CHECKING

from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.folds import Folds
from domainsim.measures.registry import parse_measure
from domainsim.runtime.jobs import logged
from domainsim.study.distance_runs import distance_runs
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    folds, fold = Folds.load(snakemake.input.folds), int(snakemake.wildcards.fold)
    measures = list(map(parse_measure, settings["measures"]))
    options = MeasureOptions(**settings["measure_options"])
    runs = distance_runs(folds, fold, settings["train_on"], measures, options)
    write_table(runs, snakemake.output.distances, WORKING_DIGITS)
