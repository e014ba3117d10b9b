"""Whether accuracy follows the change in P(tag | word) (3.6; Tables 1.1 and 3.11, Figure 3.12)."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from domainsim.config.measure_options import MeasureOptions
from domainsim.config.study import Conditional
from domainsim.corpus.corpus import Corpus
from domainsim.experiments.measure_ids import RENYI
from domainsim.learners.tagger import Tagger, correct_tokens
from domainsim.measures.conditional import tag_agreement
from domainsim.measures.distance import apply_by_id
from domainsim.measures.profile import Profile, comparable
from domainsim.stats.regression import pearson

MIN_TAG_SHARE = 0.01
PREDICTORS = ["summed tau_b", "conditional kl", "shared words", RENYI]
#: An example word must have this many tokens: as few as the dissertation's `locked`.
MIN_TOKENS = 5


def conditional(
    sample: Corpus, tagger: Tagger, named: Mapping[str, str], settings: Conditional, options: MeasureOptions
) -> dict[str, pd.DataFrame]:
    """With and without the rare-tag filter. It is judged with, unless that leaves under half the tokens."""
    filtered = without_rare_tags(sample)
    versions = {"unfiltered": sample} | ({"filtered": filtered} if filtered.domains == sample.domains else {})
    judged = (
        "filtered" if "filtered" in versions and 2 * filtered.n_tokens >= sample.n_tokens else "unfiltered"
    )
    fits, shown = [], []
    for version, corpus in versions.items():
        rows = []
        for source, target, accuracy, distance, words in _pairs(corpus, tagger, options):
            shared = words[words["tags"].notna()]
            one_tag = (shared["tags"] == 1) & (settings.undefined_tau == "one-tag-is-one")
            weights = shared["tokens"] if settings.weight == "tokens" else pd.Series(1, shared.index)
            sums = (shared["tau_b"].fillna(1.0 * one_tag) * weights).sum(), (shared["kl"] * weights).sum()
            rows.append((target, accuracy, *sums, weights.sum(), distance))
            if version == judged and target == named["imaginative"]:
                shown.append(
                    words.assign(source=source, token=corpus.vocabulary.decode(words.index.to_numpy()))
                )
        points = pd.DataFrame(rows, columns=["target", "accuracy", *PREDICTORS]).groupby("target")
        for name in PREDICTORS:
            r = pd.Series([pearson(p[name].to_numpy(float), p["accuracy"].to_numpy()) for _, p in points])
            kept = 100 * corpus.n_tokens / sample.n_tokens
            fits.append((version, kept, int(version == judged), name, r.mean(), (r**2).mean()))
    words = pd.concat(shown)
    return {
        "conditional": pd.DataFrame(fits, columns=["text", "tokens_pct", "judged", "predictor", "r", "r2"]),
        "table-3.11": _example_words(words).assign(test_domain=named["imaginative"]),
        "figure-3.12": words.groupby(["tau_b", "accuracy"]).size().reset_index(name="words"),
    }


def without_rare_tags(corpus: Corpus) -> Corpus:
    """The sentences in which every tag has over 1% of the corpus's tokens."""
    tags = corpus.require_tags("filtering by tag")
    is_rare = (np.bincount(tags) <= MIN_TAG_SHARE * corpus.n_tokens)[tags]
    return corpus.take(np.flatnonzero(~np.logical_or.reduceat(is_rare, corpus.offsets[:-1])))


def _pairs(
    corpus: Corpus, tagger: Tagger, options: MeasureOptions
) -> Iterator[tuple[str, str, float, float, pd.DataFrame]]:
    """Source, target, accuracy and distance; and for each target word its accuracy and tag agreement."""
    profiles = {domain: Profile(corpus.domain(domain)) for domain in corpus.domains}
    (folded,) = comparable([corpus], options.lowercase)  # for the distance alone: the tagger sees case
    measured = {domain: Profile(folded.domain(domain)) for domain in corpus.domains}
    for source, train in profiles.items():
        tagger.fit(train.corpus)
        for target, test in profiles.items():
            if target != source:
                correct = correct_tokens(test.corpus, tagger.predict(test.corpus))
                ids, counts = test.word_counts
                accuracy = 100 * np.bincount(test.corpus.words, correct)[ids] / counts
                words = pd.DataFrame({"tokens": counts, "accuracy": accuracy}, index=ids)
                words = words.join(tag_agreement(test, train).drop(columns="tokens"))
                distance = apply_by_id(RENYI, measured[target], measured[source], options)
                yield source, target, 100 * correct.mean(), distance, words


def _example_words(words: pd.DataFrame) -> pd.DataFrame:
    """A word that every source has and one that some lack.

    They are `straight` and `locked` if those have enough tokens and a τb that varies; or else, of the words
    that do, those whose τb varies most.
    """
    words = words[words["tokens"] >= MIN_TOKENS]
    facts = words.groupby("token").agg(
        spread=("tau_b", "std"), sources=("tags", "count"), rows=("source", "size")
    )
    facts = facts[facts["spread"] > 0].round(9).sort_values("spread", ascending=False, kind="stable")
    everywhere = facts["sources"] == facts["rows"]
    chosen = [
        published if published in facts.index else next(iter(facts.index[kind]), None)
        for published, kind in (("straight", everywhere), ("locked", ~everywhere))
    ]
    rows = [
        words[words["token"] == token].sort_values(["accuracy", "source"]) for token in dict.fromkeys(chosen)
    ]
    table = pd.concat(rows)
    # As published: 0 where τb is undefined, and nothing where the source lacks the word.
    table["tau_b"] = table["tau_b"].fillna(0 * table["tags"])
    return table[["token", "source", "accuracy", "tau_b", "tokens"]]


def adjective_or_noun(corpus: Corpus, named: Mapping[str, str]) -> pd.DataFrame:
    """Table 1.1: `fat`; or if that is too rare, the word whose share of adjectives differs most."""
    domains = list(dict.fromkeys([named["imaginative"], named["science"]]))
    kinds = [[bool(re.match(p, tag, re.I)) for tag in corpus.tagset] for p in ("jj|aj|adj", "nn(?!p)|noun")]
    counts = np.array(
        [
            [
                np.bincount(part.words, np.take(kind, part.require_tags("Table 1.1")), len(part.vocabulary))
                for kind in kinds
            ]
            for part in map(corpus.domain, domains)
        ]
    )  # domain × kind × word
    tokens = counts.sum(axis=1)
    shares = 100 * counts[:, 0] / np.maximum(tokens, 1)
    usable = tokens.min(axis=0) >= 2 * MIN_TOKENS
    (fat,) = corpus.vocabulary.encode(["fat"])
    word = fat if fat >= 0 and usable[fat] else np.argmax(np.where(usable, np.ptp(shares, axis=0), -1))
    table = pd.DataFrame(
        {"domain": domains, "adjective_pct": shares[:, word], "noun_pct": 100 - shares[:, word]}
    )
    return table.assign(word=corpus.vocabulary[int(word)], tokens=tokens[:, word])[: 2 * usable.any()]
