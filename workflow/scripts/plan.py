from typing import TYPE_CHECKING

from domainsim.config import Folds, Role
from domainsim.experiments.plan import describe_role, make_plan
from domainsim.experiments.roles import role_corpus
from domainsim.files import write_json
from domainsim.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    facts = {}
    for name, values in settings["roles"].items():
        role = Role(**values)
        corpus = role_corpus(snakemake.input[name], role)
        facts[name] = describe_role(corpus, role, Folds(**settings["folds"]), settings["seed"])
    write_json(snakemake.output.plan, make_plan(facts))
