from typing import TYPE_CHECKING

from domainsim.config import Role
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.sampling import domain_sizes, equalise
from domainsim.experiments.roles import role_corpus
from domainsim.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, equal = snakemake.params.settings, snakemake.wildcards.equal
    role = Role(**settings["role"])
    corpus = role_corpus(snakemake.input.corpora, role)
    sample = equalise(corpus, role.equal, role.size, settings["seed"])
    if equal != role.equal:
        # The other normalisation: all domains as large as the smallest of that sample, counted the other way.
        sample = equalise(corpus, equal, min(domain_sizes(sample, equal).values()), settings["seed"])
    cut_folds(sample, settings["count"], settings["unit"], settings["seed"]).save(snakemake.output.folds)
