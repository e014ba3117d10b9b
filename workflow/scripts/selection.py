from typing import TYPE_CHECKING

import pandas as pd

from domainsim.experiments.selection import selection_tables
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import mbt_r2
from domainsim.tables import read_stacked, read_table, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, files = snakemake.params.settings, snakemake.input
    r2 = mbt_r2(read_table(files.fits)) if files.fits else pd.Series(dtype=float)
    tables = selection_tables(
        read_stacked(files.subsets), read_stacked(files.curves), settings["epsilon"], r2
    )
    write_tables(tables, snakemake.output, settings["corpus"])
