"""Train on an equal sample of each domain, and test on the samples of the others."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.folds import Folds
from domainsim.corpus.sampling import without_unused_words
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.manifest import Entry
from domainsim.replication.sections.other_tasks import settings
from domainsim.replication.study.columns import FOLD_COLUMNS
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.roles import role_corpus, role_sample
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.replication.study.tagging_runs import tagging_runs, with_scoring
from domainsim.scoring.metrics import Metric
from domainsim.seeds import stream
from domainsim.tables import WORKING_DIGITS, write_table


def task_runs(
    corpus: Corpus, role: Role, models: list[TaggerSettings], metric: Metric, seeds: list[int]
) -> pd.DataFrame:
    """Return a row for each seed, model and pair of domains, and the same for random parts of each sample."""
    tables = []
    for seed in seeds:
        sample = without_unused_words(role_sample(corpus, role, role.equal, seed))
        for parts, text in (("domains", sample), ("random", _random_parts(sample, seed))):
            tables.append(_pair_runs(text, models, metric).assign(seed=seed, parts=parts))
    return pd.concat(tables).assign(corpus=corpus.name)


def _random_parts(sample: Corpus, seed: int) -> Corpus:
    """Deal the sentences into as many equal parts as there are domains. The parts take the domains' names."""
    parts = tuple(Document("", name) for name in sample.domains)
    order = stream(seed, sample.name, "random parts").permutation(sample.n_sentences)
    return replace(sample, documents=parts, document_ids=(order % len(parts)).astype(np.int32))


def _pair_runs(sample: Corpus, models: list[TaggerSettings], metric: Metric) -> pd.DataFrame:
    whole = Folds(sample, np.zeros(sample.n_sentences, np.int32))  # each domain is one fold
    runs = distance_runs(whole, 0, "one", list(map(parse_measure, settings.MEASURES)), MeasureOptions())
    runs = with_scoring(runs, whole, 0, "one", metric)
    scores = [
        tagging_runs(whole, 0, "one", model.make(), metric).assign(tagger=model.name) for model in models
    ]
    return runs.merge(pd.concat(scores)).drop(columns=FOLD_COLUMNS)


def write_entity_runs(
    corpus: str,
    archive: Path,
    tagged: Path,
    runs: Path,
    entry: Entry,
    models: list[TaggerSettings],
    seeds: list[int],
) -> None:
    """`tagged` has the same text with its parts of speech, on which the first model runs for comparison."""
    role = Role(corpora=[corpus], equal="tokens", size=settings.MAX_TOKENS)
    entities = extract(archive, corpus, entry, entry.entities)
    tables = {
        settings.ENTITIES: task_runs(entities, role, models, "span-f1", seeds),
        settings.PARTS_OF_SPEECH: task_runs(role_corpus([tagged], role), role, models[:1], "accuracy", seeds),
    }
    write_table(pd.concat(table.assign(task=task) for task, table in tables.items()), runs, WORKING_DIGITS)


def write_sentiment_runs(
    corpus: str, labelled: Path, runs: Path, models: list[TaggerSettings], seeds: list[int]
) -> None:
    """The metric is macro F1, since in some domains nearly all texts are positive."""
    role = Role(corpora=[corpus], equal="sentences")
    table = task_runs(role_corpus([labelled], role), role, models, "macro-f1", seeds)
    write_table(table.assign(task=settings.SENTIMENT), runs, WORKING_DIGITS)
