from typing import TYPE_CHECKING

import pandas as pd

from domainsim.config import Folds, MeasureOptions, NamedDomains, Role
from domainsim.experiments.homogeneity import random_parts
from domainsim.experiments.named import named_domains
from domainsim.experiments.roles import role_corpus
from domainsim.jobs import logged
from domainsim.learners.registry import make_tagger
from domainsim.tables import WORKING_DIGITS, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    corpus = role_corpus(snakemake.input.corpora, Role(**settings["role"]))
    corpus = corpus.domain(named_domains(corpus, NamedDomains(**settings["named_domains"]))["world_affairs"])
    tagger, folds = make_tagger("mbt", **settings["tagger"]), Folds(**settings["folds"])
    options = MeasureOptions(**settings["measure_options"])
    shuffles = range(int(snakemake.wildcards.group), settings["shuffles"], settings["groups"])
    runs = [random_parts(corpus, shuffle, tagger, folds, options, settings["seed"]) for shuffle in shuffles]
    write_table(pd.concat(runs), snakemake.output.runs, WORKING_DIGITS)
