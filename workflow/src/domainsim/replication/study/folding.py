"""Sample a role's domains to one size, and cut each into folds (3.4.2)."""

from pathlib import Path

from domainsim.corpus import folds as folding
from domainsim.corpus import sampling
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.roles import role_corpus, role_sample


def write_folds(
    corpora: list[Path],
    folds: Path,
    role_settings: Role,
    equal: sampling.Unit,
    count: int,
    unit: folding.Unit,
    seed: int,
) -> None:
    sample = role_sample(role_corpus(corpora, role_settings), role_settings, equal, seed)
    folding.cut_folds(sample, count, unit, seed).save(folds)
