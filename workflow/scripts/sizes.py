from typing import TYPE_CHECKING

from domainsim.config import Role
from domainsim.experiments.roles import role_corpus
from domainsim.experiments.sizes import size_table
from domainsim.jobs import logged
from domainsim.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    table = size_table(role_corpus(snakemake.input.corpora, Role(**settings["role"])))
    write_table(table.assign(corpus=settings["corpus"]), snakemake.output[0])
