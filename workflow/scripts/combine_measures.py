from typing import TYPE_CHECKING

from domainsim.experiments.combined import combined_measures
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import Pairs
from domainsim.tables import write_table, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    tables = combined_measures(Pairs.read(snakemake.input.runs, snakemake.input.distances), settings["seed"])
    write_tables(tables, snakemake.output.tables, settings["corpus"])
    # Measures are nearly collinear, so their weights are large and every digit counts.
    write_table(tables["weights"], snakemake.output.weights, digits=17)
