from typing import TYPE_CHECKING

from domainsim.experiments.combined import second_corpus
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import Pairs
from domainsim.tables import read_table, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    pairs = Pairs.read(snakemake.input.runs, snakemake.input.distances)
    write_tables(
        second_corpus(pairs, read_table(snakemake.input.weights)),
        snakemake.output,
        snakemake.params.settings["corpus"],
    )
