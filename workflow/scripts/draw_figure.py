from typing import TYPE_CHECKING

from domainsim.plotting.style import render
from domainsim.runtime.jobs import logged
from domainsim.runtime.references import load
from domainsim.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    render(load(snakemake.params.settings["function"]), read_table(snakemake.input.points), snakemake.output)
