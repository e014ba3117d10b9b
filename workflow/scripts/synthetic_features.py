from typing import TYPE_CHECKING

from domainsim.config.study import SyntheticFeatures
from domainsim.experiments.synthetic_features import synthetic_features
from domainsim.runtime.jobs import logged
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    tables = synthetic_features(SyntheticFeatures(**settings["synthetic_features"]), settings["seed"])
    write_tables(tables, snakemake.output, "synthetic")
