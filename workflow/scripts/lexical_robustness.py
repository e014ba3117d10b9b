from typing import TYPE_CHECKING

from domainsim.corpus.folds import Folds
from domainsim.experiments.lexical_robustness import lexical_robustness
from domainsim.runtime.jobs import logged
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    tables = lexical_robustness(Folds.load(snakemake.input.folds), settings["folds"])
    write_tables(tables, snakemake.output, settings["corpus"])
