"""The distance between ever larger samples of each pair of domains."""

from itertools import permutations
from pathlib import Path

import pandas as pd

from domainsim.corpus.corpus import Corpus
from domainsim.measures.distance import compare
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.stability.settings import Stability
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.roles import role_corpus
from domainsim.seeds import stream
from domainsim.tables import ALL_DIGITS, write_table


def distance_curves(corpus: Corpus, settings: Stability, options: MeasureOptions, seed: int) -> pd.DataFrame:
    """Shuffle each domain's sentences, and compare ever longer starts, up to the smallest domain's size."""
    (corpus,) = comparable([corpus], options.lowercase)
    measures = list(map(parse_measure, settings.measures))
    shuffled = {}
    for domain in corpus.domains:
        order = stream(seed, corpus.name, domain, "stability").permutation(corpus.sentences_of(domain))
        shuffled[domain] = corpus.take(order)

    smallest = min(text.n_tokens for text in shuffled.values())
    sizes = {max(1, smallest * step // settings.steps) for step in range(1, settings.steps + 1)}
    rows = []
    for tokens in sorted(sizes):
        profiles = {domain: Profile(text.head(tokens)) for domain, text in shuffled.items()}
        for train, test in permutations(profiles, 2):
            distances = compare(profiles[test], profiles[train], measures, options)
            rows += [(measure, train, test, tokens, value) for measure, value in distances.items()]
    keys = ["measure", *PAIR, "tokens"]
    return pd.DataFrame(rows, columns=[*keys, "distance"]).sort_values(keys)


def write_curves(
    corpora: list[Path], curves: Path, role: Role, settings: Stability, options: MeasureOptions, seed: int
) -> None:
    write_table(distance_curves(role_corpus(corpora, role), settings, options, seed), curves, ALL_DIGITS)
