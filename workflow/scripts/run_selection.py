from typing import TYPE_CHECKING

import pandas as pd

from domainsim.config.measure_options import MeasureOptions
from domainsim.config.roles import Role
from domainsim.config.study import Selection
from domainsim.experiments.selection_runs import SelectionRuns
from domainsim.learners.registry import make_tagger
from domainsim.runtime.jobs import logged
from domainsim.study.groups import group_of
from domainsim.study.roles import role_corpus
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    corpus = role_corpus(snakemake.input.corpora, Role(**settings["role"]))
    tagger, options = make_tagger("mbt", **settings["tagger"]), MeasureOptions(**settings["measure_options"])
    runs = [
        SelectionRuns(corpus, domain, tagger, Selection(**settings["selection"]), options, settings["seed"])
        for domain in group_of(corpus.domains, int(snakemake.wildcards.group))
    ]
    write_table(pd.concat(run.subsets() for run in runs), snakemake.output.subsets, WORKING_DIGITS)
    write_table(pd.concat(run.curves() for run in runs), snakemake.output.curves, WORKING_DIGITS)
