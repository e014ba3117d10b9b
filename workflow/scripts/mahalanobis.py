from typing import TYPE_CHECKING

from domainsim.config.measure_options import MeasureOptions
from domainsim.config.roles import Role
from domainsim.config.study import Mahalanobis
from domainsim.experiments.mahalanobis import mahalanobis
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import Pairs
from domainsim.study.roles import role_corpus
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, files = snakemake.params.settings, snakemake.input
    corpus, pairs = (
        role_corpus(files.corpora, Role(**settings["role"])),
        Pairs.read(files.runs, files.distances),
    )
    options = MeasureOptions(**settings["measure_options"])
    tables = mahalanobis(corpus, pairs, Mahalanobis(**settings["mahalanobis"]), options, settings["seed"])
    write_tables(tables, snakemake.output, settings["corpus"])
