"""The domains that stand for those of the BNC which the dissertation singles out."""

from domainsim.config.named_domains import NamedDomains
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import domain_sizes
from domainsim.errors import unknown_name
from domainsim.runtime.jobs import logger


def named_domains(corpus: Corpus, given: NamedDomains) -> dict[str, str]:
    """Where the study names none that the corpus has, it is chosen by a rule that looks at no result."""
    tokens, sentences = domain_sizes(corpus, "tokens"), domain_sizes(corpus, "sentences")
    by_length = sorted(tokens, key=lambda domain: tokens[domain] / sentences[domain])

    def choose(name: str | None, by_rule: list[str], unlike: str = "") -> str:
        """Two of them are a figure's training and test domain, and must then differ."""
        return next(
            (domain for domain in [name, *by_rule] if domain in tokens and domain != unlike), by_rule[0]
        )

    by_size = sorted(tokens, key=tokens.__getitem__, reverse=True)
    imaginative = choose(given.imaginative, by_length)
    science = choose(given.science, by_length[::-1], unlike=imaginative)
    named = {
        "imaginative": imaginative,
        "science": science,
        "applied_science": choose(given.applied_science, [science], unlike=imaginative),
        "arts": choose(given.arts, by_size, unlike=science),
        "world_affairs": choose(given.world_affairs, by_size),
    }
    for key, name in given:
        if name and name != named[key]:
            taken = f"{name!r} is the other domain of its figure."
            why = taken if name in tokens else unknown_name("domain", name, tokens)
            logger.warning("Warning: named_domains.%s: %s Using %r instead.", key, why, named[key])
    return named
