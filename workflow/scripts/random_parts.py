from typing import TYPE_CHECKING

import pandas as pd

from domainsim.config.folds import Folds
from domainsim.config.measure_options import MeasureOptions
from domainsim.config.named_domains import NamedDomains
from domainsim.config.roles import Role
from domainsim.experiments.homogeneity import random_parts
from domainsim.learners.registry import make_tagger
from domainsim.runtime.jobs import logged
from domainsim.study.named_domains import named_domains
from domainsim.study.roles import role_corpus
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
