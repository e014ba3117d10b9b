from typing import TYPE_CHECKING

from domainsim.experiments.domain_map import domain_map
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import Pairs
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    pairs = Pairs.read(snakemake.input.runs, snakemake.input.distances)
    write_tables(domain_map(pairs), snakemake.output, snakemake.params.settings["corpus"])
