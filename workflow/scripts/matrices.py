from typing import TYPE_CHECKING

from domainsim.experiments.matrices import matrices
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import Pairs
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    pairs = Pairs.read(snakemake.input.runs, snakemake.input.distances)
    write_tables(matrices(pairs, settings["matrix_measure"]), snakemake.output, settings["corpus"])
