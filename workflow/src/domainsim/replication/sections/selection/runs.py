"""Select for one test domain from all the others, and tag with what was selected (4.2.2)."""

from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import draw, without_unused_words
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.learners.tagger import Tagger, correct_per_sentence
from domainsim.measures.distance import apply_by_id, compare
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import parse_measure
from domainsim.methods.selection.rivals import greedy_order, moore_lewis_order, within_budget
from domainsim.methods.selection.sequential import select_sequentially
from domainsim.replication.sections.selection.settings import (
    AS_MANY_AS_JS,
    CLAIMED_STEPS,
    SELECTION_MEASURES,
    Selection,
)
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.groups import group_of
from domainsim.replication.study.roles import role_corpus
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.seeds import stream
from domainsim.stats.significance import randomisation
from domainsim.tables import WORKING_DIGITS, write_table

RENYI = DEFAULT_MEASURE
JS = "js"
_CURVE_POINTS = 10
WITHOUT_NEAREST_COLUMNS = [
    "test_domain", "dropped_domain", "relative_size_pct", "full_accuracy", "selected_accuracy", "p_full"
]  # fmt: skip
Row = dict[str, Any]


class SelectionRuns:
    """The runs for one test domain. A subset lists sentences of the shuffled pool, as chosen."""

    def __init__(
        self,
        corpus: Corpus,
        domain: str,
        tagger: Tagger,
        settings: Selection,
        options: MeasureOptions,
        seed: int,
    ) -> None:
        self.domain = domain
        self.tagger = tagger
        self.settings = settings
        self.options = options
        self.stream = partial(stream, seed, corpus.name, domain, "selection")

        others = np.setdiff1d(np.arange(corpus.n_sentences), corpus.sentences_of(domain))
        self.pool = corpus.take(self.stream("pool").permutation(others))
        self.test = corpus.domain(domain)
        # The same two as the measures see them, which may be in lower case.
        self.measured_pool, self.target = comparable([self.pool, self.test], options.lowercase)
        self.target_profile = Profile(self.target)

        self.whole_pool = np.arange(self.pool.n_sentences)
        self.random_orders = [
            self.stream(number).permutation(self.whole_pool) for number in range(settings.random_draws)
        ]
        self._correct_by_subset: dict[bytes, Ints] = {}

    @cached_property
    def chosen(self) -> dict[str, Ints]:
        """The usual selection of each measure."""
        return {measure: self._select(measure, self.settings.epsilon, 1) for measure in SELECTION_MEASURES}

    def subsets(self) -> pd.DataFrame:
        """A row for the full pool, the selection and a random subset, under each way to select."""
        usual_epsilon = self.settings.epsilon
        ways = [(measure, usual_epsilon, 1) for measure in SELECTION_MEASURES]
        if self.settings.claims_only:
            ways += [(RENYI, usual_epsilon, step) for step in self.settings.steps if step in CLAIMED_STEPS]
        else:
            ways += [(RENYI, usual_epsilon, step) for step in self.settings.steps]
            ways += [(RENYI, epsilon, 1) for epsilon in self.settings.other_epsilons]

        rows = []
        for measure, epsilon, step in dict.fromkeys(ways):
            compared = self._subsets_to_compare(measure, epsilon, step)
            for name, draws in compared.items():
                row = {"measure": measure, "sentences_per_step": step, "epsilon": epsilon, "subset": name}
                row |= self._describe(draws, {"distance": measure})
                row |= {"p_full": np.nan, "p_random": np.nan}
                if name.startswith("selected") and not self.settings.claims_only:
                    row["p_full"] = self._p_value(draws[0], self.whole_pool)
                    if random := compared.get(name.replace("selected", "random")):
                        row["p_random"] = self._p_value(draws[0], random[0])
                rows.append(row)
        return pd.DataFrame(rows).assign(test_domain=self.domain)

    def curves(self) -> pd.DataFrame:
        """Score ten growing parts of each selection: by sentences as published, and by tokens with rivals."""
        shares = np.arange(1, _CURVE_POINTS + 1) / _CURVE_POINTS
        orders = {RENYI: self.chosen[RENYI], JS: self.chosen[JS]}
        points = []

        as_long_as_renyi = self.random_orders[0][: len(self.chosen[RENYI])]
        by_sentences = (
            {JS: orders[JS]} if self.settings.claims_only else orders | {"random": as_long_as_renyi}
        )
        for method, order in by_sentences.items():
            for share in shares:
                points.append((method, "sentences", share, order[: _part_of(order, share)]))
        for share in shares:
            points.append((RENYI, AS_MANY_AS_JS, share, orders[RENYI][: _part_of(orders[JS], share)]))

        lengths = self.pool.lengths
        budget = min(int(lengths[order].sum()) for order in orders.values())
        if not self.settings.claims_only:
            orders["random"] = self.random_orders[0]
            orders["moore-lewis"] = moore_lewis_order(self.measured_pool, self.target)
            orders["greedy"] = greedy_order(self.measured_pool, self.target, budget)
        for method, order in orders.items():
            for share in shares:
                points.append((method, "tokens", share, within_budget(order, lengths, round(share * budget))))

        measures = {RENYI: RENYI, JS: JS}
        rows = [
            {"method": method, "equal": equal, "share": share, **self._describe([subset], measures)}
            for method, equal, share, subset in points
        ]
        return pd.DataFrame(rows).assign(test_domain=self.domain)

    def without_nearest(self) -> Row:
        """Footnote 3: select by Rényi from a pool that lacks its domain nearest to the test domain.

        Nearest is by Rényi too, so no accuracy has a part in the choice. It takes a pool of two domains.
        """
        row: Row = {"test_domain": self.domain}
        pool = self.measured_pool
        if len(pool.domains) < 2:
            return row

        def distance(domain: str) -> float:
            return apply_by_id(RENYI, self.target_profile, Profile(pool.domain(domain)), self.options)

        nearest = min(sorted(pool.domains), key=distance)
        rest = np.setdiff1d(self.whole_pool, pool.sentences_of(nearest))
        kept = select_sequentially(
            pool.take(rest), self.target, parse_measure(RENYI), self.options, self.settings.epsilon
        )
        chosen = rest[kept]
        return row | {
            "dropped_domain": nearest,
            "relative_size_pct": 100 * len(chosen) / len(rest),
            "full_accuracy": self._accuracy([rest]),
            "selected_accuracy": self._accuracy([chosen]),
            "p_full": np.nan if self.settings.claims_only else self._p_value(chosen, rest),
        }

    def compression(self) -> Row:
        """Return how much of the pool Rényi keeps, and the points of accuracy that this loses."""
        chosen = self._select(RENYI, self.settings.epsilon, 1)
        return {
            "test_domain": self.domain,
            "pool_tokens": self.pool.n_tokens,
            "relative_size_pct": 100 * len(chosen) / self.pool.n_sentences,
            "loss": self._accuracy([self.whole_pool]) - self._accuracy([chosen]),
        }

    def _subsets_to_compare(self, measure: str, epsilon: float, step: int) -> dict[str, list[Ints]]:
        """Return the subsets by name. A random subset has several draws, and any other has one."""
        is_usual = epsilon == self.settings.epsilon and step == 1
        chosen = self.chosen[measure] if is_usual else self._select(measure, epsilon, step)
        subsets: dict[str, list[Ints]] = {"full": [self.whole_pool], "selected": [chosen]}
        if is_usual or not self.settings.claims_only:
            subsets["random"] = self._random(len(chosen))
        if is_usual:  # Table 4.5 compares the measures at the size of the smallest selection
            smallest = min(map(len, self.chosen.values()))
            subsets["selected, cut"] = [np.sort(self.stream("cut").permutation(chosen)[:smallest])]
            subsets["random, cut"] = self._random(smallest)
            subsets |= self._at_equal_tokens(measure)
        if is_usual and measure == RENYI:
            subsets["selected, as many as js"] = [chosen[: len(self.chosen[JS])]]
        return subsets

    def _at_equal_tokens(self, measure: str) -> dict[str, list[Ints]]:
        """Return the controls for a measure that gains only by preferring long sentences."""
        lengths, chosen = self.pool.lengths, self.chosen[measure]
        tokens = {name: int(lengths[subset].sum()) for name, subset in self.chosen.items()}
        cut = within_budget(self.stream("cut").permutation(chosen), lengths, min(tokens.values()))
        subsets = {"selected, cut by tokens": [np.sort(cut)]}
        if measure != "overlap":  # no claim is about its whole selection
            random = [within_budget(order, lengths, tokens[measure]) for order in self.random_orders]
            subsets["random, equal tokens"] = list(map(np.sort, random))
        return subsets

    def _select(self, measure: str, epsilon: float, step: int) -> Ints:
        return select_sequentially(
            self.measured_pool, self.target, parse_measure(measure), self.options, epsilon, step
        )

    def _random(self, size: int) -> list[Ints]:
        return [np.sort(order[:size]) for order in self.random_orders]

    def _correct(self, subset: Ints) -> Ints:
        """Train on the subset, and count the right tags in each test sentence."""
        if (key := subset.tobytes()) not in self._correct_by_subset:
            predicted = self.tagger.fit(self.pool.take(subset)).predict(self.test)
            self._correct_by_subset[key] = correct_per_sentence(self.test, predicted)
        return self._correct_by_subset[key]

    def _p_value(self, subset: Ints, rival: Ints) -> float:
        return randomisation(self._correct(subset), self._correct(rival), self.stream("test")).p

    def _describe(self, draws: list[Ints], measures: dict[str, str]) -> Row:
        """Return the size, distances and accuracy, as means over the draws. `measures` are by column."""
        row: Row = {
            "sentences": len(draws[0]),
            "tokens": round(np.mean([self.pool.lengths[subset].sum() for subset in draws])),
            "relative_size_pct": 100 * len(draws[0]) / self.pool.n_sentences,
        }
        parsed = list(map(parse_measure, measures.values()))
        profiles = (Profile(self.measured_pool.take(subset)) for subset in draws)
        distances = [compare(self.target_profile, train, parsed, self.options) for train in profiles]
        for column, measure in zip(measures, parsed, strict=True):
            row[column] = np.mean([of_draw[measure.id] for of_draw in distances])
        return row | {"accuracy": self._accuracy(draws)}

    def _accuracy(self, draws: list[Ints]) -> float:
        return float(100 * np.mean([self._correct(subset).sum() for subset in draws]) / self.test.n_tokens)


def _part_of(order: Ints, share: float) -> int:
    """Return how many sentences make up a share of an order, but at least one."""
    return max(1, round(share * len(order)))


def capped(corpus: Corpus, tokens: int | None, seed: int) -> Corpus:
    """Sample each domain down to about `tokens` tokens, if it has more."""
    if tokens is None:
        return corpus
    kept = []
    for domain in corpus.domains:
        sentences = corpus.sentences_of(domain)
        random = stream(seed, corpus.name, domain, "selection", "sample")
        kept.append(sentences[draw(corpus.lengths[sentences], tokens, "tokens", random)])
    return without_unused_words(corpus.take(np.sort(np.concatenate(kept))))


def _runs_of_group(
    corpus: Corpus, group: int, model: TaggerSettings, settings: Selection, options: MeasureOptions, seed: int
) -> Iterator[SelectionRuns]:
    tagger = model.make()
    for domain in group_of(corpus.domains, group):
        yield SelectionRuns(corpus, domain, tagger, settings, options, seed)


def write_subsets(
    corpora: list[Path],
    subsets: Path,
    group: int,
    role: Role,
    model: TaggerSettings,
    settings: Selection,
    options: MeasureOptions,
    seed: int,
) -> None:
    corpus = capped(role_corpus(corpora, role), settings.tokens, seed)
    runs = _runs_of_group(corpus, group, model, settings, options, seed)
    write_table(pd.concat(run.subsets() for run in runs), subsets, WORKING_DIGITS)


def write_controls(
    corpora: list[Path],
    curves: Path,
    without_nearest: Path,
    uncapped: Path,
    group: int,
    role: Role,
    model: TaggerSettings,
    settings: Selection,
    options: MeasureOptions,
    seed: int,
) -> None:
    whole = role_corpus(corpora, role)
    runs = list(_runs_of_group(capped(whole, settings.tokens, seed), group, model, settings, options, seed))
    write_table(pd.concat(run.curves() for run in runs), curves, WORKING_DIGITS)
    rows = [run.without_nearest() for run in runs]
    write_table(pd.DataFrame(rows, columns=WITHOUT_NEAREST_COLUMNS), without_nearest, WORKING_DIGITS)
    rows = [run.compression() for run in _runs_of_group(whole, group, model, settings, options, seed)]
    write_table(pd.DataFrame(rows), uncapped, WORKING_DIGITS)
