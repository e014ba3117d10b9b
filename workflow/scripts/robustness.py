from pathlib import Path
from typing import TYPE_CHECKING

from domainsim.config.study import Config
from domainsim.experiments.robustness import BASE, robustness
from domainsim.files import read_json, write_text
from domainsim.report.page import render_report
from domainsim.report.provenance import provenance
from domainsim.runtime.jobs import logged
from domainsim.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    files = snakemake.input
    claims, tables = read_table(files.claims), read_tables(files.tables)
    tables["robustness"] = robustness({BASE: claims, **read_tables(files.variants)})
    if files.unknown_rate:
        tables[Path(files.unknown_rate).stem] = read_table(files.unknown_rate)
    write_table(tables["robustness"], snakemake.output.table)
    record = provenance(Config(**snakemake.params.settings["config"]), files.corpora, tables)
    write_text(
        snakemake.output.page, render_report(claims, tables, files.figures, read_json(files.plan), record)
    )
