from typing import TYPE_CHECKING

from domainsim.config.roles import Role
from domainsim.experiments.ranking import ranking
from domainsim.learners.registry import make_tagger
from domainsim.runtime.jobs import logged
from domainsim.study.roles import role_corpus
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    corpus = role_corpus(snakemake.input.corpora, Role(**settings["role"]))
    table = ranking(corpus, make_tagger("mbt", **settings["tagger"]), settings["seed"])
    write_table(table.assign(corpus=settings["corpus"]), snakemake.output.runs, WORKING_DIGITS)
