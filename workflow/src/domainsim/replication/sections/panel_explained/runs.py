"""The design of 3.4.2 cut down to one run for each pair of domains, under other labels and training sizes.

Every domain is tested on its first fold. Training starts with the second, and grows into those after it.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.folds import Folds
from domainsim.learners.tagger import Tagger, correct_per_sentence
from domainsim.measures.distance import apply_by_id
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.replication.sections.panel_explained.labellings import first_letters, one_tag_per_word
from domainsim.replication.sections.panel_explained.traits import domain_traits
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.seeds import stream
from domainsim.tables import WORKING_DIGITS, read_stacked, write_table

#: Training sizes, in folds. Those that leave no fold to test on are dropped.
SIZES = (0.25, 0.5, 1, 2, 4)
#: Tagging takes most of the time, so a larger test fold is sampled down to about this.
_MAX_TEST_TOKENS = 10_000
USUAL_LABELS = "usual tags"

#: The numbers of some sentences, by domain.
Sentences = Mapping[str, Ints]


class Design:
    """Which sentences are tested on and trained on. A larger training set contains the smaller ones."""

    def __init__(self, folds: Folds, seed: int) -> None:
        self._sample = folds.corpus
        self._shuffled = {
            part: stream(seed, self._sample.name, *part, "explained").permutation(sentences)
            for part, sentences in folds.parts.items()
        }
        self.tests = {domain: self._test(domain) for domain in self._sample.domains}

    def _test(self, domain: str) -> Ints:
        sentences = self._shuffled[domain, 0]
        return sentences[: np.searchsorted(np.cumsum(self._sample.lengths[sentences]), _MAX_TEST_TOKENS) + 1]

    def training(self, size: float) -> Sentences:
        """`size` is a part of one fold, or a whole number of folds."""
        chosen = {}
        for domain in self._sample.domains:
            sentences = np.concatenate([self._shuffled[domain, 1 + n] for n in range(int(np.ceil(size)))])
            chosen[domain] = np.sort(sentences[: int(np.ceil(min(size, 1) * len(sentences)))])
        return chosen


def pair_accuracies(sample: Corpus, training: Sentences, tests: Sentences, tagger: Tagger) -> pd.DataFrame:
    rows = []
    for domain, sentences in training.items():
        others = {name: part for name, part in tests.items() if name != domain}
        gold = sample.take(np.concatenate(list(others.values())))
        correct = correct_per_sentence(gold, tagger.fit(sample.take(sentences)).predict(gold))
        ends = np.cumsum([len(part) for part in others.values()])
        for (name, part), right in zip(others.items(), np.split(correct, ends[:-1]), strict=True):
            rows.append((domain, name, 100 * right.sum() / sample.lengths[part].sum()))
    return pd.DataFrame(rows, columns=[*PAIR, "accuracy"])


def pair_distances(
    sample: Corpus, training: Sentences, tests: Sentences, measure: str, options: MeasureOptions
) -> pd.DataFrame:
    (sample,) = comparable([sample], options.lowercase)
    targets = {name: Profile(sample.take(part)) for name, part in tests.items()}
    rows = []
    for domain, sentences in training.items():
        train = Profile(sample.take(sentences))
        for name, test in targets.items():
            if name != domain:
                rows.append((domain, name, train.corpus.n_tokens, apply_by_id(measure, test, train, options)))
    return pd.DataFrame(rows, columns=[*PAIR, "train_tokens", "distance"])


def _relabelled(folds: Folds, tagger: Tagger) -> Iterator[tuple[str, Corpus]]:
    sample = folds.corpus
    yield "first letter of each tag", first_letters(sample)
    yield "one tag for each word", one_tag_per_word(sample)
    if folds.count > 2:  # it learns from the third fold of all domains, which no other run here has seen
        yield (
            "tags from a tagger",
            tagger.fit(sample.take(np.flatnonzero(folds.fold_ids == 2))).predict(sample),
        )


def varied_runs(
    folds: Folds,
    other_labels: Mapping[str, Corpus],
    tagger: Tagger,
    measure: str,
    options: MeasureOptions,
    seed: int,
) -> pd.DataFrame:
    """A row per pair of domains: for every size with the usual labels, and for other labels with one fold."""
    design = Design(folds, seed)
    tables = []
    for size in (size for size in SIZES if size < folds.count):
        training = design.training(size)
        distances = pair_distances(folds.corpus, training, design.tests, measure, options)
        labellings = {USUAL_LABELS: folds.corpus}
        if size == 1:
            labellings |= {**other_labels, **dict(_relabelled(folds, tagger))}
        for labels, sample in labellings.items():
            pairs = distances.merge(pair_accuracies(sample, training, design.tests, tagger), on=PAIR)
            n_tags = len(np.unique(sample.require_tags("training a tagger")))
            tables.append(pairs.assign(labels=labels, tags=n_tags, train_folds=size))
    return pd.concat(tables)


def write_runs(
    folds: Path,
    as_distributed: list[Path],
    accuracies: list[Path],
    runs: Path,
    traits: Path,
    model: TaggerSettings,
    measure: str,
    options: MeasureOptions,
    seed: int,
) -> None:
    """`as_distributed` has the same folds with the tags as distributed, if the panel has that reading."""
    loaded = Folds.load(folds)
    other_labels = {"tags as distributed": Folds.load(as_distributed[0]).corpus} if as_distributed else {}
    write_table(varied_runs(loaded, other_labels, model.make(), measure, options, seed), runs, WORKING_DIGITS)
    write_table(domain_traits(loaded, read_stacked(accuracies)), traits, WORKING_DIGITS)
