from typing import TYPE_CHECKING

from domainsim.files import read_json
from domainsim.report.claims.verdicts import judge_claims
from domainsim.runtime.jobs import logged
from domainsim.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, left_out = snakemake.params.settings, read_json(snakemake.input.plan)["left_out"]
    claims = judge_claims(
        read_tables(snakemake.input.tables), left_out, settings["corpora"], settings["renyi_smoothing"]
    )
    write_table(claims, snakemake.output.claims)
