"""The dissertation's distances between the words of two domains."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from domainsim.arrays import Floats
from domainsim.measures.divergences import jensen_shannon, kl
from domainsim.methods.estimation.domain import Domain
from domainsim.methods.estimation.words import aligned_frequencies

MEASURES: dict[str, Callable[[Floats, Floats], float]] = {"kl": kl, "js": jensen_shannon}
_MAX_TOKENS = 20_000


class Distances:
    """Measures domains at one number of tokens, since a distance grows as the samples shrink."""

    def __init__(self, reference: Sequence[Domain]) -> None:
        sizes = [len(domain.words.tokens()) for domain in reference if domain.words]
        #: The lower quartile, so that one very small domain does not blur the distances between all others.
        self._size = min(_MAX_TOKENS, int(np.quantile(sizes, 0.25))) if sizes else 0
        self._counts: dict[Domain, Counter[str]] = {}
        self._known: dict[tuple[Domain, Domain], dict[str, float]] = {}

    def between(self, test: Domain, train: Domain, measure: str) -> float:
        """Return the distance between two domains, which must both have words."""
        if (test, train) not in self._known:
            frequencies = aligned_frequencies(self._sample(test), self._sample(train))
            self._known[test, train] = {name: function(*frequencies) for name, function in MEASURES.items()}
        return self._known[test, train][measure]

    def _sample(self, domain: Domain) -> Counter[str]:
        if domain not in self._counts:
            self._counts[domain] = Counter(domain.words.tokens()[: self._size])
        return self._counts[domain]
