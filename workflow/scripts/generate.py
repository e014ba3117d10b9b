from typing import TYPE_CHECKING

from domainsim.config.generated import Generated
from domainsim.corpus.store import save_corpus
from domainsim.corpus.synthetic.generation import generate
from domainsim.runtime.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    corpus = generate(snakemake.wildcards.corpus, Generated(**settings["generated"]), settings["seed"])
    save_corpus(corpus, snakemake.output.corpus)
