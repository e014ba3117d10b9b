from dataclasses import replace
from typing import TYPE_CHECKING

from domainsim.config.reading import Reading
from domainsim.corpus.domains import merge_domains
from domainsim.corpus.io.reading import read
from domainsim.corpus.store import save_corpus
from domainsim.runtime.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, name = snakemake.params.settings, snakemake.wildcards.corpus
    corpus, _ = read(settings["path"], Reading(**settings["reading"]), snakemake.threads)
    if name == "genia":  # one domain, whatever the files of a bracketed conversion are called
        corpus = merge_domains(corpus, {name: corpus.domains})
    save_corpus(replace(corpus, name=name), snakemake.output.corpus)
