from typing import TYPE_CHECKING

from domainsim.experiments.selftraining import selftraining_tables
from domainsim.experiments.triples import Triples
from domainsim.files import read_json
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import mbt_r2
from domainsim.tables import read_stacked, read_table, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, files = snakemake.params.settings, snakemake.input
    triples = Triples(read_stacked(files.runs), read_table(files.pairs), settings["gain"])
    r2 = mbt_r2(read_table(files.fits))
    tables = selftraining_tables(
        triples, read_table(files.triples), r2, read_json(files.named), settings["seed"]
    )
    write_tables(tables, snakemake.output, settings["corpus"])
