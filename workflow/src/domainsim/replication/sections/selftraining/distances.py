"""The distances that the advice on self-training is based on."""

from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

import pandas as pd

from domainsim.corpus.corpus import Corpus, concatenate
from domainsim.corpus.store import load_corpus
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.measures.distance import apply_by_id, compare
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure
from domainsim.methods.selftraining import indicator_measures
from domainsim.replication.study.columns import PAIR, TRIPLE
from domainsim.tables import (
    WORKING_DIGITS,
    write_table,
)


def selftraining_distances(
    sample: Corpus, measures: Sequence[Measure], options: MeasureOptions
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each measure for each pair of domains; and d4, to the extended training corpus, for each triple."""
    (sample,) = comparable([sample], options.lowercase)
    profiles = {domain: Profile(sample.domain(domain)) for domain in sample.domains}
    pairs = []
    triples = []
    for source, other in permutations(profiles, 2):
        values = compare(profiles[other], profiles[source], measures, options)
        pairs.append((source, other, *(measure.as_distance(values[measure.id]) for measure in measures)))
        extended = Profile(concatenate([profiles[source].corpus, profiles[other].corpus], source))
        for target in (domain for domain in profiles if domain not in (source, other)):
            triples.append(
                (source, other, target, apply_by_id(DEFAULT_MEASURE, profiles[target], extended, options))
            )
    columns = [*PAIR, *(measure.id for measure in measures)]
    return pd.DataFrame(pairs, columns=columns), pd.DataFrame(triples, columns=[*TRIPLE, "d4"])


def write_distances(
    sample: Path, pairs: Path, triples: Path, measures: list[str], options: MeasureOptions
) -> None:
    per_pair, per_triple = selftraining_distances(load_corpus(sample), indicator_measures(measures), options)
    write_table(per_pair, pairs, WORKING_DIGITS)
    write_table(per_triple, triples, WORKING_DIGITS)
