from typing import TYPE_CHECKING

from domainsim.experiments.real_features import feature_tables
from domainsim.runtime.jobs import logged
from domainsim.tables import read_stacked, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    write_tables(
        feature_tables(read_stacked(snakemake.input)), snakemake.output, snakemake.params.settings["corpus"]
    )
