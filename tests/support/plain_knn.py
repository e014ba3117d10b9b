"""The plain twin of the k-NN kernels: every instance is compared with every query."""

from collections import Counter
from math import log2

EPS = 2.0**-52


def total(terms):
    """A running total, which `sum` no longer is from Python 3.12."""
    result = 0.0
    for term in terms:
        result += term
    return result


class PlainKnn:
    def __init__(self, rows, labels, settings):
        self.settings, self.labels, self.priors = settings, labels, Counter(labels)
        self.kept = [f for f in range(len(rows[0])) if f + 1 not in settings.ignore]
        self.rows = [[row[f] for f in self.kept] for row in rows]
        self.tables = []
        for column in zip(*self.rows, strict=True):
            self.tables.append({value: Counter() for value in column})
            for value, label in zip(column, labels, strict=True):
                self.tables[-1][value][label] += 1
        gains, self.ratios = zip(*map(self.weigh, self.tables), strict=True)
        weights = {"none": [1.0] * len(gains), "gain-ratio": self.ratios, "information-gain": gains}
        self.weights = weights[settings.weighting]

    def weigh(self, table):
        def p_log_p(counts, n):
            return total(count / n * log2(count / n) for count in counts if count)

        n = len(self.labels)
        rest = total(-p_log_p((c[y] for y in self.priors), c.total()) * c.total() / n for c in table.values())
        gain = max(0.0, abs(p_log_p(self.priors.values(), n)) - abs(rest))
        split = -p_log_p((counts.total() for counts in table.values()), n)
        return gain, gain / split if abs(split) >= EPS else 0.0

    def best(self, votes):
        winners = [label for label in self.priors if votes[label] == max(votes.values())]
        return max(winners, key=self.priors.get), len(winners) > 1

    def predict(self, query):
        query = [query[f] for f in self.kept]
        return self.igtree(query) if self.settings.algorithm == "igtree" else self.ib1(query)

    def igtree(self, query):
        matching = range(len(self.rows))
        for f in sorted(range(len(query)), key=lambda f: -self.weights[f]):
            if not (narrower := [i for i in matching if self.rows[i][f] == query[f]]):
                break
            matching = narrower
        return self.best(Counter(self.labels[i] for i in matching))[0]

    def delta(self, f, one, other):
        if one == other:
            return 0.0
        p, q = (self.tables[f].get(value, Counter()) for value in (one, other))
        if self.settings.metric == "overlap" or min(p.total(), q.total()) < self.settings.mvdm_min_count:
            return 1.0
        return total(abs(p[label] / p.total() - q[label] / q.total()) for label in self.priors) / 2

    def ib1(self, query):
        order = sorted(range(len(query)), key=lambda f: -self.ratios[f] / len(self.tables[f]))
        distances = [total(self.weights[f] * self.delta(f, r[f], query[f]) for f in order) for r in self.rows]
        shells = []
        for distance, label in sorted(zip(distances, self.labels, strict=True)):
            if not shells or distance - shells[-1][0] >= EPS:
                shells.append((distance, Counter()))
            shells[-1][1][label] += 1

        def vote(voters):
            votes = Counter()
            for distance, counts in voters:
                factor = 1 / (distance + EPS) if self.settings.vote == "inverse-distance" else 1
                votes.update({label: count * factor for label, count in counts.items()})
            return self.best(votes)

        k = self.settings.k
        copies = Counter(label for row, label in zip(self.rows, self.labels, strict=True) if row == query)
        held = [(0.0, copies)] if k == 1 and copies else shells[:k]
        first, tied = vote(held)
        wider, still_tied = vote(held + shells[k : k + 1])
        return wider if tied and not still_tied else first
