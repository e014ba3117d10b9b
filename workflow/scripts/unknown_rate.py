from typing import TYPE_CHECKING

from domainsim.corpus.folds import Folds
from domainsim.experiments.unknown_rate import unknown_rate
from domainsim.runtime.jobs import logged
from domainsim.tables import read_stacked, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    table = unknown_rate(
        Folds.load(snakemake.input.folds), settings["train_on"], read_stacked(snakemake.input.runs)
    )
    write_table(table.assign(corpus=settings["corpus"]), snakemake.output.table)
