from typing import TYPE_CHECKING

from domainsim.config.roles import Role
from domainsim.config.study import RealFeatures
from domainsim.experiments.real_features import feature_runs
from domainsim.runtime.jobs import logged
from domainsim.study.roles import role_corpus
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    corpus = role_corpus(snakemake.input.corpora, Role(**settings["role"]))
    runs = feature_runs(
        corpus, snakemake.wildcards.part, RealFeatures(**settings["real_features"]), settings["seed"]
    )
    write_table(runs, snakemake.output.runs, WORKING_DIGITS)
