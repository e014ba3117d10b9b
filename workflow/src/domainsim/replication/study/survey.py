"""Look at each role's corpus, and write the plan."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from domainsim.corpus.folds import check_foldable, cut_folds
from domainsim.errors import DomainsimError
from domainsim.files import StrPath, write_json
from domainsim.replication.study.config.folds import Folds
from domainsim.replication.study.config.roles import Role, other_unit
from domainsim.replication.study.plan import Facts, make_plan
from domainsim.replication.study.roles import AbsentError, role_corpus, role_sample, sample_size
from domainsim.replication.study.section import Needs


def describe_role(paths: Iterable[StrPath], role: Role, folds: Folds, seed: int) -> Facts:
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
        "notes": [f"{corpus.name}: {note}" for note in corpus.notes],
        "fold_sentences": 0,  # in the smallest fold
        "fold_tokens": None,  # in the mean fold
        "other_sample": False,  # whether a sample that is equal in the other unit can be folded too
        "obstacle": None,
    }
    if role.size and (size := sample_size(corpus, role)) < role.size:
        shortfall = f"{size:,} {role.equal} a domain, not {role.size:,}, because its smallest has no more"
        facts["notes"].append(f"{corpus.name}: sampled to {shortfall}")

    try:
        corpus.require_tags("training a tagger")
        sample = role_sample(corpus, role, role.equal, seed)
        check_foldable(corpus, folds.count, folds.unit)  # the sample would blame another domain
        parts = cut_folds(sample, folds.count, folds.unit, seed).parts.values()
    except DomainsimError as error:
        return facts | {"obstacle": str(error)}
    facts["fold_sentences"] = min(map(len, parts))
    facts["fold_tokens"] = round(np.mean([sample.lengths[sentences].sum() for sentences in parts]))

    with suppress(DomainsimError):  # at equal tokens, a domain of long sentences may have too few of them
        check_foldable(role_sample(corpus, role, other_unit(role.equal), seed), folds.count, folds.unit)
        facts["other_sample"] = True
    return facts


def write_plan(
    corpora: list[Path],
    plan: Path,
    roles: dict[str, Role],
    folds: Folds,
    seed: int,
    needs: list[tuple[str, Needs]],
    only: list[str],
) -> None:
    files = {path.stem: path for path in corpora}
    facts = {
        name: describe_role([files[corpus] for corpus in role.corpora], role, folds, seed)
        for name, role in roles.items()
    }
    write_json(plan, make_plan(facts, dict(needs), only))
