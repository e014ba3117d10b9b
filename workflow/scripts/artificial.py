from typing import TYPE_CHECKING

from domainsim.experiments.artificial import artificial
from domainsim.runtime.jobs import logged
from domainsim.study.published import published_path
from domainsim.tables import read_table, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    distributions, orderings = (read_table(published_path(name)) for name in ("table-A.2", "table-A.3"))
    write_tables(artificial(distributions, orderings), snakemake.output, "synthetic")
