from typing import TYPE_CHECKING

from domainsim.config import RealFeatures, Role
from domainsim.experiments.real_features import feature_runs
from domainsim.experiments.roles import role_corpus
from domainsim.jobs import logged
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
