"""Confidence optimal transport (Lu et al. 2023).

It supposes that the target has the reference's mix of labels, hands those labels to the target's units so
that they get the most probability, and takes that probability for the share that is right.
"""

from collections.abc import Sequence

import numpy as np

from domainsim.arrays import Floats
from domainsim.methods.estimation.domain import Domain
from domainsim.scoring import metrics
from domainsim.scoring.outputs import softmax
from domainsim.scoring.spans import is_outside
from domainsim.seeds import stream

_TEMPERATURES = np.geomspace(0.25, 8, 26)
#: A domain is represented by a sample of its units with about this many probabilities.
_SAMPLE_CELLS = 20_000
_MIN_SAMPLE = 500
#: Sinkhorn's smoothing, in units of probability, and when its iteration stops.
_SMOOTHING = 0.02
_TOLERANCE = 1e-3
_MAX_ROUNDS = 300
_LEAST_PROBABILITY = 1e-12


def transport_plan(probs: Floats, mix: Floats) -> Floats:
    """Unit × class: each row sums to 1 and the mean row is `mix`, with nearly the greatest Σ plan · probs."""
    kernel = np.exp(probs / _SMOOTHING)
    scale = mix.copy()
    for _ in range(_MAX_ROUNDS):
        row_sums = kernel @ scale
        shares = scale * ((1 / row_sums) @ kernel) / len(probs)
        if np.abs(shares - mix).sum() < _TOLERANCE:
            break
        scale *= mix / np.maximum(shares, np.finfo(float).tiny)
    return kernel * scale / (kernel @ scale)[:, None]


class Transport:
    """Keeps what it has computed of each domain, since the backtest asks again and again."""

    def __init__(self) -> None:
        self._samples: dict[Domain, tuple[Floats, Floats]] = {}
        self._losses: dict[Domain, Floats] = {}

    def score(self, reference: Sequence[Domain], target: Domain) -> float:
        """Estimate the target's score. Labels are handed to tokens, so span F1 is that of their tags."""
        if any(domain.predictions.has_own_rule for domain in (target, *reference)):
            return np.nan  # the method scores the likeliest class, and knows of no other decision
        temperature = _TEMPERATURES[np.sum([self._loss(domain) for domain in reference], axis=0).argmin()]
        mix = np.mean([self._sample(domain)[1].mean(axis=0) for domain in reference], axis=0)
        probs = softmax(self._sample(target)[0] / temperature)
        right = (transport_plan(probs, mix) * probs).sum(axis=0)
        predicted = np.bincount(probs.argmax(axis=1), minlength=len(mix)).astype(float)
        if target.metric != "accuracy":
            right = np.minimum(right, predicted)
        counts = metrics.stack_counts(right, predicted, mix * len(probs))
        if target.metric == "span-f1":
            counts = counts[:, [not is_outside(name) for name in target.predictions.classes]]
        return metrics.score(target.metric, counts)

    def _sample(self, domain: Domain) -> tuple[Floats, Floats]:
        """Unit × class: the log probabilities, and 1 at the gold label."""
        if domain not in self._samples:
            probs, gold = domain.predictions.probs, domain.predictions.gold
            size = max(_MIN_SAMPLE, _SAMPLE_CELLS // probs.shape[1])
            units = stream(domain.seed, "transport").permutation(len(probs))[:size]
            is_gold = gold[units, None] == np.arange(probs.shape[1])
            self._samples[domain] = np.log(probs[units].clip(_LEAST_PROBABILITY)), is_gold * 1.0
        return self._samples[domain]

    def _loss(self, domain: Domain) -> Floats:
        """The log loss at each temperature."""
        if domain not in self._losses:
            logits, is_gold = self._sample(domain)
            of_gold = [(softmax(logits / one) * is_gold).sum(axis=1) for one in _TEMPERATURES]
            self._losses[domain] = -np.log(of_gold).mean(axis=1)
        return self._losses[domain]
