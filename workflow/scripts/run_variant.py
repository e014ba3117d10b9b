from pathlib import Path
from typing import TYPE_CHECKING

from domainsim.experiments.variants import run_variant
from domainsim.files import write_text
from domainsim.runtime.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    folder = Path(snakemake.output.claims).with_suffix("")
    claims = run_variant(snakemake.params.settings["config"], folder, snakemake.threads)
    write_text(snakemake.output.claims, claims.read_text(encoding="utf-8"))
