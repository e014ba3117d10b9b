"""A study's settings: the defaults, its overlay and the user's changes, checked before any job starts."""

from collections.abc import Mapping
from typing import Any

import yaml

from domainsim.config.base import parse
from domainsim.config.reading import Reading
from domainsim.config.roles import Role
from domainsim.config.study import Config
from domainsim.corpus.datasets.manifest import manifest
from domainsim.corpus.io.sources import name_of
from domainsim.errors import DomainsimError, input_error, unknown_name
from domainsim.experiments.sections import SECTIONS
from domainsim.files import PROJECT
from domainsim.labels import SYNTHETIC_MARK
from domainsim.learners.patterns import check_patterns
from domainsim.learners.registry import TAGGERS
from domainsim.measures.registry import parse_measure
from domainsim.study.inputs import OWN, own_files, own_paths
from domainsim.study.taggers import configured_tagger

CONFIG = PROJECT / "config"


def studies() -> list[str]:
    return sorted(path.stem for path in CONFIG.glob("*.yaml") if path.stem != "config")


def load_study(changes: Mapping[str, Any]) -> Config:
    """`config/config.yaml`, under `config/<study>.yaml`, under `changes`. A path implies its study."""
    values = _read("config")
    if changes.keys() >= values.keys() and changes["roles"] == values["roles"]:
        changes = _edits(
            changes, values
        )  # in a whole copy of the file, the defaults must not undo the overlay
    given = merged(values, changes)
    implied = "custom" if given.get("corpus") else "dissertation" if given.get("bnc") else None
    default = values.get("study") or Config().study
    study = str(changes.get("study") or (implied if implied and default == Config().study else default))
    if study not in studies():
        raise DomainsimError(f"config: {unknown_name('study', study, studies())}")
    config = parse(Config, merged(merged(values, _read(study)), {**changes, "study": study}), "config")
    try:
        return _checked(config)
    except DomainsimError as error:
        raise DomainsimError(f"config: {error}") from None


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Blocks are merged key by key; any other value replaces the one before."""
    result = dict(base)
    for key, value in changes.items():
        both_blocks = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both_blocks else value
    return result


def roles(config: Config) -> dict[str, Role]:
    """The roles that the study fills."""
    return {name: role for name, role in config.roles if role.corpora}


def corpus_label(config: Config, role: str) -> str:
    """What the tables and figures of a role call its data."""
    names = getattr(config.roles, role).corpora
    shown = [name_of(config.corpus) if name == "custom" and config.corpus else name for name in names]
    synthetic = config.synthetic or any(name in config.generated for name in names)
    return "+".join(shown) + (SYNTHETIC_MARK if synthetic else "")


def corpus_names(config: Config) -> list[str]:
    return sorted({name for role in roles(config).values() for name in role.corpora})


def own_corpora(config: Config) -> dict[str, list[str]]:
    """The files of each corpus that comes from a path. This checks that they are there."""
    names = [name for name in corpus_names(config) if name in OWN]
    return {
        name: own_files(config, name) for name in names if name in own_paths(config) or name not in manifest()
    }


def _edits(copy: Mapping[str, Any], original: Mapping[str, Any]) -> dict[str, Any]:
    edits = {key: value for key, value in copy.items() if key not in original or value != original[key]}
    for key, value in edits.items():
        if isinstance(value, Mapping) and isinstance(original.get(key), Mapping):
            edits[key] = _edits(value, original[key])
    return edits


def _read(name: str) -> dict[str, Any]:
    path = CONFIG / f"{name}.yaml"
    try:
        return yaml.safe_load(path.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise input_error(path, f"is not valid YAML. {' '.join(str(error).split())}") from None


def _checked(config: Config) -> Config:
    """Check the names that only the registries know, and write each measure's id in the one way."""
    for name in config.plugins.keys() & TAGGERS.keys():
        raise DomainsimError(f"plugins.{name}: that is a built-in tagger's name. Choose another.")
    for tagger in config.taggers:
        configured_tagger(config, tagger)
    check_patterns(config.mbt)
    for name in {*config.sections, *config.robustness.sections} - SECTIONS.keys():
        raise DomainsimError(unknown_name("section", name, SECTIONS))
    for name in config.generated.keys() & {*manifest(), *OWN}:
        raise DomainsimError(f"generated.{name}: that is a real corpus's name. Choose another.")
    corpora = {*manifest(), *OWN, *config.generated}
    for name in set(corpus_names(config)) - corpora:
        raise DomainsimError(unknown_name("corpus", name, corpora))
    for name in own_paths(config).keys() - set(corpus_names(config)):
        raise DomainsimError(f"study {config.study} does not read {OWN[name].key}. Leave out one of the two.")
    if config.reading != Reading():
        from domainsim.corpus.io.reading import check_options

        check_options(config.reading)
    ids = {
        "measures": sorted(_ids(config.measures)),
        "taggers": sorted(set(config.taggers)),
        "stability": {"measures": _ids(config.stability.measures)},
        "cross_domain": {
            "plotted": _ids(config.cross_domain.plotted),
            "matrix_measure": parse_measure(config.cross_domain.matrix_measure).id,
        },
    }
    return Config(**merged(config.model_dump(), ids))


def _ids(measures: list[str]) -> list[str]:
    return list(dict.fromkeys(parse_measure(text).id for text in measures))
