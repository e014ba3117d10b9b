"""The domains that stand for those of the BNC which the dissertation singles out."""

from domainsim.config import NamedDomains
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import domain_sizes


def named_domains(corpus: Corpus, given: NamedDomains) -> dict[str, str]:
    """Where the study names none that the corpus has, it is chosen by a rule that looks at no result."""
    tokens, sentences = domain_sizes(corpus, "tokens"), domain_sizes(corpus, "sentences")
    by_length = sorted(tokens, key=lambda domain: tokens[domain] / sentences[domain])
    imaginative = given.imaginative if given.imaginative in tokens else by_length[0]
    others = [domain for domain in by_length if domain != imaginative] or by_length
    return {
        "imaginative": imaginative,
        "science": given.science if given.science in others else others[-1],
        "world_affairs": given.world_affairs
        if given.world_affairs in tokens
        else max(tokens, key=tokens.__getitem__),
    }
