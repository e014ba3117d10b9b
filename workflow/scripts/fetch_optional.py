from typing import TYPE_CHECKING

from domainsim.corpus.datasets.fetching import fetch, pack
from domainsim.corpus.datasets.manifest import manifest
from domainsim.errors import DomainsimError
from domainsim.files import write_json
from domainsim.runtime.jobs import logged, logger

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    name, files, problem = snakemake.wildcards.corpus, {}, None
    try:
        files = fetch({name: manifest()[name]})[name]
    except DomainsimError as error:
        problem = str(error)
        logger.warning("%s The study goes on without it.", problem)
    pack(files, snakemake.output.archive)
    write_json(snakemake.output.receipt, {"version": 1, **snakemake.params.settings, "problem": problem})
