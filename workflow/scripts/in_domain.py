from typing import TYPE_CHECKING

from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.folds import Folds
from domainsim.experiments.homogeneity import in_domain
from domainsim.experiments.measure_ids import IN_DOMAIN
from domainsim.measures.registry import parse_measure
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import Pairs
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, files = snakemake.params.settings, snakemake.input
    tables = in_domain(
        Pairs.read(files.runs, files.distances),
        Folds.load(files.folds),
        settings["train_on"],
        list(map(parse_measure, IN_DOMAIN)),
        MeasureOptions(**settings["measure_options"]),
    )
    write_tables(tables, snakemake.output, settings["corpus"])
