from pathlib import Path
from typing import TYPE_CHECKING

from domainsim.experiments.prediction import contest, prediction_tables
from domainsim.jobs import logged
from domainsim.tables import read_stacked, read_table, write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, files = snakemake.params.settings, snakemake.input
    contests = {
        settings["corpora"][Path(runs).stem]: contest(
            read_table(runs), read_table(distances), settings["test_folds"], settings["seed"]
        )
        for runs, distances in zip(files.runs, files.distances, strict=True)
    }
    write_tables(prediction_tables(contests) | {"ranking": read_stacked(files.rankings)}, snakemake.output)
