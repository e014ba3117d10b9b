from typing import TYPE_CHECKING

from domainsim.config.named_domains import NamedDomains
from domainsim.config.roles import Role
from domainsim.corpus.store import save_corpus
from domainsim.files import write_json
from domainsim.runtime.jobs import logged
from domainsim.study.named_domains import named_domains
from domainsim.study.roles import role_corpus, role_sample

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    corpus = role_corpus(snakemake.input.corpora, Role(**settings["role"]))
    sample = role_sample(corpus, Role(equal="tokens", size=settings["tokens"]), "tokens", settings["seed"])
    save_corpus(sample, snakemake.output.sample)
    write_json(snakemake.output.named, named_domains(corpus, NamedDomains(**settings["named_domains"])))
