from typing import TYPE_CHECKING

from domainsim.corpus.folds import Folds
from domainsim.learners.registry import make_tagger
from domainsim.runtime.jobs import logged
from domainsim.study.tagging_runs import tagging_runs
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, name = snakemake.params.settings, snakemake.wildcards.tagger
    folds, fold = Folds.load(snakemake.input.folds), int(snakemake.wildcards.fold)
    runs = tagging_runs(folds, fold, settings["train_on"], make_tagger(name, **settings["tagger"]))
    write_table(runs.assign(tagger=name), snakemake.output.runs, WORKING_DIGITS)
