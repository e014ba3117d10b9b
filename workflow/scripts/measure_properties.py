from typing import TYPE_CHECKING

from domainsim.experiments.properties import measure_properties
from domainsim.runtime.jobs import logged
from domainsim.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    write_table(measure_properties(), snakemake.output[0])
