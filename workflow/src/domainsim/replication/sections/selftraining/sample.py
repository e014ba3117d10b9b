"""The sample that self-training runs on: each domain with equal tokens."""

from pathlib import Path

from domainsim.corpus.sampling import without_unused_words
from domainsim.corpus.store import save_corpus
from domainsim.files import write_json
from domainsim.replication.study.config.named_domains import NamedDomains
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.named_domains import named_domains
from domainsim.replication.study.roles import role_corpus, role_sample


def write_sample(
    corpora: list[Path], sample: Path, domains: Path, role: Role, named: NamedDomains, tokens: int, seed: int
) -> None:
    corpus = role_corpus(corpora, role)
    drawn = role_sample(corpus, Role(equal="tokens", size=tokens), "tokens", seed)
    save_corpus(without_unused_words(drawn), sample)
    write_json(domains, named_domains(corpus, named))
