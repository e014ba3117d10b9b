"""Write the config's JSON schema, which editors use, from the models of the settings."""

from domainsim.files import PROJECT, write_json
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import config_model

write_json(PROJECT / "workflow/schemas/config.schema.json", config_model(SECTIONS).model_json_schema())
