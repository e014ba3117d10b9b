"""Synthetic tables for testing the judges: noise, or effects of the published size.

Every value of a pair or a triple has a share that belongs to each of its domains, as real ones do.
"""

from functools import cache
from itertools import permutations, product

import numpy as np
import pandas as pd
from scipy.special import ndtri

from domainsim.measures.compared import PUBLISHED_MEASURES, RENYI_ALPHAS_BELOW_1
from domainsim.methods.selftraining import indicator
from domainsim.replication.sections.conditional.settings import ONE_TAG_IS_ONE
from domainsim.replication.study.columns import PAIR, TRIPLE
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.published_files import published_path
from domainsim.tables import read_table

#: The parts whose published effect `tables` plants.
PLANTED = [
    *(
        "C01",
        "C02",
        "C03",
        "C04",
        "C05",
        "C06",
        "C07c",
        "C08a",
        "C09b",
        "C10a",
        "C10b",
        "C10c",
        "C11a",
        "C11b",
    ),
    *("C16a", "C17a", "C17b", "C18", "C20a", "C20b", "C22a", "C22b", "C22c", "C23c", "C24a", "C24b"),
    *("C28a", "C28b", "C30a", "C30b", "C30c", "C31", "C32a", "C32b", "C37a", "C38"),
]
#: The share of a score's variance that is an offset for each test domain.
_OFFSET = 0.3
#: The standard deviation over test domains of the published leads of a selection, in points.
_SELECTION_SD = 0.4


def names(domains):
    return [f"d{number:02}" for number in range(domains)]


def pairs(random, domains, measures=PUBLISHED_MEASURES):
    """Noise as the sections' code takes it."""
    index = pd.MultiIndex.from_product([names(domains)] * 2, names=PAIR)
    accuracy = pd.DataFrame(random.normal(90, 1, (len(index), 3)), index, ["majority", "mbt", "svm"])
    distance = random.uniform(1, 2, (len(index), 1)) + random.uniform(0, 0.5, (len(index), len(measures)))
    return Pairs(accuracy, pd.DataFrame(distance, index, list(measures)))


@cache
def _published_r2():
    printed = [read_table(published_path(name)) for name in ("table-3.3", "table-3.4")]
    return [table.set_index("measure")["r2"].fillna(0.01) for table in printed]


class _World:
    """Matrices are training domain × test domain."""

    def __init__(self, random, domains, planted):
        self.random, self.n, self.planted = random, domains, planted
        self.score = self.matrix()
        #: What the distances follow. In noise they still agree with each other.
        self.cause = self.score if planted else self.matrix()

    def matrix(self, offset=_OFFSET):
        """Return values of variance 1, which are alike for the two directions of a pair."""
        test, train = self.random.normal(size=(2, self.n))
        both, one = self.random.normal(size=(2, self.n, self.n))
        within = 0.5 * train[:, None] + 0.5 * (both + both.T) + 0.5 * one
        return offset**0.5 * test + (1 - offset) ** 0.5 * within

    def distance(self, pooled, per_target=None):
        """Return positive distances that have these r² with the cause."""
        pooled = max(pooled, 0.01)
        within = min((1 - _OFFSET) * (1 / (per_target or pooled) - 1), 1 / pooled - 1)
        error = (1 / pooled - 1) ** 0.5 * self.matrix(1 - within / (1 / pooled - 1))
        return 10 + pooled**0.5 * (error - self.cause)

    def line(self, r2, shape):
        """Return independent distances and scores with this r²."""
        x, error = self.random.normal(size=(2, *shape))
        return x, (1 - r2) ** 0.5 * error - r2**0.5 * x if self.planted else error

    def table(self, **matrices):
        rows = dict(zip(PAIR, zip(*product(names(self.n), repeat=2), strict=True), strict=True))
        columns = {
            name: np.broadcast_to(values, (self.n, self.n)).ravel() for name, values in matrices.items()
        }
        return pd.DataFrame(rows | columns)[~np.eye(self.n, dtype=bool).ravel()]

    def by_domain(self, **columns):
        return pd.DataFrame({"test_domain": names(self.n), **columns})


def tables(random, domains, planted=False):
    """Return the tables that the judges read, for one corpus and one seed."""
    world = _World(random, domains, planted)
    pooled, per_target = _published_r2()
    distances = {name: world.distance(pooled[name], per_target[name]) for name in PUBLISHED_MEASURES}
    majority = 83.95 + 2.44 * world.score if planted else 91.38 + 1.33 * world.matrix()
    mbt = 91.38 + 1.33 * world.score
    tau = -world.distance(0.8, 0.972)
    conditional = {"summed tau_b": tau, ONE_TAG_IS_ONE: tau, "conditional kl": world.distance(0.3, 0.406)}

    within, accuracy = world.line(0.889, [domains])
    renyi = {f"renyi:{a}": within + random.normal(0, 0.05, domains) for a in RENYI_ALPHAS_BELOW_1}
    accuracy = 93.67 + 0.63 * accuracy if planted else 91.38 + 1.33 * accuracy
    on_words = {
        "random": (0.296, 0.483, 0.482),
        "frequent": (0.475, 0.514, 0.097),
        "all": (0.477, 0.477, 0.804),
    }
    return {
        "pairs": world.table(accuracy_majority=majority, accuracy_mbt=mbt, accuracy_svm=mbt + 2, **distances),
        "ranking-baselines": world.table(
            **{"unknown-tokens": world.distance(0.869, 0.988)}, train_tokens=world.matrix()[:, :1]
        ),
        "in-domain-pairs": world.by_domain(
            train_domain=names(domains), accuracy_mbt=accuracy, kl=within, **renyi
        ),
        "document-pairs": _document_pairs(world),
        "attachment": world.table(
            distance=world.distance(0.966),
            accuracy=mbt,
            attachment_f1=-world.distance(0.41) if planted else world.matrix(),
            measure="renyi:0.99",
        ),
        "conditional-pairs": world.table(accuracy=mbt, judged=1, **conditional),
        "mahalanobis-pairs": pd.concat(
            world.table(
                accuracy_mbt=mbt,
                words=words,
                draw=0,
                **{
                    name: world.distance(r**2)
                    for name, r in zip(("euclidean", "mahalanobis", "kl"), rs, strict=True)
                },
            )
            for words, rs in on_words.items()
        ),
        "instance-points": pd.concat(
            world.by_domain(
                classifier=kind, **dict(zip(("distance", "micro_f"), world.line(r2, [domains]), strict=True))
            )
            for kind, r2 in (("known", 0.910), ("unknown", 0.669))
        ),
        "selection": _selection(world),
        "selftraining-pairs": world.table(**distances),
        "triples": _triples(world, distances["renyi:0.99"], mbt),
    }


def _document_pairs(world):
    """Each target has its own level on both sides. Planted, the ratio law has a slope of 1 and r² of 0.85."""
    kl_level, error_level = np.exp(0.2 * world.random.normal(size=(2, world.n)))
    kl_ratio, other = 0.6 + 0.15 * world.matrix(), 0.15 * world.matrix()
    error_ratio = kl_ratio + (1 / 0.85 - 1) ** 0.5 * other if world.planted else 0.6 + other
    across = ~np.eye(world.n, dtype=bool)
    kl, accuracy = kl_level * np.exp(kl_ratio * across), 100 - 8 * error_level * np.exp(error_ratio * across)
    columns = {"kl": kl, "unknown-tokens": kl, "accuracy_mbt": accuracy, "accuracy_svm": accuracy}
    index = pd.MultiIndex.from_product([names(world.n)] * 2, names=PAIR)
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index).reset_index()


def _selection(world):
    accuracies = {
        "renyi:0.99": {
            "selected": 91.54,
            "random": 90.79,
            "selected, as many as js": 91.11,
            "selected, cut": 84.87,
        },
        "js": {"selected": 91.11, "random": 89.93, "selected, cut": 84.87},
        "suwr": {"selected": 86.47, "random": 85.36},
        "overlap": {"selected, cut": 84.22, "random, cut": 84.13},
    }
    offsets = world.random.normal(0, 3, world.n)
    rows = [
        (
            domain,
            measure,
            subset,
            world.planted * mean + offset + world.random.normal(0, _SELECTION_SD / 2**0.5),
        )
        for measure, subsets in accuracies.items()
        for subset, mean in subsets.items()
        for domain, offset in zip(names(world.n), offsets, strict=True)
    ]
    table = pd.DataFrame(rows, columns=["test_domain", "measure", "subset", "accuracy"])
    return table.assign(sentences_per_step=1, epsilon=0)


def _triples(world, distance, base):
    """In noise a gain is the toss of a coin. Planted, it has the published rates on either advice."""
    train, added, test = np.array(list(permutations(range(world.n), 3))).T
    d1, d2, d3 = distance[train, test], distance[train, added], distance[added, test]
    luck = (
        world.matrix()[train, test] + world.matrix()[added, test] + world.random.normal(size=len(d1))
    ) / 3**0.5
    change = luck + world.planted * ndtri(np.where(d1 > d3, 110 / 252, 18 / 252))
    spread = (1 - _OFFSET) ** 0.5 * 0.93  # that of d3 for one test domain

    def following_d3(r2):
        error = world.random.normal(0, spread, len(d1))
        return base[train, test] + (error * (1 / r2 - 1) ** 0.5 - d3 + 10 if world.planted else error)

    roles = {role: np.take(names(world.n), of) for role, of in zip(TRIPLE, (train, added, test), strict=True)}
    return pd.DataFrame(roles).assign(
        d1=d1,
        d3=d3,
        d4=d3,
        indicator=indicator(d1, d2, d3),
        gain=1 * (change > 0),
        p=world.random.random(len(d1)),
        base_accuracy=base[train, test],
        accuracy=following_d3(0.637),
        gold_accuracy=following_d3(0.964),
    )
