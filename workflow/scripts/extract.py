from typing import TYPE_CHECKING

from domainsim.corpus.extraction import extract
from domainsim.corpus.manifest import Entry
from domainsim.corpus.store import save_corpus
from domainsim.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    entry = Entry(**snakemake.params.settings["entry"])
    save_corpus(extract(snakemake.input.archive, snakemake.wildcards.corpus, entry), snakemake.output.corpus)
