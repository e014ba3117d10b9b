from typing import TYPE_CHECKING

from domainsim.config.roles import Role
from domainsim.corpus.folds import cut_folds
from domainsim.runtime.jobs import logged
from domainsim.study.roles import role_corpus, role_sample

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    role, seed = Role(**settings["role"]), settings["seed"]
    sample = role_sample(role_corpus(snakemake.input.corpora, role), role, snakemake.wildcards.equal, seed)
    cut_folds(sample, settings["count"], settings["unit"], seed).save(snakemake.output.folds)
