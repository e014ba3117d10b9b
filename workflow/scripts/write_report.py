from typing import TYPE_CHECKING

from domainsim.config.study import Config
from domainsim.files import read_json, write_json, write_text
from domainsim.report.page import render_report
from domainsim.report.provenance import provenance
from domainsim.runtime.jobs import logged
from domainsim.tables import read_table, read_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    files = snakemake.input
    claims, tables = read_table(files.claims), read_tables(files.tables)
    record = provenance(Config(**snakemake.params.settings["config"]), files.corpora, tables)
    write_json(snakemake.output.provenance, record)
    write_text(
        snakemake.output.page, render_report(claims, tables, files.figures, read_json(files.plan), record)
    )
