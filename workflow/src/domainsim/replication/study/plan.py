"""Decide, before anything is trained, which sections the data allows, and why it rules out the others."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from domainsim.errors import DomainsimError, counted
from domainsim.files import WORKFLOW_STATE
from domainsim.replication.study.section import Needs

#: The version of everything under `results/<study>/`.
RESULTS_VERSION = 2
#: The folder in which the workflow leaves its answer to `replicate --plan`.
OUTLINES = WORKFLOW_STATE / "outlines"
#: Work grows with the square of the domains or faster, and more than these are mostly documents.
MAX_DOMAINS = 30

#: What `survey.describe_role` found out about a role's corpus.
Facts = dict[str, Any]
Plan = dict[str, Any]


def make_plan(roles: Mapping[str, Facts], needs: Mapping[str, Needs], only: Sequence[str] = ()) -> Plan:
    """`needs` has those of each section, and `only` names the sections to run, if not all."""
    left_out = {}
    for name in needs:
        if only and name not in only:
            left_out[name] = "The config's `sections` leaves it out."
        elif reason := obstacle(needs[name], needs, roles):
            left_out[name] = reason
    return {
        "results_version": RESULTS_VERSION,
        "roles": roles,
        "contest": _contest_roles(needs, roles),
        "run": [name for name in needs if name not in left_out],
        "left_out": left_out,
    }


def presumed_plan(
    filled_roles: Collection[str], known: Mapping[str, Facts], needs: Mapping[str, Needs], only: Sequence[str]
) -> Plan:
    """For dry runs: each role's corpus is as it was last `known` to be, or else suits every section."""
    ideal: Facts = {
        "absent": None,
        "obstacle": None,
        "trees": True,
        "other_sample": True,
        "tokens": 0,
        "domains": range(MAX_DOMAINS),
        "fold_sentences": float("inf"),
    }
    return make_plan(
        {role: known.get(role, {**ideal, "corpora": [role]}) for role in filled_roles}, needs, only
    )


def _contest_roles(needs: Mapping[str, Needs], roles: Mapping[str, Facts]) -> list[str]:
    """The roles that suit the section `prediction`. Of two with the same data, one is enough."""
    role_by_data: dict[tuple[Any, ...], str] = {}
    for role in ("main", "second", "treebanks"):
        if not obstacle(replace(needs["prediction"], role=role), needs, roles):
            facts = roles[role]
            role_by_data.setdefault((*facts["corpora"], *facts["domains"], facts["tokens"]), role)
    return sorted(role_by_data.values())


def obstacle(needs: Needs, all_needs: Mapping[str, Needs], roles: Mapping[str, Facts]) -> str | None:
    """The first reason why the data rules a section out, if there is one."""
    for earlier in needs.sections:
        if reason := obstacle(all_needs[earlier], all_needs, roles):
            return reason
    if needs.role is None:
        return None
    if needs.role not in roles:
        return f"The study gives no corpus to roles.{needs.role}."

    facts = roles[needs.role]
    if facts["absent"]:
        return facts["absent"]
    if needs.trees and not facts["trees"]:
        return "It needs constituent trees, and the corpus has none."

    n_domains = len(facts["domains"])
    found = f"the corpus has {counted(n_domains, 'domain')}"
    if n_domains < needs.domains:
        return f"It needs {needs.domains} domains, and {found}."
    if n_domains > MAX_DOMAINS and (needs.training or needs.domains > 1):
        return f"It takes at most {MAX_DOMAINS} domains, and {found}. Group them with a pattern or a sheet."

    if needs.training and facts["obstacle"]:
        return facts["obstacle"]
    if needs.token_accuracy and not has_token_accuracy(facts):
        if facts["labels_texts"]:
            return "It needs a tag for each token, and the corpus has a label for each text."
        return f"It counts the tokens that are right, and this study's metric is {facts['metric']}."
    if (fewest := facts["fold_sentences"]) < needs.sentences_per_fold:
        return f"It needs {needs.sentences_per_fold} sentences in each fold, and one has {fewest}."
    if (fewest := facts.get("documents", needs.documents)) < needs.documents:
        return f"It needs {needs.documents} documents in each domain, and one has {fewest}."
    return None


def has_token_accuracy(facts: Facts) -> bool:
    """Whether the task is the dissertation's. The plans of earlier releases know of no other."""
    return facts.get("metric", "accuracy") == "accuracy" and not facts.get("labels_texts")


def refuse(section: str, impossible: Path, reason: str) -> None:
    """The job that stands in for a result which was asked for by name, but which the data does not allow."""
    raise DomainsimError(f"the section {section} cannot run on this data. {reason}")
