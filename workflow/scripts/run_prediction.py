from functools import partial
from typing import TYPE_CHECKING

from domainsim.corpus.folds import Folds
from domainsim.experiments.prediction_runs import prediction_runs
from domainsim.learners.registry import make_tagger
from domainsim.runtime.jobs import logged
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings, folds = snakemake.params.settings, Folds.load(snakemake.input.folds)
    taggers = {name: partial(make_tagger, name, **values) for name, values in settings["taggers"].items()}
    runs = prediction_runs(folds, settings["train_on"], settings["test_folds"], taggers, settings["seed"])
    write_table(runs, snakemake.output.runs, WORKING_DIGITS)
