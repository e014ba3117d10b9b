"""Self-training, and the indicator of whether it will help (4.4).

d1 is the distance from the test corpus to the training corpus, d2 from the unlabelled corpus to the training
corpus, and d3 from the test corpus to the unlabelled corpus.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.learners.tagger import Tagger
from domainsim.measures.registry import Measure, parse_measure

#: Stands in for a distance of 0, which eq. 4.17 would divide by.
_TINY = 1e-300


def self_train(tagger: Tagger, train: Corpus, unlabelled: Corpus) -> Tagger:
    """Tag the unlabelled corpus, and learn from it together with the training corpus."""
    self_labelled = tagger.fit(train).predict(unlabelled)
    return tagger.fit(concatenate([train, self_labelled], train.name))


def expects_gain(d1: Any, d3: Any, threshold: Any = 1) -> Any:
    """Eq. 4.13 and 4.14: d1/d3 > K. A tie expects none."""
    return d1 > threshold * d3


def indicator(d1: Any, d2: Any, d3: Any) -> Any:
    """Eq. 4.17. Its sign is the advice. On the negative side a lower value is the better case."""
    size = sum(1 / np.maximum(distance, _TINY) for distance in (d1, d2, d3))
    return np.where(expects_gain(d1, d3), size, -size)


def indicator_measures(ids: Iterable[str]) -> list[Measure]:
    """The default measure, and those of `ids` that the indicator can use."""
    measures = map(parse_measure, dict.fromkeys([DEFAULT_MEASURE, *ids]))
    return [measure for measure in measures if gives_positive_distance(measure)]


def gives_positive_distance(measure: Measure) -> bool:
    """Rényi above 1 and MMD² can be negative, and some measures are no distance at all."""
    if measure.name == "renyi":
        return (measure.parameter or 0) < 1
    return measure.family.direction != "none" and measure.name != "mmd2"
