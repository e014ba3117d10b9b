"""Every triple of training, unlabelled and test domain (4.4.3): its accuracies, and its distances."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

import pandas as pd

from domainsim.arrays import Ints
from domainsim.config.measure_options import MeasureOptions
from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.experiments.measure_ids import RENYI
from domainsim.learners.tagger import Tagger, correct_per_sentence
from domainsim.measures.distance import apply_by_id, compare
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure
from domainsim.seeds import stream
from domainsim.stats.significance import randomisation
from domainsim.study.columns import PAIR, TRIPLE


def selftraining_runs(sample: Corpus, trained_on: Iterable[str], tagger: Tagger, seed: int) -> pd.DataFrame:
    """A base model gives both the baseline and the labelling. A retrained one serves all test domains."""
    domains = {domain: sample.domain(domain) for domain in sample.domains}
    rows = []
    for source in trained_on:
        train, others = domains[source], [domain for domain in domains if domain != source]
        tagger.fit(train)
        labelled = {domain: tagger.predict(domains[domain]) for domain in others}
        base = {domain: correct_per_sentence(domains[domain], labelled[domain]) for domain in others}
        for extra in others:
            tests = {domain: domains[domain] for domain in others if domain != extra}
            own, gold = (
                _correct(tagger.fit(concatenate([train, text[extra]], source)), tests)
                for text in (labelled, domains)
            )
            for target, test in tests.items():
                accuracies = (100 * right[target].sum() / test.n_tokens for right in (base, own, gold))
                p = randomisation(own[target], base[target], stream(seed, source, extra, target), 2000).p
                rows.append((source, extra, target, *accuracies, p))
    return pd.DataFrame(rows, columns=[*TRIPLE, "base_accuracy", "accuracy", "gold_accuracy", "p"])


def _correct(tagger: Tagger, tests: Mapping[str, Corpus]) -> dict[str, Ints]:
    return {domain: correct_per_sentence(test, tagger.predict(test)) for domain, test in tests.items()}


def selftraining_distances(
    sample: Corpus, measures: Sequence[Measure], options: MeasureOptions
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each measure for each pair of domains; and d4, to the extended training corpus, for each triple."""
    (sample,) = comparable([sample], options.lowercase)
    profiles = {domain: Profile(sample.domain(domain)) for domain in sample.domains}
    pairs, triples = [], []
    for source, other in permutations(profiles, 2):
        values = compare(profiles[other], profiles[source], measures, options)
        pairs.append((source, other, *(measure.as_distance(values[measure.id]) for measure in measures)))
        both = Profile(concatenate([profiles[source].corpus, profiles[other].corpus], source))
        for target in (domain for domain in profiles if domain not in (source, other)):
            triples.append((source, other, target, apply_by_id(RENYI, profiles[target], both, options)))
    columns = [*PAIR, *(measure.id for measure in measures)]
    return pd.DataFrame(pairs, columns=columns), pd.DataFrame(triples, columns=[*TRIPLE, "d4"])
