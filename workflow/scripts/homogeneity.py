from typing import TYPE_CHECKING

from domainsim.experiments.homogeneity import homogeneity
from domainsim.runtime.jobs import logged
from domainsim.tables import read_stacked, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    write_tables(
        homogeneity(read_stacked(snakemake.input)), snakemake.output, snakemake.params.settings["corpus"]
    )
