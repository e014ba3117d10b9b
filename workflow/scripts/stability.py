from typing import TYPE_CHECKING

from domainsim.config import MeasureOptions, Role
from domainsim.experiments.roles import role_corpus
from domainsim.experiments.stability import stability
from domainsim.jobs import logged
from domainsim.measures.registry import parse_measure
from domainsim.tables import write_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    tables = stability(
        role_corpus(snakemake.input.corpora, Role(**settings["role"])),
        list(map(parse_measure, settings["stability"]["measures"])),
        MeasureOptions(**settings["measure_options"]),
        settings["stability"]["steps"],
        settings["seed"],
    )
    write_tables(tables, snakemake.output, settings["corpus"])
