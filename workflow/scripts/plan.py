from typing import TYPE_CHECKING

from domainsim.config.folds import Folds
from domainsim.config.roles import Role
from domainsim.experiments.plan import describe_role, make_plan
from domainsim.files import write_json
from domainsim.runtime.jobs import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log):
    settings = snakemake.params.settings
    facts = {
        name: describe_role(snakemake.input[name], Role(**role), Folds(**settings["folds"]), settings["seed"])
        for name, role in settings["roles"].items()
    }
    write_json(snakemake.output.plan, make_plan(facts, settings["sections"]))
