"""Look at the data before anything is trained: which sections can run, and why the others cannot."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from domainsim.config import Folds, Role
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.sampling import equalise
from domainsim.errors import DomainsimError, counted
from domainsim.experiments.sections import SECTIONS, Section

#: The version of everything under `results/<study>/`.
RESULTS_VERSION = 1


def describe_role(corpus: Corpus, role: Role, folds: Folds, seed: int) -> dict[str, Any]:
    """What a role's corpus is like, and what keeps a tagger from training on it, if anything."""
    facts: dict[str, Any] = {"domains": list(corpus.domains), "tokens": corpus.n_tokens}
    facts |= {"notes": list(corpus.notes), "fold_tokens": None, "obstacle": None}
    try:
        corpus.require_tags("training a tagger")
        sample = equalise(corpus, role.equal, role.size, seed)
        parts = cut_folds(sample, folds.count, folds.unit, seed).parts.values()
        facts["fold_tokens"] = round(np.mean([sample.lengths[sentences].sum() for sentences in parts]))
    except DomainsimError as error:
        facts["obstacle"] = str(error)
    return facts


def make_plan(roles: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    obstacles = {key: _obstacle(section, roles) for key, section in SECTIONS.items()}
    return {
        "results_version": RESULTS_VERSION,
        "roles": roles,
        "run": [key for key, obstacle in obstacles.items() if not obstacle],
        "left_out": {key: obstacle for key, obstacle in obstacles.items() if obstacle},
    }


def _obstacle(section: Section, roles: Mapping[str, dict[str, Any]]) -> str | None:
    if section.role is None:
        return None
    if (facts := roles.get(section.role)) is None:
        return f"The study gives no corpus to roles.{section.role}."
    if len(facts["domains"]) < section.min_domains:
        found = counted(len(facts["domains"]), "domain")
        return f"It needs {section.min_domains} domains, and the {section.role} corpus has {found}."
    return facts["obstacle"] if section.trains else None
