from typing import TYPE_CHECKING

from domainsim.corpus.store import load_corpus
from domainsim.experiments.selftraining_runs import selftraining_runs
from domainsim.learners.registry import make_tagger
from domainsim.runtime.jobs import logged
from domainsim.study.groups import group_of
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, sample = snakemake.params.settings, load_corpus(snakemake.input.sample)
    domains = group_of(sample.domains, int(snakemake.wildcards.group))
    runs = selftraining_runs(sample, domains, make_tagger("mbt", **settings["tagger"]), settings["seed"])
    write_table(runs, snakemake.output.runs, WORKING_DIGITS)
