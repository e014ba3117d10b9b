from typing import TYPE_CHECKING

from domainsim.experiments.attachment import attachment
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import Pairs
from domainsim.tables import read_stacked, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    pairs = Pairs.read(snakemake.input.runs, snakemake.input.distances)
    write_tables(
        attachment(read_stacked(snakemake.input.attachments), pairs),
        snakemake.output,
        snakemake.params.settings["corpus"],
    )
