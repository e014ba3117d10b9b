from typing import TYPE_CHECKING

from domainsim.corpus.fetching import fetch, pack
from domainsim.corpus.manifest import manifest
from domainsim.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    names = list(snakemake.params.settings)
    fetched = fetch({name: manifest()[name] for name in names})
    for name, path in zip(names, snakemake.output, strict=True):
        pack(fetched[name], path)
