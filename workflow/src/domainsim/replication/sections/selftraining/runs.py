"""The accuracies for every triple of training, unlabelled and test domain (4.4.3)."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.corpus.store import load_corpus
from domainsim.learners.tagger import Tagger, correct_per_sentence
from domainsim.replication.study.columns import TRIPLE
from domainsim.replication.study.groups import group_of
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.seeds import stream
from domainsim.stats.significance import randomisation
from domainsim.tables import WORKING_DIGITS, write_table

_SHUFFLES = 2000


def selftraining_runs(sample: Corpus, trained_on: Iterable[str], tagger: Tagger, seed: int) -> pd.DataFrame:
    """Add each other domain to each training domain, with own and with gold tags, and test the rest."""
    texts = {domain: sample.domain(domain) for domain in sample.domains}
    rows = []
    for source in trained_on:
        train = texts[source]
        others = [domain for domain in texts if domain != source]
        tagger.fit(train)
        self_labelled = {domain: tagger.predict(texts[domain]) for domain in others}
        base = {domain: correct_per_sentence(texts[domain], self_labelled[domain]) for domain in others}

        for added in others:
            tests = {domain: texts[domain] for domain in others if domain != added}
            with_own = _correct(tagger.fit(concatenate([train, self_labelled[added]], source)), tests)
            with_gold = _correct(tagger.fit(concatenate([train, texts[added]], source)), tests)
            for target, test in tests.items():
                models = base[target], with_own[target], with_gold[target]
                accuracies = [100 * correct.sum() / test.n_tokens for correct in models]
                random = stream(seed, source, added, target)
                p = randomisation(with_own[target], base[target], random, _SHUFFLES).p
                rows.append((source, added, target, *accuracies, p))
    return pd.DataFrame(rows, columns=[*TRIPLE, "base_accuracy", "accuracy", "gold_accuracy", "p"])


def _correct(tagger: Tagger, tests: Mapping[str, Corpus]) -> dict[str, Ints]:
    return {domain: correct_per_sentence(test, tagger.predict(test)) for domain, test in tests.items()}


def write_runs(sample: Path, runs: Path, group: int, model: TaggerSettings, seed: int) -> None:
    corpus = load_corpus(sample)
    table = selftraining_runs(corpus, group_of(corpus.domains, group), model.make(), seed)
    write_table(table, runs, WORKING_DIGITS)
