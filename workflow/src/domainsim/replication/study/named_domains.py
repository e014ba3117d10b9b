"""The domains that stand for those of the BNC which the dissertation singles out."""

import logging

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import domain_sizes
from domainsim.errors import unknown_name
from domainsim.replication.study.config.named_domains import NamedDomains

logger = logging.getLogger(__name__)


def named_domains(corpus: Corpus, given: NamedDomains) -> dict[str, str]:
    """Where the study names none that the corpus has, one is chosen by a rule that looks at no result."""
    tokens = domain_sizes(corpus, "tokens")
    sentences = domain_sizes(corpus, "sentences")
    shortest_sentences_first = sorted(tokens, key=lambda domain: tokens[domain] / sentences[domain])
    largest_first = sorted(tokens, key=tokens.__getitem__, reverse=True)

    def choose(name: str | None, by_rule: list[str], unlike: str = "") -> str:
        """`unlike` is the other domain of a figure that needs two, one to train on and one to test on."""
        usable = (domain for domain in [name, *by_rule] if domain in tokens and domain != unlike)
        return next(usable, by_rule[0])

    imaginative = choose(given.imaginative, shortest_sentences_first)
    science = choose(given.science, shortest_sentences_first[::-1], unlike=imaginative)
    named = {
        "imaginative": imaginative,
        "science": science,
        "applied_science": choose(given.applied_science, [science], unlike=imaginative),
        "arts": choose(given.arts, largest_first, unlike=science),
        "world_affairs": choose(given.world_affairs, largest_first),
    }
    for key, name in given:
        if name and name != named[key]:
            taken = f"{name!r} is the other domain of its figure."
            why = taken if name in tokens else unknown_name("domain", name, tokens)
            logger.warning("Warning: named_domains.%s: %s Using %r instead.", key, why, named[key])
    return named
