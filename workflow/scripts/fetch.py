from typing import TYPE_CHECKING

from domainsim.corpus.datasets.fetching import fetch, pack
from domainsim.corpus.datasets.manifest import manifest
from domainsim.runtime.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    names = list(snakemake.params.settings)
    fetched = fetch({name: manifest()[name] for name in names})
    for name, path in zip(names, snakemake.output, strict=True):
        pack(fetched[name], path)
