from typing import TYPE_CHECKING

from domainsim.config.measure_options import MeasureOptions
from domainsim.config.named_domains import NamedDomains
from domainsim.config.roles import Role
from domainsim.config.study import Conditional
from domainsim.corpus.store import load_corpus
from domainsim.experiments.conditional import adjective_or_noun, conditional
from domainsim.learners.registry import make_tagger
from domainsim.runtime.jobs import logged
from domainsim.study.named_domains import named_domains
from domainsim.study.roles import role_corpus
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    corpus = role_corpus(snakemake.input.corpora, Role(**settings["role"]))
    named = named_domains(corpus, NamedDomains(**settings["named_domains"]))
    tables = {"table-1.1": adjective_or_noun(corpus, named)}
    corpus, tagger = load_corpus(snakemake.input.folds), make_tagger("mbt", **settings["tagger"])
    options = MeasureOptions(**settings["measure_options"])
    tables |= conditional(corpus, tagger, named, Conditional(**settings["conditional"]), options)
    write_tables(tables, snakemake.output, settings["corpus"])
