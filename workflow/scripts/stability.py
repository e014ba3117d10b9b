from typing import TYPE_CHECKING

from domainsim.config.measure_options import MeasureOptions
from domainsim.config.roles import Role
from domainsim.experiments.stability import stability
from domainsim.measures.registry import parse_measure
from domainsim.runtime.jobs import logged
from domainsim.study.roles import role_corpus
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
