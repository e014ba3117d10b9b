"""The claims about selecting training data. Each effect is a mean over test domains."""

from dataclasses import replace
from functools import partial

import numpy as np

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.evidence.claims import Claim, Effect
from domainsim.replication.evidence.intervals import PERCENT
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.sections.selection.settings import CLAIMED_STEPS
from domainsim.replication.study.themes import Theme

_LONG_SENTENCES = "At equal sentences, as published, a measure can lead just by preferring long ones."


def _mean(
    sample: Sample, measure: str, subset: str = "selected", column: str = "accuracy", step: int = 1
) -> float:
    wanted = {"measure": measure, "subset": subset, "sentences_per_step": step, "epsilon": 0}
    return float(sample.array("selection", column, "test_domain", **wanted).mean())


def _kept(sample: Sample, measure: str = DEFAULT_MEASURE, step: int = 1) -> float:
    return _mean(sample, measure, column="relative_size_pct", step=step)


def _lead_over_random(sample: Sample, measure: str, subset: str = "random") -> float:
    return _mean(sample, measure) - _mean(sample, measure, subset)


def _cut_lead(sample: Sample, measure: str, subset: str = "selected, cut") -> float:
    return _mean(sample, measure, subset) - _mean(sample, "overlap", subset)


def _uncapped(sample: Sample, column: str) -> float:
    return float(sample.array("selection-uncapped", column, "test_domain").mean())


def _curve_lead(sample: Sample, equal: str) -> float:
    js, renyi = sample.array(
        "selection-curves", ["js_accuracy", "renyi_accuracy"], "test_domain", equal=equal
    )
    return float(np.mean(js - renyi))


_COMPRESSION = Claim(
    "C21",
    "Selection drops most data at a small loss",
    "Selecting by Rényi drops most of the pool, and costs a little accuracy rather than adding any.",
    [
        Effect(
            "share of the pool's sentences that renyi:0.99 drops (%)",
            lambda sample: 100 - _kept(sample),
            bound=50,
            published=60.5,
            scale=PERCENT,
        ),
        Effect(
            "points of accuracy lost against the whole pool",
            lambda sample: _mean(sample, DEFAULT_MEASURE, "full") - _mean(sample, DEFAULT_MEASURE),
            margin=(0, 1.59),
            published=0.63,
        ),
    ],
    theme=Theme.SELECTING,
    source="4.2.2",
)
_JENSEN_SHANNON = Claim(
    "C23",
    "Jensen-Shannon starts faster and ends lower",
    "Jensen-Shannon selects less than Rényi, is ahead at that size, and is behind in the end.",
    [
        Effect(
            "share of the pool that renyi:0.99 keeps less the share that js keeps (%)",
            lambda sample: _kept(sample) - _kept(sample, "js"),
            published=14.8,
        ),
        Effect(
            "points by which js beats as many of Rényi's first sentences",
            lambda sample: _mean(sample, "js") - _mean(sample, DEFAULT_MEASURE, "selected, as many as js"),
        ),
        Effect(
            "points by which Rényi's whole selection beats that of js",
            lambda sample: _mean(sample, DEFAULT_MEASURE) - _mean(sample, "js"),
            published=0.43,
        ),
    ],
    theme=Theme.SELECTING,
    source="4.2.2",
)
_BEATS_RANDOM = Claim(
    "C22",
    "A selection beats as many random sentences",
    "A selection trains a better tagger than a random subset with as many sentences.",
    [
        Effect(
            f"points by which {measure} beats as many random sentences",
            partial(_lead_over_random, measure=measure),
            bound=0.20,
            published=published,
        )
        for measure, published in {DEFAULT_MEASURE: 0.75, "js": 1.18, "suwr": 1.11}.items()
    ],
    theme=Theme.SELECTING,
    source="4.2.2",
)
_GOOD_MEASURES = Claim(
    "C24",
    "Good measures select well, and overlap like chance",
    "At one size, measures that predict well also select well, while overlap selects like chance.",
    [
        *(
            Effect(
                f"points by which {measure} beats overlap, at one number of sentences",
                partial(_cut_lead, measure=measure),
                bound=0.33,
                published=84.87 - 84.22,
            )
            for measure in (DEFAULT_MEASURE, "js")
        ),
        Effect(
            "points by which overlap beats as many random sentences",
            lambda sample: (
                _mean(sample, "overlap", "selected, cut") - _mean(sample, "overlap", "random, cut")
            ),
            margin=(-0.33, 0.33),
            published=84.22 - 84.13,
        ),
    ],
    theme=Theme.SELECTING,
    source="4.2.2",
)

CLAIMS = [
    _COMPRESSION,
    _COMPRESSION.control(
        "uncapped",
        "Selection drops most of the whole corpus at a small loss",
        "The panel samples each domain down, and the size of the pool decides how much of it is kept.",
        replace(_COMPRESSION.effects[0], compute=lambda sample: 100 - _uncapped(sample, "relative_size_pct")),
        replace(_COMPRESSION.effects[1], compute=lambda sample: _uncapped(sample, "loss")),
    ),
    _COMPRESSION.control(
        "footnote-3",
        "Selection gains accuracy when the pool lacks the nearest domain",
        "Footnote 3 of 4.2.2 reports a gain from a pool further from the test text.",
        Effect(
            "points gained by selecting from a pool without its nearest domain",
            lambda sample: sample.array("selection-without-nearest", "gain", "test_domain").mean(),
            bound=0.05,
            published=0.1,
        ),
    ),
    _BEATS_RANDOM,
    _BEATS_RANDOM.control(
        "by-tokens",
        "A selection beats as many random tokens",
        _LONG_SENTENCES,
        *(
            Effect(
                f"points by which {measure} beats random sentences with as many tokens",
                partial(_lead_over_random, measure=measure, subset="random, equal tokens"),
                bound=0.20,
            )
            for measure in (DEFAULT_MEASURE, "js", "suwr")
        ),
    ),
    _JENSEN_SHANNON,
    _JENSEN_SHANNON.control(
        "fairer",
        "Jensen-Shannon's curve lies above Rényi's",
        "The dissertation compares whole curves, and the claim only one point.",
        Effect("mean lead of js over ten points of equal sentences", partial(_curve_lead, equal="sentences")),
    ),
    _JENSEN_SHANNON.control(
        "by-tokens",
        "Jensen-Shannon's curve lies above Rényi's at equal tokens",
        _LONG_SENTENCES,
        Effect("mean lead of js over ten points of equal tokens", partial(_curve_lead, equal="tokens")),
    ),
    _GOOD_MEASURES,
    _GOOD_MEASURES.control(
        "by-tokens",
        "Good measures beat overlap at equal tokens",
        _LONG_SENTENCES,
        *(
            Effect(
                f"points by which {measure} beats overlap, at one number of tokens",
                partial(_cut_lead, measure=measure, subset="selected, cut by tokens"),
                bound=0.33,
            )
            for measure in (DEFAULT_MEASURE, "js")
        ),
    ),
    Claim(
        "C25",
        "Larger steps keep more data and accuracy",
        "Selecting in larger steps keeps more sentences and more accuracy.",
        [
            Effect(
                "least rise in the share kept between the steps 1, 5, 10 and 20 (%)",
                lambda sample: np.diff([_kept(sample, step=step) for step in CLAIMED_STEPS]).min(),
                published=75.9 - 63.8,
            ),
            Effect(
                "points of accuracy at step 20 less those at step 1",
                lambda sample: _mean(sample, DEFAULT_MEASURE, step=20) - _mean(sample, DEFAULT_MEASURE),
                published=95.25 - 95.02,
            ),
        ],
        theme=Theme.SELECTING,
        source="4.2.2",
        in_tally=False,
    ),
]
