"""The trials of `bench_select_quality`: a pool, a target's text, and a score for any choice of rows.

This plan was written down before any method had been run. The default method and its constants are chosen
on DEVELOPMENT alone, by the mean gain over a random choice on the two tasks and the two kinds of budget.
HELD_OUT is run once, after that, and only reports. One thing was added on seeing DEVELOPMENT: the variant
with the best mean lost to Moore-Lewis on classification at equal rows, and so gave way to one that is within
about 0.2 points of it and has no such weakness. About 35 variants were tried.

Each domain is cut by document into the target's unlabelled text, a test set, and a part for the pool. In
every second trial the target's own domain is absent from the pool. The budget is a tenth of the pool.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from domainsim import make_tagger
from domainsim.corpus.blocks import blocks
from domainsim.corpus.store import load_corpus
from domainsim.io.sources import list_sources
from domainsim.seeds import stream

#: `dmaste` has the only product reviews, so four of its domains choose, and the other four report.
DEVELOPMENT = {"tagging": ("brown", "nerkor", "arcosg"), "classification": ("vader", "dmaste-a")}
HELD_OUT = {
    "tagging": ("masc", "icepahc", "bruk", "mac-morpho"),
    "classification": ("uci-imdb-poems", "dmaste-b"),
}
DMASTE = {
    "dmaste-a": ("beauty", "book", "electronics", "grocery"),
    "dmaste-b": ("fashion", "home", "pet", "toy"),
}
#: The most that a domain gives to the target's text, the test set and the pool: in tokens, and in rows.
TOKENS = (5_000, 5_000, 15_000)
ROWS = (300, 600, 1_500)
MAX_DOMAINS, MAX_TARGETS = 9, 5


class Trial(NamedTuple):
    domain: str
    is_present: bool
    #: Lists of tokens for tagging, and texts for classification.
    pool: list
    target: list
    #: The accuracy, in percent, of a model that is trained on the rows with these numbers.
    accuracy: Callable


def tagging_trials(folder, name, seed):
    """The learner is the memory-based tagger. `folder` has the corpora as a run of the study stores them."""
    corpus = load_corpus(folder / f"{name}.npz")
    domains = sorted(corpus.domains, key=lambda domain: -corpus.domain(domain).n_tokens)[:MAX_DOMAINS]
    parts = {}
    for domain in domains:
        numbers = corpus.sentences_of(domain)
        documents = blocks(corpus.take(numbers))
        parts[domain] = _three_parts(numbers, documents, corpus.lengths, TOKENS, stream(seed, name, domain))
    for domain, is_present, rows in _pools(parts, stream(seed, name)):
        pool, target, test = (corpus.take(part) for part in (rows, *parts[domain][:2]))

        def accuracy(chosen, pool=pool, test=test):
            return make_tagger("mbt").fit(pool.take(np.sort(chosen))).score(test)

        words = ([sentence.words for sentence in part.sentences()] for part in (pool, target))
        yield Trial(domain, is_present, *words, accuracy)


def classification_trials(folder, name, seed):
    """The learner is logistic regression on TF-IDF. Each domain is cut down to as many good as bad texts."""
    texts, labels, parts = [], [], {}
    for domain, examples in _sentiments(folder, name).items():
        random = stream(seed, name, domain)
        distinct = list(dict(examples).items())
        classes = [[one for one in distinct if one[1] == label] for label in (False, True)]
        kept = [one[i] for one in classes for i in random.permutation(len(one))[: min(map(len, classes))]]
        numbers = len(texts) + np.arange(len(kept))
        texts += [text for text, _ in kept]
        labels += [label for _, label in kept]
        parts[domain] = _three_parts(numbers, np.arange(len(kept)), np.ones(len(texts)), ROWS, random)
    texts, labels = np.array(texts, object), np.array(labels)
    for domain, is_present, rows in _pools(parts, stream(seed, name)):
        target, test, _ = parts[domain]

        def accuracy(chosen, rows=rows, test=test):
            vectorizer = TfidfVectorizer(sublinear_tf=True)
            model = LogisticRegression(C=10, class_weight="balanced", solver="liblinear")
            model.fit(vectorizer.fit_transform(texts[rows[chosen]]), labels[rows[chosen]])
            return 100 * model.score(vectorizer.transform(texts[test]), labels[test])

        yield Trial(domain, is_present, list(texts[rows]), list(texts[target]), accuracy)


def _three_parts(numbers, documents, sizes, limits, random):
    """Shuffle the documents and cut them in three. A document that a cut falls in gives no more rows."""
    place = random.permutation(documents.max() + 1)[documents]
    rest, place = numbers[np.argsort(place, kind="stable")], np.sort(place)
    total = sizes[numbers].sum()
    parts = []
    for limit in (min(limits[0], total / 6), min(limits[1], total / 4), limits[2]):
        end = max(1, np.searchsorted(np.cumsum(sizes[rest]), limit, "right"))
        parts.append(rest[:end])
        later = place > place[end - 1] if len(place) else []
        rest, place = rest[later], place[later]
    return parts


def _pools(parts, random):
    for domain in [domain for domain in parts if all(map(len, parts[domain]))][:MAX_TARGETS]:
        for is_present in (True, False):
            rows = [part[2] for other, part in parts.items() if is_present or other != domain]
            yield domain, is_present, random.permutation(np.concatenate(rows))


def _sentiments(folder, name):
    """Return each domain's texts, each with whether it is favourable."""

    def cells(archive, pattern, separator="\t"):
        sources = [one for one in list_sources(folder / f"{archive}.tar.xz") if re.search(pattern, one.name)]
        lines = (line for one in sources for line in one.read().decode(errors="replace").split("\n"))
        return [line.strip().split(separator) for line in lines if separator in line]

    if name in DMASTE:  # a review is favourable if it faults no aspect
        return {
            domain: [(row[0], "'NEG'" not in row[1]) for row in cells("dmaste", f"{domain}/", "####")]
            for domain in DMASTE[name]
        }
    if name == "vader":
        return {
            domain: [(row[2], float(row[1]) > 0) for row in cells(name, domain) if abs(float(row[1])) >= 0.5]
            for domain in ("amazon", "movie", "nyt", "tweets")
        }
    domains = {
        domain: [(row[0], row[1] == "1") for row in cells("uci-sentences", f"{domain}.*labelled")]
        for domain in ("amazon", "imdb", "yelp")
    }
    reviews, verses = cells("cad-imdb", "orig/"), cells("poem-sentiment", "tsv$")
    domains["long reviews"] = [(row[1], row[0] == "Positive") for row in reviews if row[0] != "Sentiment"]
    domains["poems"] = [(row[1], row[2] == "1") for row in verses if row[2] in ("1", "-1")]
    return domains
