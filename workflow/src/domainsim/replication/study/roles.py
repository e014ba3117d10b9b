"""From a study's corpora to the domains of one role, and their equal-sized sample."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.corpus.domains import keep_domains, merge_domains
from domainsim.corpus.sampling import Unit, domain_sizes, equalise
from domainsim.corpus.store import load_corpus
from domainsim.errors import DomainsimError
from domainsim.files import StrPath
from domainsim.replication.study.config.roles import Role


class AbsentError(DomainsimError):
    """An optional corpus could not be fetched."""


def role_corpus(paths: Iterable[StrPath], role: Role) -> Corpus:
    """The role's corpora as one, with its domains merged and chosen."""
    if not role.corpora:
        raise DomainsimError(
            "the study gives no corpus to the role that this result needs. See `roles` in the config."
        )
    corpora = [_loaded(Path(path), _version_of(Path(path))) for path in paths]
    if reasons := [corpus.notes[0] for corpus in corpora if not corpus.n_sentences]:
        raise AbsentError(" ".join(reasons))
    corpus = concatenate(corpora, "+".join(role.corpora))
    return keep_domains(merge_domains(corpus, role.merge), role.domains)


@lru_cache(maxsize=2)
def _loaded(path: Path, version: tuple[int, ...]) -> Corpus:
    """A job of the panel asks for the same corpus once for each seed."""
    return load_corpus(path)


def _version_of(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def sample_size(corpus: Corpus, role: Role) -> int:
    """The role's size, or the smallest domain's if that is less."""
    smallest = min(domain_sizes(corpus, role.equal).values())
    return min(role.size or smallest, smallest)


def role_sample(corpus: Corpus, role: Role, equal: Unit, seed: int) -> Corpus:
    """A sample whose domains have equal sentences or equal tokens.

    With the other unit than the role's, each is as large as the smallest domain of the role's own sample.
    """
    sample = equalise(corpus, role.equal, sample_size(corpus, role), seed)
    if equal == role.equal:
        return sample
    return equalise(corpus, equal, min(domain_sizes(sample, equal).values()), seed)
