"""Tag each domain with every other, and compare the tags that their words take."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from domainsim.arrays import Flags
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.store import load_corpus
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.measures.conditional import tag_agreement
from domainsim.measures.distance import apply_by_id
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.replication.sections.conditional.example import adjective_or_noun
from domainsim.replication.sections.conditional.settings import ONE_TAG_IS_ONE, PREDICTORS, Conditional
from domainsim.replication.study.config.named_domains import NamedDomains
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.named_domains import named_domains
from domainsim.replication.study.roles import role_corpus
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.tables import ALL_DIGITS, write_table

MIN_TAG_SHARE = 0.01


class PairRun(NamedTuple):
    train_domain: str
    test_domain: str
    accuracy: float
    distance: float
    test: Profile
    #: Per token of the test domain, whether its tag is right.
    correct: Flags
    #: Per word that both domains have, how its tags agree: see `tag_agreement`.
    agreement: pd.DataFrame

    def words(self) -> pd.DataFrame:
        """Return a row per word of the test domain: its tokens, the accuracy on it and its agreement."""
        word_ids, counts = self.test.word_counts
        accuracy = 100 * np.bincount(self.test.corpus.words, self.correct)[word_ids] / counts
        words = pd.DataFrame({"tokens": counts, "accuracy": accuracy}, index=word_ids)
        words = words.join(self.agreement.drop(columns="tokens"))
        return words.assign(source=self.train_domain, token=self.test.corpus.vocabulary.decode(word_ids))


def conditional_runs(
    sample: Corpus, tagger: Tagger, shown_domain: str, settings: Conditional, options: MeasureOptions
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row per pair of domains; and for the test domain `shown_domain`, a row per word and source.

    The dissertation drops every sentence with a rare tag. Both texts are run, and the filtered one is judged
    unless it has under half the tokens.
    """
    texts = {"unfiltered": sample}
    judged = "unfiltered"
    filtered = without_rare_tags(sample)
    if filtered.domains == sample.domains:
        texts["filtered"] = filtered
        if 2 * filtered.n_tokens >= sample.n_tokens:
            judged = "filtered"

    pairs = []
    words = []
    for text, corpus in texts.items():
        about = {"text": text, "tokens_pct": 100 * corpus.n_tokens / sample.n_tokens}
        for run in _run_pairs(corpus, tagger, options):
            pairs.append(
                {
                    **about,
                    "judged": int(text == judged),
                    "train_domain": run.train_domain,
                    "test_domain": run.test_domain,
                    "accuracy": run.accuracy,
                    **_predictors(run, settings),
                }
            )
            if text == judged and run.test_domain == shown_domain:
                words.append(run.words())
    return pd.DataFrame(pairs), pd.concat(words).assign(test_domain=shown_domain)


def without_rare_tags(corpus: Corpus) -> Corpus:
    """The sentences in which every tag has over 1% of the corpus's tokens."""
    tags = corpus.require_tags("filtering by tag")
    is_rare = (np.bincount(tags) <= MIN_TAG_SHARE * corpus.n_tokens)[tags]
    return corpus.take(np.flatnonzero(~np.logical_or.reduceat(is_rare, corpus.offsets[:-1])))


def _run_pairs(corpus: Corpus, tagger: Tagger, options: MeasureOptions) -> Iterator[PairRun]:
    profiles = {domain: Profile(corpus.domain(domain)) for domain in corpus.domains}
    (folded,) = comparable([corpus], options.lowercase)  # for the distance alone: the tagger sees case
    measured = {domain: Profile(folded.domain(domain)) for domain in corpus.domains}
    for source, train in profiles.items():
        tagger.fit(train.corpus)
        for target, test in profiles.items():
            if target == source:
                continue
            correct = correct_tokens(test.corpus, tagger.predict(test.corpus))
            distance = apply_by_id(DEFAULT_MEASURE, measured[target], measured[source], options)
            yield PairRun(
                source, target, 100 * correct.mean(), distance, test, correct, tag_agreement(test, train)
            )


def _predictors(run: PairRun, settings: Conditional) -> dict[str, float]:
    """Sums over the words that both domains have, and the distance for comparison."""
    tokens, n_tags, tau_b, kl = (run.agreement[name].to_numpy() for name in ("tokens", "tags", "tau_b", "kl"))
    weights = tokens if settings.weight == "tokens" else np.ones(len(tokens))
    as_zero = (np.where(np.isnan(tau_b), 0, tau_b) * weights).sum()
    as_one = (np.where(np.isnan(tau_b), n_tags == 1, tau_b) * weights).sum()
    values = (
        as_one if settings.undefined_tau == "one-tag-is-one" else as_zero,
        (kl * weights).sum(),
        weights.sum(),
        run.distance,
    )
    return dict(zip(PREDICTORS, values, strict=True)) | {ONE_TAG_IS_ONE: as_one}


def write_runs(
    corpora: list[Path],
    folds: Path,
    pairs: Path,
    words: Path,
    example: Path,
    role: Role,
    named: NamedDomains,
    model: TaggerSettings,
    settings: Conditional,
    options: MeasureOptions,
) -> None:
    corpus = role_corpus(corpora, role)
    domains = named_domains(corpus, named)
    write_table(adjective_or_noun(corpus, domains), example, ALL_DIGITS)
    del corpus  # it may be many times as large as the sample

    sample = load_corpus(folds)
    per_pair, per_word = conditional_runs(sample, model.make(), domains["imaginative"], settings, options)
    write_table(per_pair, pairs, ALL_DIGITS)
    write_table(per_word, words, ALL_DIGITS)
