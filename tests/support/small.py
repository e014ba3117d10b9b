"""A study of three sections on a corpus of files, which is quick enough to run again and again."""

import yaml

from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from support.corpora import write_mbt
from support.licensed import put
from support.workflow import copy_project, run, tables

CONFIG = {
    "corpus": "texts",
    "synthetic": True,
    "sections": ["stability", "cross-domain", "selection"],
    "taggers": ["majority", "mbt"],
    "measures": ["kl", "js", "renyi:0.99"],
    "folds": {"count": 2},
    "cross_domain": {"both_normalisations": False},
    "selection": {"random_draws": 1, "steps": [5], "other_epsilons": [1]},
    "stability": {"steps": 5},
}
COMMAND = ["snakemake", "results/custom/claims.tsv", "--configfile", "small.yaml"]


def make_small(folder):
    copy_project(folder)
    corpus = generate("synthetic", Generated(domains=3, sentences=120), seed=5)
    for domain in corpus.domains:
        write_mbt(corpus.domain(domain), folder / "texts" / domain / "text.mbt")
    put(folder / "small.yaml", yaml.safe_dump(CONFIG))
    return folder


def run_small(folder, *arguments, cores=2, **named):
    return run(folder, *COMMAND, "--cores", cores, *arguments, **named)


def small_tables(folder):
    return tables(folder / "results/custom")
