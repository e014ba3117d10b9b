"""The list `panel`, and the block `panel_options`: the corpora on which the claims are tried again."""

import re
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import BeforeValidator

from domainsim.io.options import Reading
from domainsim.replication.study.config.named_domains import NamedDomains
from domainsim.replication.study.config.robustness import Readings
from domainsim.settings import Name, Names, Positive, Settings, SomeNames, as_list


class PanelCorpus(Settings):
    #: One that the project knows, or with `path` what to call yours.
    name: Name
    path: str | None = None
    reading: Reading = Reading()
    #: These three are as in a role.
    merge: dict[str, SomeNames] = {}
    domains: Names = []
    size: Positive | None = None
    named_domains: NamedDomains = NamedDomains()
    #: Under each of these, section 3.4.2 is repeated with the first seed.
    readings: Readings = []


def _as_block(entry: Any) -> Any:
    """Text is a path if it has a dot or a slash, and else a name. A path without a name gives one."""
    if isinstance(entry, str):
        entry = {"path": entry} if re.search(r"[./\\]", entry) else {"name": entry}
    if isinstance(entry, dict) and "name" not in entry and isinstance(entry.get("path"), str):
        stem = PurePath(entry["path"]).name.partition(".")[0]
        name = re.sub(r"[^\w-]+", "-", stem.lower())
        if not (name.isascii() and name[:1].isalpha()):
            raise ValueError(
                f"the path {entry['path']!r} needs a name. Write it as {{name: NAME, path: PATH}}, with a "
                "name of a-z, digits, - and _ that starts with a letter"
            )
        entry = {"name": name, **entry}
    return entry


def _as_entries(panel: Any) -> Any:
    """`config.yaml` has null, so that an empty list counts as an edit even in a whole copy of that file."""
    return [] if panel is None else as_list(panel)


Panel = Annotated[
    list[Annotated[PanelCorpus, BeforeValidator(_as_block)]],
    BeforeValidator(_as_entries, json_schema_input_type=list[PanelCorpus | str] | None),
]


class PanelOptions(Settings):
    seeds: Positive = 3
    #: Changes to the study's config that hold for every corpus of the panel.
    settings: dict[str, Any] | None = {
        "folds": {"models": 1},
        "stability": {"steps": 20},
        "homogeneity": {"shuffles": 1},
        "selection": {"tokens": 10_000, "random_draws": 2, "claims_only": True},
        "real_features": {
            "known_instances": 3000,
            "unknown_instances": 3000,
            "injected_instances": 1000,
            "models": 1,
        },
        "selftraining": {"tokens": 20_000},
    }
