"""The design of 3.4.2, on random parts of one domain."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.folds import cut_folds
from domainsim.learners.tagger import Tagger
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.homogeneity.settings import PARTS, RANDOM_PART_MEASURES
from domainsim.replication.study.config.folds import Folds as FoldSettings
from domainsim.replication.study.config.named_domains import NamedDomains
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.named_domains import named_domains
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.roles import role_corpus
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.replication.study.tagging_runs import tagging_runs
from domainsim.seeds import stream
from domainsim.tables import WORKING_DIGITS, write_table


def random_parts(
    domain: Corpus,
    shuffle: int,
    tagger: Tagger,
    settings: FoldSettings,
    options: MeasureOptions,
    seed: int,
    measures: Sequence[str] = RANDOM_PART_MEASURES,
) -> pd.DataFrame:
    """Shuffle one domain's sentences into five parts, and treat those as domains. A row per pair of parts."""
    (name,) = domain.domains
    order = stream(seed, domain.name, name, "parts", shuffle).permutation(domain.n_sentences)
    parts = tuple(Document("", f"part {number + 1}") for number in range(PARTS))
    corpus = replace(domain, documents=parts, document_ids=(order % PARTS).astype(np.int32), trees=None)
    folds = cut_folds(corpus, settings.count, "sentence", seed)

    parsed = list(map(parse_measure, measures))
    runs = pd.concat(tagging_runs(folds, fold, settings.train_on, tagger) for fold in settings.trained)
    distances = pd.concat(
        distance_runs(folds, fold, settings.train_on, parsed, options) for fold in settings.trained
    )
    pairs = Pairs.from_runs(runs.assign(tagger="mbt"), distances).across_domains()
    return pairs.accuracy.join(pairs.distance).reset_index().assign(draw=shuffle, domain=name)


def write_runs(
    corpora: list[Path],
    runs: Path,
    shuffles: list[int],
    role: Role,
    named: NamedDomains,
    model: TaggerSettings,
    folds: FoldSettings,
    measures: list[str],
    options: MeasureOptions,
    seed: int,
) -> None:
    corpus = role_corpus(corpora, role)
    domain = corpus.domain(named_domains(corpus, named)["world_affairs"])
    tagger = model.make()
    tables = [random_parts(domain, shuffle, tagger, folds, options, seed, measures) for shuffle in shuffles]
    write_table(pd.concat(tables), runs, WORKING_DIGITS)
