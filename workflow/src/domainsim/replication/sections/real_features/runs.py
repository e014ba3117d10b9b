"""Classify the tagger's instances of a held-out domain, with all features and without each."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds
from domainsim.learners.knn.casebase import case_base
from domainsim.learners.knn.settings import Mbt
from domainsim.learners.mbt import Features, rare_tokens
from domainsim.learners.patterns import parse_pattern
from domainsim.methods.deviation import Kind, synthetic_feature
from domainsim.replication.sections.real_features.settings import RealFeatures
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.deviation_runs import NONE, Instances, joined, omission_runs
from domainsim.replication.study.roles import role_corpus
from domainsim.seeds import stream
from domainsim.tables import (
    WORKING_DIGITS,
    write_table,
)

#: The long patterns of 4.3.4, by classifier.
PATTERNS = {"known": "dddddwfWwaaaaa", "unknown": "dddwFwaaachnpsss"}
#: The chance that an injected good feature has a wrong value.
_INJECTED_ALPHA = 0.05


class Injection(NamedTuple):
    """A synthetic feature that is added to the real ones."""

    kind: Kind
    values_per_class: int
    n_classes: int

    @property
    def name(self) -> str:
        return f"{self.kind}, {'few' if self.values_per_class == 1 else 'many'} values"

    def added_to(self, instances: Instances, is_test: bool, random: np.random.Generator) -> Instances:
        alphas = np.full(self.n_classes, _INJECTED_ALPHA)
        row = synthetic_feature(self.kind, instances.classes, alphas, self.values_per_class, is_test, random)
        return Instances(np.vstack([instances.values, row]), instances.classes)


def feature_runs(corpus: Corpus, part: str, settings: RealFeatures, seed: int) -> pd.DataFrame:
    """Hold out each domain, and classify it with all features and without each in turn.

    `part` is 'known', 'unknown' or 'injected': a small set of unknown words with each kind of added feature.
    """
    classifier = "unknown" if part == "injected" else part
    domains = dict(domain_instances(corpus, classifier, getattr(settings, f"{part}_instances"), seed))
    base = case_base(*joined(domains.values()))
    real_features = pd.DataFrame(
        {
            "n_feature_values": base.distinct_values,
            "gain_ratio": base.gain_ratio,
            "description": list(map(str, parse_pattern(PATTERNS[classifier]))),
        }
    )

    injections: list[Injection | None] = [None]
    if part == "injected":
        n_classes = len(base.labels)
        # A many-valued feature gets about as many values as the largest real one.
        many = max(2, round(base.distinct_values.max() / n_classes))
        for per_class in (1, many):
            injections += [Injection("bad", per_class, n_classes), Injection("good", per_class, n_classes)]

    tables = []
    for injection in injections:
        features = real_features.copy()
        if injection:
            n_values = injection.n_classes * injection.values_per_class
            features.loc[len(features), ["n_feature_values", "description"]] = n_values, "injected"
        features["excluded_feature"] = [str(number + 1) for number in features.index]
        injected = injection.name if injection else NONE
        for domain in domains:
            means = _hold_out(domain, domains, injection, settings.models, seed).merge(features, "left")
            tables.append(means.assign(part=part, injected=injected, test_domain=domain))
    return pd.concat(tables)


def all_feature_runs(
    sample: Corpus, limits: Mapping[str, int | None], seed: int, models: int = 3
) -> pd.DataFrame:
    """The points of Figure 4.4. `limits` has, by classifier, the most instances that a domain gives."""
    tables = []
    for classifier, limit in limits.items():
        domains = dict(domain_instances(sample, classifier, limit, seed))
        for domain, instances in domains.items():
            means = _hold_out(domain, domains, None, models, seed, omitted=[])[["distance", "micro_f"]]
            tables.append(
                means.assign(classifier=classifier, test_domain=domain, instances=len(instances.classes))
            )
    return pd.concat(tables)


def _hold_out(
    domain: str,
    domains: Mapping[str, Instances],
    injection: Injection | None,
    models: int,
    seed: int,
    omitted: Sequence[Sequence[int]] | None = None,
) -> pd.DataFrame:
    """Train on `models` thirds of the other domains, test on each third of this one, and average."""
    random = stream(seed, domain, "thirds")
    tests = domains[domain].thirds(random)
    trains = joined(instances for name, instances in domains.items() if name != domain).thirds(random, models)
    if injection:
        tests = [injection.added_to(third, is_test=True, random=random) for third in tests]
        trains = [injection.added_to(third, is_test=False, random=random) for third in trains]
    runs = pd.concat(omission_runs(tests, train, omitted) for train in trains)
    return runs.groupby("excluded_feature", sort=False).mean().reset_index()


def domain_instances(
    corpus: Corpus, classifier: str, limit: int | None, seed: int
) -> Iterator[tuple[str, Instances]]:
    """Each domain's instances, made with its own lexicon and with gold tags to the left."""
    pattern = parse_pattern(PATTERNS[classifier])
    settings = Mbt()
    # Each lexicon numbers its words and ambitags in its own way. These numbers hold for all domains.
    value_numbers: dict[Hashable, int] = {}
    class_numbers: dict[int, int] = {}

    for name in corpus.domains:
        domain = corpus.domain(name)
        features = Features(domain, settings)
        candidates = np.arange(domain.n_tokens)
        is_rare = rare_tokens(domain, features.word_counts, settings.rare_count)
        if classifier == "unknown" and is_rare.sum() >= 3:  # enough to cut in thirds
            candidates = np.flatnonzero(is_rare)
        is_chosen = np.zeros(domain.n_tokens, bool)
        is_chosen[stream(seed, corpus.name, name, "instances").permutation(candidates)[:limit]] = True

        values = features.instances(pattern, domain, is_chosen)
        meanings = {kind: features.meanings(kind) for kind in "aw"}
        for row, feature in zip(values, pattern, strict=True):
            if feature.kind in meanings:
                distinct = np.flatnonzero(np.bincount(row))
                meant = (meanings[feature.kind][value] for value in distinct.tolist())
                numbers = np.zeros(distinct[-1] + 1, row.dtype)
                numbers[distinct] = [value_numbers.setdefault(m, len(value_numbers)) for m in meant]
                row[:] = numbers[row]

        positions, tags = pd.factorize(domain.require_tags("making instances")[is_chosen])
        classes = np.array([class_numbers.setdefault(tag, len(class_numbers)) for tag in tags.tolist()])
        yield name, Instances(values, classes[positions])


def write_runs(
    corpora: list[Path], runs: Path, part: str, role: Role, settings: RealFeatures, seed: int
) -> None:
    write_table(feature_runs(role_corpus(corpora, role), part, settings, seed), runs, WORKING_DIGITS)


def write_all_feature_runs(
    folds: Path, runs: Path, known: int | None, unknown: int | None, models: int, seed: int
) -> None:
    """4.3.4 recreates the experiments of 3.4, so this takes their sample, whose domains are of equal size."""
    limits = {"known": known, "unknown": unknown}
    write_table(all_feature_runs(Folds.load(folds).corpus, limits, seed, models), runs, WORKING_DIGITS)
