"""A study's settings: the defaults, its overlay and the user's changes, checked before any job starts."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import create_model

from domainsim.errors import DomainsimError, input_error, unknown_name
from domainsim.files import PROJECT
from domainsim.io.options import Reading
from domainsim.io.sources import name_of
from domainsim.labels import SYNTHETIC_MARK
from domainsim.learners.patterns import check_patterns
from domainsim.learners.registry import TAGGERS
from domainsim.replication.datasets.manifest import manifest
from domainsim.replication.study.config.roles import Role, Roles
from domainsim.replication.study.config.study import Config
from domainsim.replication.study.inputs import OWN, missing_corpora, own_files, own_paths, reading_for
from domainsim.replication.study.measure_ids import resolved_ids
from domainsim.replication.study.panel_corpora import completed_panel, panel_files
from domainsim.replication.study.section import Sections
from domainsim.replication.study.taggers import configured_tagger
from domainsim.settings import Settings, parse

CONFIG = PROJECT / "config"


def studies() -> list[str]:
    return sorted(path.stem for path in CONFIG.glob("*.yaml") if path.stem != "config")


def config_model(sections: Sections) -> type[Config]:
    """The shared settings, and a block for each section that has settings of its own."""
    return _model_with(tuple((s.folder, s.settings) for s in sections.values() if s.settings))


@cache  # configs are equal only if they are of the very same class
def _model_with(blocks: tuple[tuple[str, type[Settings]], ...]) -> type[Config]:
    fields: dict[str, Any] = {name: (model, model()) for name, model in blocks}
    return create_model("Config", __base__=Config, **fields)


def load_study(changes: Mapping[str, Any], sections: Sections) -> Config:
    """Lay the study's overlay over `config/config.yaml`, and `changes` over both."""
    defaults = read_config(CONFIG / "config.yaml")
    # Only `config.yaml` itself leaves every role empty. In a copy of it, from this release or an earlier one,
    # the untouched defaults must not undo the overlay.
    if changes.get("roles") == defaults["roles"]:
        changes = _edits(changes, defaults)

    study = _study_name(defaults, changes)
    values = merged(merged(defaults, read_config(CONFIG / f"{study}.yaml")), {**changes, "study": study})
    config = parse(config_model(sections), values, "config")
    try:
        _check_names(config, sections)
        measures = sorted(resolved_ids(config.measures, config.plugins))
        config = _with_measures_of_sections(config)
        panel = completed_panel(config, corpus_names(config))
    except DomainsimError as error:
        raise DomainsimError(f"config: {error}") from None
    # In one order, so that reordering a list reruns nothing.
    taggers = sorted(set(config.taggers))
    update = {"measures": measures, "taggers": taggers, "panel": panel, "roles": _trimmed_roles(config)}
    return config.model_copy(update=update)


def _with_measures_of_sections(config: Any) -> Config:
    """Check the measures that the sections' blocks name. Only `stability` computes its own."""
    resolved_ids([*config.cross_domain.plotted, config.cross_domain.matrix_measure], config.plugins)
    measures = resolved_ids(config.stability.measures, config.plugins)
    return config.model_copy(update={"stability": config.stability.model_copy(update={"measures": measures})})


def _trimmed_roles(config: Config) -> Roles:
    """A role that lacks a licensed corpus cannot run, so its other corpora need not be fetched or read."""
    missing = missing_corpora(config)
    trimmed = {
        name: role.model_copy(update={"corpora": lacking})
        for name, role in config.roles
        if (lacking := [corpus for corpus in role.corpora if corpus in missing])
    }
    return config.roles.model_copy(update=trimmed)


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
    names = [name for name in corpus_names(config) if name in OWN and name not in missing_corpora(config)]
    in_roles = {
        name: own_files(config, name) for name in names if name in own_paths(config) or name not in manifest()
    }
    return in_roles | {corpus.name: panel_files(corpus) for corpus in config.panel if corpus.path}


def own_source(config: Config, name: str) -> tuple[str, Reading]:
    """The path of one of those corpora, and how to read it."""
    for corpus in config.panel:
        if corpus.name == name and corpus.path:
            return corpus.path, corpus.reading
    return own_paths(config)[name], reading_for(config, name)


def _edits(copy: Mapping[str, Any], original: Mapping[str, Any]) -> dict[str, Any]:
    edits = {key: value for key, value in copy.items() if key not in original or value != original[key]}
    for key, value in edits.items():
        if isinstance(value, Mapping) and isinstance(original.get(key), Mapping):
            edits[key] = _edits(value, original[key])
    return edits


def read_config(path: Path) -> dict[str, Any]:
    """Read a file of settings in YAML, of which JSON is a part."""
    try:
        settings = yaml.safe_load(path.read_bytes()) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise input_error(path, f"is not valid YAML: {error.problem}. Mend that line.", line) from None
    except yaml.YAMLError:
        raise input_error(path, "is not text. Save it as UTF-8.") from None
    if not isinstance(settings, dict):
        raise input_error(path, "holds no settings. Write a `key: value` on each line.")
    return settings


def _study_name(defaults: Mapping[str, Any], changes: Mapping[str, Any]) -> str:
    """The study that is named, or else the one that a corpus's path implies."""
    given = merged(defaults, changes)
    study = str(changes.get("study") or defaults.get("study") or Config().study)
    if not changes.get("study") and study == Config().study:
        if given.get("corpus"):
            study = "custom"
        elif given.get("bnc") or given.get("ontonotes"):
            study = "dissertation"
    if study not in studies():
        raise DomainsimError(f"config: {unknown_name('study', study, studies())}")
    return study


def _check_names(config: Config, sections: Sections) -> None:
    """Check the names that only the registries know."""
    if taken := config.plugins.keys() & TAGGERS.keys():
        raise DomainsimError(f"plugins.{min(taken)}: that is a built-in tagger's name. Choose another.")
    for tagger in config.taggers:
        configured_tagger(config, tagger)
    if config.lead_tagger not in (None, *config.taggers):
        listed = ", ".join(config.taggers)
        raise DomainsimError(f"lead_tagger: {config.lead_tagger} is not among `taggers` ({listed}). Add it.")
    check_patterns(config.mbt)

    if unknown := {*config.sections, *config.robustness.sections} - sections.keys():
        raise DomainsimError(unknown_name("section", min(unknown), sections))

    real_corpora = {*manifest(), *OWN}
    if taken := config.generated.keys() & real_corpora:
        raise DomainsimError(f"generated.{min(taken)}: that is a real corpus's name. Choose another.")
    corpora = {*real_corpora, *config.generated}
    if unknown := set(corpus_names(config)) - corpora:
        raise DomainsimError(unknown_name("corpus", min(unknown), corpora))
    if unused := own_paths(config).keys() - set(corpus_names(config)):
        key = OWN[min(unused)].key
        raise DomainsimError(f"study {config.study} does not read {key}. Leave out one of the two.")

    for reading in (config.reading, *(corpus.reading for corpus in config.panel)):
        if reading != Reading():
            from domainsim.io.corpora import check_options  # slow to import, and seldom needed

            check_options(reading)
