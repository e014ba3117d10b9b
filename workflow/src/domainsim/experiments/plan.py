"""Look at the data before anything is trained: which sections can run, and why the others cannot."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from domainsim.config.folds import Folds
from domainsim.config.roles import Role
from domainsim.corpus.folds import check_foldable, cut_folds
from domainsim.errors import DomainsimError, counted
from domainsim.experiments.sections import SECTIONS, Section
from domainsim.files import StrPath
from domainsim.study.roles import AbsentError, role_corpus, role_sample, sample_size

#: The version of everything under `results/<study>/`.
RESULTS_VERSION = 1
#: Work grows with the square of the domains or faster, and more than these are mostly documents.
MAX_DOMAINS = 30
Facts = dict[str, Any]


def describe_role(paths: Iterable[StrPath], role: Role, folds: Folds, seed: int) -> Facts:
    """What a role's corpus is like, and what keeps a tagger from training on it, if anything."""
    try:
        corpus = role_corpus(paths, role)
    except AbsentError as error:
        return {"absent": str(error), "notes": []}
    facts: Facts = {"absent": None, "corpora": sorted(role.corpora)}
    facts |= {"domains": list(corpus.domains), "tokens": corpus.n_tokens}
    facts |= {"trees": bool(corpus.trees), "notes": [f"{corpus.name}: {note}" for note in corpus.notes]}
    facts |= {"fold_sentences": 0, "fold_tokens": None, "other_sample": False, "obstacle": None}
    if role.size and (size := sample_size(corpus, role)) < role.size:
        shortfall = f"{size:,} {role.equal} a domain, not {role.size:,}, because its smallest has no more"
        facts["notes"].append(f"{corpus.name}: sampled to {shortfall}")
    try:
        corpus.require_tags("training a tagger")
        sample = role_sample(corpus, role, role.equal, seed)
        check_foldable(corpus, folds.count, folds.unit)  # the sample would blame another domain
        parts = cut_folds(sample, folds.count, folds.unit, seed).parts.values()
        facts["fold_sentences"] = min(map(len, parts))
        facts["fold_tokens"] = round(np.mean([sample.lengths[sentences].sum() for sentences in parts]))
    except DomainsimError as error:
        facts["obstacle"] = str(error)
        return facts
    with suppress(DomainsimError):  # equal in the other unit, a domain of long sentences may have too few
        other = role_sample(corpus, role, "tokens" if role.equal == "sentences" else "sentences", seed)
        check_foldable(other, folds.count, folds.unit)
        facts["other_sample"] = True
    return facts


def make_plan(roles: Mapping[str, Facts], only: Sequence[str] = ()) -> dict[str, Any]:
    """`only` names the sections to run, if not all. The contest takes each role with data of its own."""
    obstacles = {key: _obstacle(section, roles) for key, section in SECTIONS.items()}
    obstacles |= {
        key: "The config's `sections` leaves it out." for key in SECTIONS if only and key not in only
    }
    contest = SECTIONS["prediction"]
    suited = {
        (*roles[r]["corpora"], *roles[r]["domains"], roles[r]["tokens"]): r
        for r in ("treebanks", "second", "main")
        if not _obstacle(contest._replace(role=r), roles)
    }
    return {
        "results_version": RESULTS_VERSION,
        "roles": roles,
        "contest": sorted(suited.values()),
        "run": [key for key, obstacle in obstacles.items() if not obstacle],
        "left_out": {key: obstacle for key, obstacle in obstacles.items() if obstacle},
    }


def _obstacle(section: Section, roles: Mapping[str, Facts]) -> str | None:
    for earlier in section.after:
        if obstacle := _obstacle(SECTIONS[earlier], roles):
            return obstacle
    if section.role is None:
        return None
    if not roles:
        return (
            "The study gives no corpus to any role. A `roles` block copied from config/config.yaml empties "
            "them: list only the keys that you change."
        )
    if (facts := roles.get(section.role)) is None:
        return f"The study gives no corpus to roles.{section.role}."
    if facts["absent"]:
        return facts["absent"]
    if section.trees and not facts["trees"]:
        return "It needs constituent trees, and the corpus has none."
    found = f"the corpus has {counted(len(facts['domains']), 'domain')}"
    if len(facts["domains"]) < section.min_domains:
        return f"It needs {section.min_domains} domains, and {found}."
    if len(facts["domains"]) > MAX_DOMAINS and (section.trains or section.min_domains > 1):
        return f"It takes at most {MAX_DOMAINS} domains, and {found}. Group them with a pattern or a sheet."
    if section.trains and facts["obstacle"]:
        return facts["obstacle"]
    if (fewest := facts["fold_sentences"]) < section.fold_sentences:
        return f"It needs {section.fold_sentences} sentences in each fold, and one has {fewest}."
    return None
