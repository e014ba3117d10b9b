from typing import TYPE_CHECKING

from domainsim.experiments.cross_domain import cross_domain
from domainsim.runtime.jobs import logged
from domainsim.study.pairs import Pairs
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, files = snakemake.params.settings, snakemake.input
    samples = {settings["equal"]: Pairs.read(files.runs, files.distances)}
    if files.other_runs:
        samples[settings["other_equal"]] = Pairs.read(files.other_runs, files.other_distances)
    write_tables(
        cross_domain(samples, settings["plotted"], settings["seed"]), snakemake.output, settings["corpus"]
    )
