from pathlib import Path
from typing import TYPE_CHECKING

from domainsim.config.roles import Role
from domainsim.experiments.sizes import size_table
from domainsim.report.sizes import size_warnings
from domainsim.runtime.jobs import logged, logger
from domainsim.study.roles import role_corpus
from domainsim.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, path = snakemake.params.settings, Path(snakemake.output[0])
    corpus = role_corpus(snakemake.input.corpora, Role(**settings["role"]))
    table = size_table(corpus, settings["groups"]).assign(corpus=settings["corpus"])
    write_table(table, path)
    for warning in size_warnings(path.stem, table):
        logger.warning("Warning: %s", warning)
