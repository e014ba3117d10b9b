from typing import TYPE_CHECKING

from domainsim.fingerprint import load
from domainsim.jobs import logged
from domainsim.report.figures.style import render
from domainsim.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    render(load(snakemake.params.settings["function"]), read_table(snakemake.input.points), snakemake.output)
