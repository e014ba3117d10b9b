"""From a study's corpora to the domains of one role."""

from collections.abc import Iterable

from domainsim.config import Role
from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.corpus.extraction import keep_domains, merge_domains
from domainsim.corpus.store import load_corpus
from domainsim.files import StrPath


def role_corpus(paths: Iterable[StrPath], role: Role) -> Corpus:
    """The role's corpora as one, with its domains merged and chosen."""
    corpus = concatenate([load_corpus(path) for path in paths], "+".join(role.corpora))
    return keep_domains(merge_domains(corpus, role.merge), role.domains)
