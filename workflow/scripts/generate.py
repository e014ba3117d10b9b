from typing import TYPE_CHECKING

from domainsim.config import Generated
from domainsim.corpus.store import save_corpus
from domainsim.corpus.synthetic import generate
from domainsim.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    corpus = generate(snakemake.wildcards.corpus, Generated(**settings["generated"]), settings["seed"])
    save_corpus(corpus, snakemake.output.corpus)
