from typing import TYPE_CHECKING

from domainsim.corpus.folds import Folds
from domainsim.experiments.attachment import attachment_runs
from domainsim.learners.registry import make_tagger
from domainsim.runtime.jobs import logged
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    folds, fold = Folds.load(snakemake.input.folds), int(snakemake.wildcards.fold)
    runs = attachment_runs(folds, fold, settings["train_on"], make_tagger("mbt", **settings["tagger"]))
    write_table(runs, snakemake.output.runs, WORKING_DIGITS)
