"""Self-training, and the indicator of whether it will help (4.4).

d1 is the distance from the test corpus to the training corpus, d2 from the unlabelled corpus to the training
corpus, and d3 from the test corpus to the unlabelled corpus.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.learners.tagger import Tagger
from domainsim.measures.registry import Measure, parse_measure

_TINY = 1e-300


def self_train(tagger: Tagger, train: Corpus, unlabelled: Corpus) -> Tagger:
    """Tag the unlabelled corpus, and learn from it together with the training corpus."""
    return tagger.fit(concatenate([train, tagger.fit(train).predict(unlabelled)], train.name))


def expects_gain(d1: Any, d3: Any, threshold: Any = 1) -> Any:
    """Eq. 4.13 and 4.14: d1/d3 > K. A tie expects none."""
    return d1 > threshold * d3


def indicator(d1: Any, d2: Any, d3: Any) -> Any:
    """Eq. 4.17. Its sign is the advice. On the negative side a lower value is the better case."""
    size = sum(1 / np.maximum(distance, _TINY) for distance in (d1, d2, d3))
    return np.where(expects_gain(d1, d3), size, -size)


def indicator_measures(ids: Iterable[str]) -> list[Measure]:
    """Those that give a positive distance, which Rényi above 1 and MMD² need not."""
    measures = map(parse_measure, dict.fromkeys([DEFAULT_MEASURE, *ids]))
    return [
        measure
        for measure in measures
        if measure.family.direction != "none"
        and measure.id != "mmd2"
        and not (measure.id.startswith("renyi") and (measure.parameter or 0) > 1)
    ]
