"""The members of a run: the study itself, each corpus and seed of its panel, and each variant of it.

A member is a config with a folder of its own below `results/`. The workflow's rules tell members apart by
the wildcard `member`, whose value is that folder.
"""

from typing import Any, NamedTuple

from domainsim.errors import DomainsimError
from domainsim.replication.study.config.panel import PanelCorpus
from domainsim.replication.study.config.study import Config
from domainsim.replication.study.loading import merged
from domainsim.replication.study.section import Section, Sections
from domainsim.settings import parse

#: Other ways to read the dissertation's text, as changes to the config.
READINGS: dict[str, dict[str, Any]] = {
    "equal-tokens": {"roles": {"main": {"equal": "tokens", "size": None}}},
    "four-fifths": {"folds": {"train_on": "rest"}},
    "document-folds": {"folds": {"unit": "document"}},
    "smoothed-renyi": {"measure_options": {"renyi_smoothing": "all"}},
    "tags-as-distributed": {"tags_as_distributed": True},
}
#: Each of those in words.
READING_NAMES = {
    "equal-tokens": "equal tokens in each domain",
    "four-fifths": "training on all folds but one",
    "document-folds": "folds by document",
    "smoothed-renyi": "smoothed Rényi",
    "tags-as-distributed": "tags as distributed",
}
DEFAULT_READING = "default"
#: No claim rests on the sample that is equal in the other unit.
_NO_SECOND_SAMPLE = {"cross_domain": {"both_normalisations": False}}
#: The roles that a corpus of the panel fills.
_PANEL_ROLES = ("main", "selection")
#: The panel sets these itself, or they say where the study's own corpora are.
_NOT_PANEL_SETTINGS = {
    "study", "name", "seed", "roles", "named_domains", "panel", "panel_options", "robustness",
    "generated", "bnc", "accept_licence", "bnc_url", "ontonotes", "genia", "corpus", "reading",
}  # fmt: skip


class PanelMember(NamedTuple):
    corpus: str
    reading: str
    seed: int
    config: Config


def run_name(study: Config) -> str:
    """Return the name of the study's folder below `results/`."""
    return study.name or study.study


def panel_members(study: Config, sections: Sections) -> dict[str, PanelMember]:
    """By their folders: each corpus with each seed, and with the first seed under its other readings."""
    base = _panel_base(study)
    runnable = [name for name, section in sections.items() if is_for_the_panel(section)]
    limits = [limit for limit in (study.sections, base["sections"]) if limit]
    wanted = [name for name in runnable if all(name in limit for limit in limits)]
    members = {}
    for corpus in study.panel if wanted else []:
        on_corpus = base | _as_only_corpus(corpus, study) | {"sections": wanted}
        folder = f"{run_name(study)}/panel/{corpus.name}"
        for seed in range(study.seed, study.seed + study.panel_options.seeds):
            config = study.model_validate(on_corpus | {"seed": seed})
            members[f"{folder}/seed-{seed}"] = PanelMember(corpus.name, DEFAULT_READING, seed, config)
        for reading in corpus.readings if "cross-domain" in wanted else []:
            changes = READINGS[reading] | {"sections": ["cross-domain"]}
            config = study.model_validate(merged(on_corpus, changes))
            members[f"{folder}/{reading}"] = PanelMember(corpus.name, reading, study.seed, config)
    return members


def is_for_the_panel(section: Section) -> bool:
    return section.file("claims.py").exists() and not why_not_in_the_panel(section)


def why_not_in_the_panel(section: Section) -> str | None:
    """The panel has only tagged domains. This says what else a section needs, if anything."""
    if section.needs.role in _PANEL_ROLES:
        return None
    if section.needs.role is None:
        return "It runs on generated instances, and uses no corpus."
    if section.needs.role == "second":
        return "It needs a second corpus, and each corpus of the panel runs alone."
    return "It needs constituent trees with English prepositional phrases."


def _panel_base(study: Config) -> dict[str, Any]:
    """The study's config with the changes that hold for the whole panel."""
    changes = study.panel_options.settings or {}
    if fixed := changes.keys() & _NOT_PANEL_SETTINGS:
        raise DomainsimError(f"config: panel_options.settings cannot change {min(fixed)}. Remove that key.")
    values = merged(merged(study.model_dump(), _NO_SECOND_SAMPLE), changes)
    return parse(type(study), values, "config: panel_options.settings").model_dump()


def _as_only_corpus(corpus: PanelCorpus, study: Config) -> dict[str, Any]:
    role = {"corpora": [corpus.name], "merge": corpus.merge, "domains": corpus.domains}
    main = role | {"equal": study.roles.main.equal, "size": corpus.size}
    return {
        "roles": {"main": main, "selection": role},
        "named_domains": corpus.named_domains.model_dump(),
        "panel": [corpus],
    }


def robustness_variants(study: Config, sections: Sections) -> dict[str, Config]:
    """By their folders: the study with each further seed, and under each other reading."""
    seeds = range(study.seed + 1, study.seed + 1 + study.robustness.seeds)
    changes = {f"seed-{seed}": {"seed": seed} for seed in seeds}
    changes |= {name: READINGS[name] for name in study.robustness.readings}

    by_default = [name for name, section in sections.items() if section.in_variants]
    in_every_variant = {
        "sections": study.robustness.sections or study.sections or by_default,
        "panel": [],
        **_NO_SECOND_SAMPLE,
    }
    base = merged(study.model_dump(), in_every_variant)
    return {
        f"{run_name(study)}/robustness/{name}": type(study)(**merged(base, change))
        for name, change in changes.items()
    }
