"""Look at each role's corpus, and write the plan."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from domainsim.corpus.folds import check_foldable, cut_folds, fewest_documents
from domainsim.errors import DomainsimError
from domainsim.files import StrPath, write_json
from domainsim.replication.study.config.folds import Folds
from domainsim.replication.study.config.roles import Role, other_unit
from domainsim.replication.study.plan import MAX_DOMAINS, Facts, make_plan
from domainsim.replication.study.roles import AbsentError, role_corpus, role_sample, sample_size
from domainsim.replication.study.section import Needs
from domainsim.scoring.taggings import metric_for

#: A domain often shows in the name of a file as its first word, its first two words or its first letters.
_USUAL_PATTERNS = (r"^([^\W\d_]+)", r"^([^\W_]+[-_][^\W\d_]+)", r"^(\w\w)", r"^(\w)")


def describe_role(
    paths: Iterable[StrPath], role: Role, folds: Folds, seed: int, metric: str = "auto"
) -> Facts:
    """What a role's corpus is like, and what keeps a tagger from training on it, if anything."""
    try:
        corpus = role_corpus(paths, role)
    except AbsentError as error:
        return {"absent": str(error), "notes": []}

    facts: Facts = {
        "absent": None,
        "corpora": sorted(role.corpora),
        "domains": list(corpus.domains),
        "tokens": corpus.n_tokens,
        "trees": bool(corpus.trees),
        "labels_texts": corpus.labels_texts,
        "tag_column": corpus.tag_column,
        "notes": [f"{corpus.name}: {note}" for note in corpus.notes],
        "fold_sentences": 0,  # in the smallest fold
        "fold_tokens": None,  # in the mean fold
        "other_sample": False,  # whether a sample that is equal in the other unit can be folded too
        "obstacle": None,
    }
    if len(corpus.domains) > MAX_DOMAINS:  # before any work that grows with their number
        return facts | {"obstacle": _too_many(corpus.domains)}
    if role.size and (size := sample_size(corpus, role)) < role.size:
        shortfall = f"{size:,} {role.equal} a domain, not {role.size:,}, because its smallest has no more"
        facts["notes"].append(f"{corpus.name}: sampled to {shortfall}")

    try:
        corpus.require_tags("training a tagger")
        sample = role_sample(corpus, role, role.equal, seed)
        facts["metric"] = metric_for(sample, metric)
        check_foldable(corpus, folds.count, folds.unit)  # the sample would blame another domain
        parts = cut_folds(sample, folds.count, folds.unit, seed).parts.values()
    except DomainsimError as error:
        return facts | {"obstacle": str(error)}
    facts["documents"] = fewest_documents(sample)
    facts["fold_sentences"] = min(map(len, parts))
    facts["fold_tokens"] = round(np.mean([sample.lengths[sentences].sum() for sentences in parts]))

    with suppress(DomainsimError):  # at equal tokens, a domain of long sentences may have too few of them
        check_foldable(role_sample(corpus, role, other_unit(role.equal), seed), folds.count, folds.unit)
        facts["other_sample"] = True
    return facts


def write_plan(
    corpora: list[Path],
    plans: list[Path],
    roles: dict[str, Role],
    folds: Folds,
    seeds: list[int],
    needs: list[tuple[str, Needs]],
    only: list[str],
    is_study: bool,
    metric: str = "auto",
) -> None:
    """Write one plan to all of `plans`. It has the sections that the data allows under every seed."""
    files = {path.stem: path for path in corpora}
    facts = {}
    for name, role in roles.items():
        each = [
            describe_role([files[one] for one in role.corpora], role, folds, seed, metric) for seed in seeds
        ]
        facts[name] = min(each, key=lambda found: found.get("fold_sentences", 0))
        if "documents" in facts[name]:
            facts[name]["documents"] = min(found["documents"] for found in each)
        if is_study and len(facts[name].get("domains", ())) > MAX_DOMAINS:
            raise DomainsimError(f"{'+'.join(role.corpora)}: {facts[name]['obstacle']}")
    for plan in plans:
        write_json(plan, make_plan(facts, dict(needs), only))


def _too_many(domains: Sequence[str]) -> str:
    """Say that these are too many, with a pattern that would group their names if a usual one does."""
    problem = f"It has {len(domains):,} domains, such as {domains[0]!r}, and a study takes {MAX_DOMAINS}."
    for pattern in _USUAL_PATTERNS:
        found = [re.search(pattern, name) for name in domains]
        groups = sorted({match[1] for match in found if match})
        if all(found) and 2 <= len(groups) <= MAX_DOMAINS:
            return (
                f"{problem} If they are documents, --domain-pattern '{pattern}' (in a config, "
                f"reading.domain_pattern) groups their names into: {', '.join(groups)}."
            )
    return f"{problem} Group them with --domain-pattern REGEX, or with --domain-sheet FILE."
