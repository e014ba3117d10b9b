"""Order training corpora for a target."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import sample_tokens
from domainsim.measures.distance import apply_by_id
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import MeasureLike, require_measure

_SAMPLES = 3


def candidate_distances(
    target: Corpus,
    candidates: Sequence[Corpus],
    measure: MeasureLike,
    seed: int,
    options: MeasureOptions | None = None,
) -> tuple[list[float], list[float]]:
    """The target's distance to each whole candidate, and to samples of it of the smallest one's size.

    A larger corpus lacks fewer words, and trains a better tagger for that very reason. So the first list says
    which to train on, and the second which kind of text to get more of.
    """
    options = options or MeasureOptions()
    target, *candidates = comparable([target, *candidates], options.lowercase)
    test = Profile(target)
    size = min(corpus.n_tokens for corpus in candidates)

    def distance_to(corpus: Corpus) -> float:
        return require_measure(measure).as_distance(apply_by_id(measure, test, Profile(corpus), options))

    def mean_distance_to_samples(corpus: Corpus) -> float:
        if not corpus.has_order:  # word counts are sampled token by token
            documents = np.repeat(corpus.document_ids, corpus.lengths)
            corpus = replace(corpus, offsets=np.arange(corpus.n_tokens + 1), document_ids=documents)
        samples = (sample_tokens(corpus, size, seed, draw) for draw in range(_SAMPLES))
        return sum(map(distance_to, samples)) / _SAMPLES

    return list(map(distance_to, candidates)), list(map(mean_distance_to_samples, candidates))
