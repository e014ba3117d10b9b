from typing import TYPE_CHECKING

from domainsim.corpus.datasets.extraction import absent_corpus, extract
from domainsim.corpus.datasets.manifest import Entry
from domainsim.corpus.store import save_corpus
from domainsim.files import read_json
from domainsim.runtime.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    name, entry = snakemake.wildcards.corpus, Entry(**snakemake.params.settings["entry"])
    problem = entry.optional and read_json(snakemake.input.receipt)["problem"]
    corpus = absent_corpus(name, problem) if problem else extract(snakemake.input.archive, name, entry)
    save_corpus(corpus, snakemake.output.corpus)
