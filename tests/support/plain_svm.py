"""The SVM tagger written out: features as tuples, and scikit-learn's LIBLINEAR to train."""

import math
from collections import Counter, defaultdict

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from domainsim.learners.svm.settings import Svm

WORD_GRAMS = "-2|-1|0|1|2|-2 -1|-1 0|0 1|-1 1|1 2|-2 -1 0|-2 -1 1|-1 0 1|-1 1 2|0 1 2"
TAG_GRAMS = "-2|-1|-2 -1|-1 1|1 2|-2 -1 1|-1 1 2"


def liblinear(cost):
    return LinearSVC(C=cost, loss="hinge", dual=True, tol=0.1, fit_intercept=False, random_state=0)


def spelling(word):
    """Four prefixes, four suffixes, the length and nine flags. What the word lacks is None."""
    prefixes = [word[:n] if len(word) >= n else None for n in (1, 2, 3, 4)]
    suffixes = [word[-n:] if len(word) >= n else None for n in (1, 2, 3, 4)]
    capitals = sum(map(str.isupper, word))
    flags = [word[0].isupper(), word.isupper(), capitals > 0, capitals > 1, word[0].isdigit()]
    flags += [any(map(str.isdigit, word)), "." in word, "," in word, "-" in word]
    return [*prefixes, *suffixes, len(word), *(flag or None for flag in flags)]


def features(words, tags, i, lexicon):
    """Of token i. `lexicon` has the tags of each known word, the most frequent first."""

    def at(offset, value):
        return value(i + offset) if 0 <= i + offset < len(words) else None

    def word(place):
        return words[place] if words[place] in lexicon else ("unknown",)

    def possible(place):
        return lexicon.get(words[place], ())

    def tag(place):
        return tags[place] if place < i else tuple(sorted(possible(place)))

    found = [("bias",), *([("mark", words[-1])] if words[-1] in (".", "?", "!") else [])]
    found += [("word", gram, *(at(int(o), word) for o in gram.split())) for gram in WORD_GRAMS.split("|")]
    found += [("tag", gram, *(at(int(o), tag) for o in gram.split())) for gram in TAG_GRAMS.split("|")]
    for offset in (0, 1, 2):
        found.append(("class", offset, at(offset, tag)))
        found += [("maybe", offset, each) for each in (at(offset, possible) or ())[:6]]
    if words[i] not in lexicon:
        found += [("spelling", *pair) for pair in enumerate(spelling(words[i])) if pair[1] is not None]
    return list(map(repr, found))


def one_against_rest(examples, cost):
    """From (features, tag, possible tags) per example: for each tag, the weight of each feature."""
    counts = Counter(feature for found, _, _ in examples for feature in found)
    rows = [{f: 1 for f in found if counts[f] >= min(2, len(examples))} for found, _, _ in examples]
    weights = {}
    for tag in {tag for _, tag, _ in examples}:
        chosen = [number for number, (_, _, possible) in enumerate(examples) if tag in possible]
        vectorizer = DictVectorizer()
        matrix = vectorizer.fit_transform([rows[number] for number in chosen])
        matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
        positive = np.array([examples[number][1] == tag for number in chosen])
        values = matrix.mean(axis=0) if positive.all() else liblinear(cost).fit(matrix, positive).coef_
        weights[tag] = dict(zip(vectorizer.feature_names_, np.ravel(values), strict=True))
    return weights


class PlainSvm:
    def __init__(self, sentences):
        self.counts, chunks = defaultdict(Counter), defaultdict(set)
        for number, (words, tags) in enumerate(sentences):
            for word, tag in zip(words, tags, strict=True):
                self.counts[word][tag] += 1
                chunks[word].add(10 * number // len(sentences))
        lexicon = self.lexicon = {
            word: sorted(sorted(n), key=lambda tag: -n[tag]) for word, n in self.counts.items()
        }
        tokens = [(words, tags, i) for words, tags in sentences for i in range(len(words))]

        ambiguous = [(words, tags, i) for words, tags, i in tokens if len(lexicon[words[i]]) > 1]
        examples = [
            (features(words, tags, i, lexicon), tags[i], lexicon[words[i]]) for words, tags, i in ambiguous
        ]
        self.known = one_against_rest(examples, Svm().known_c)

        widespread = {word: tags for word, tags in lexicon.items() if len(chunks[word]) > 1}
        if widespread == lexicon:
            widespread = {}
        rare = [(words, tags, i) for words, tags, i in tokens if words[i] not in widespread]
        self.open_tags = sorted({tags[i] for _, tags, i in rare})
        examples = [
            (features(words, tags, i, widespread), tags[i], self.open_tags) for words, tags, i in rare
        ]
        self.unknown = one_against_rest(examples, Svm().unknown_c)

    def scores(self, words, tags, i):
        """The score of each tag that token i can take, given the tags before it."""
        found = features(words, tags, i, self.lexicon)
        weights = self.known if words[i] in self.lexicon else self.unknown
        choices = self.lexicon.get(words[i], self.open_tags)
        return {tag: sum(weights.get(tag, {}).get(feature, 0) for feature in found) for tag in choices}

    def confidence(self, word, scores):
        best, runner_up = [*sorted(scores.values(), reverse=True), -math.inf][:2]
        count = self.counts[word].total() if word in self.lexicon else math.inf
        return (1 - 0.25 / (count + 1)) / (1 + math.exp(2 * (runner_up - best)))
