from pathlib import Path
from typing import TYPE_CHECKING

from domainsim.experiments.prediction import contest, prediction_tables
from domainsim.runtime.jobs import logged
from domainsim.tables import read_table, read_tables, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, files = snakemake.params.settings, snakemake.input
    contests = {
        Path(runs).stem: contest(
            read_table(runs), read_table(distances), settings["test_folds"], settings["seed"]
        )
        for runs, distances in zip(files.runs, files.distances, strict=True)
    }
    tables = prediction_tables(contests, read_tables(files.rankings), settings["corpora"])
    write_tables(tables, snakemake.output)
