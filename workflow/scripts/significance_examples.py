from typing import TYPE_CHECKING

from domainsim.experiments.significance_examples import significance_examples
from domainsim.runtime.jobs import logged
from domainsim.study.published import published_path
from domainsim.tables import read_table, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    write_tables(significance_examples(read_table(published_path("table-A.5"))), snakemake.output)
