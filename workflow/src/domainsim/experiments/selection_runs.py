"""Select for one test domain from all the others, and tag with what was selected (4.2.2)."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from domainsim.arrays import Ints
from domainsim.config.measure_options import MeasureOptions
from domainsim.config.study import Selection
from domainsim.corpus.corpus import Corpus
from domainsim.experiments.measure_ids import RENYI, SELECTION
from domainsim.learners.tagger import Tagger, correct_per_sentence
from domainsim.measures.distance import apply_by_id
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import parse_measure
from domainsim.methods.selection.rivals import greedy_order, moore_lewis_order, within_budget
from domainsim.methods.selection.sequential import select_sequentially
from domainsim.seeds import stream
from domainsim.stats.significance import randomisation

JS = "js"
_CURVE_POINTS = 10
Row = dict[str, Any]


class SelectionRuns:
    """The pool is shuffled once. A subset is a list of its sentences, in the order that they were chosen."""

    def __init__(
        self,
        corpus: Corpus,
        domain: str,
        tagger: Tagger,
        settings: Selection,
        options: MeasureOptions,
        seed: int,
    ) -> None:
        self.domain, self.tagger, self.settings, self.options = domain, tagger, settings, options
        self.stream = partial(stream, seed, corpus.name, domain, "selection")
        others = np.setdiff1d(np.arange(corpus.n_sentences), corpus.sentences_of(domain))
        self.pool, self.test = corpus.take(self.stream("pool").permutation(others)), corpus.domain(domain)
        self.measured_pool, self.target = comparable([self.pool, self.test], options.lowercase)
        self.profile, self.everything = Profile(self.target), np.arange(self.pool.n_sentences)
        self.randoms = [
            self.stream(draw).permutation(self.everything) for draw in range(settings.random_draws)
        ]
        self.chosen = {measure: self._select(measure, settings.epsilon, 1) for measure in SELECTION}
        self._tagged: dict[bytes, Ints] = {}

    def subsets(self) -> pd.DataFrame:
        """Full, selected and random for every variant; then each measure's subset cut to the smallest."""
        epsilon = self.settings.epsilon
        variants = [(measure, epsilon, 1) for measure in SELECTION]
        variants += [(RENYI, epsilon, step) for step in self.settings.steps]
        variants += [(RENYI, other, 1) for other in self.settings.other_epsilons]
        smallest, rows = min(map(len, self.chosen.values())), []
        for measure, margin, step in dict.fromkeys(variants):
            usual = (margin, step) == (epsilon, 1)
            chosen = self.chosen[measure] if usual else self._select(measure, margin, step)
            sets: dict[str, list[Ints]] = {
                "full": [self.everything],
                "selected": [chosen],
                "random": self._random(len(chosen)),
            }
            if usual:
                sets["selected, cut"] = [np.sort(self.stream("cut").permutation(chosen)[:smallest])]
                sets["random, cut"] = self._random(smallest)
            if usual and measure == RENYI:
                sets["selected, as many as js"] = [chosen[: len(self.chosen[JS])]]
            for name, subsets in sets.items():
                row = {"measure": measure, "sentences_per_step": step, "epsilon": margin, "subset": name}
                row |= self._describe(subsets, {"distance": measure})
                for column, rival in (("p_full", "full"), ("p_random", name.replace("selected", "random"))):
                    if name.startswith("selected") and rival in sets:
                        row[column] = self._p(subsets[0], sets[rival][0])
                rows.append(row)
        return pd.DataFrame(rows).assign(test_domain=self.domain)

    def curves(self) -> pd.DataFrame:
        """Ten starts of each selection, by sentences as published and by tokens beside two rivals."""
        lengths = self.pool.lengths
        orders = {
            RENYI: self.chosen[RENYI],
            JS: self.chosen[JS],
            "random": self.randoms[0][: len(self.chosen[RENYI])],
        }
        shares = np.arange(1, _CURVE_POINTS + 1) / _CURVE_POINTS
        points = [
            (m, "sentences", s, o[: max(1, round(s * len(o)))]) for m, o in orders.items() for s in shares
        ]
        budget = min(int(lengths[self.chosen[measure]].sum()) for measure in (RENYI, JS))
        orders["random"] = self.randoms[0]
        orders["moore-lewis"] = moore_lewis_order(self.measured_pool, self.target)
        orders["greedy"] = greedy_order(self.measured_pool, self.target, budget)
        points += [
            (m, "tokens", s, within_budget(o, lengths, round(s * budget)))
            for m, o in orders.items()
            for s in shares
        ]
        rows = [
            {
                "method": method,
                "equal": equal,
                "share": share,
                **self._describe([subset], {RENYI: RENYI, JS: JS}),
            }
            for method, equal, share, subset in points
        ]
        return pd.DataFrame(rows).assign(test_domain=self.domain)

    def _select(self, measure: str, epsilon: float, step: int) -> Ints:
        return select_sequentially(
            self.measured_pool, self.target, parse_measure(measure), self.options, epsilon, step
        )

    def _random(self, size: int) -> list[Ints]:
        return [np.sort(order[:size]) for order in self.randoms]

    def _correct(self, subset: Ints) -> Ints:
        """Per test sentence, the right tags of a tagger trained on the subset."""
        if (key := subset.tobytes()) not in self._tagged:
            predicted = self.tagger.fit(self.pool.take(subset)).predict(self.test)
            self._tagged[key] = correct_per_sentence(self.test, predicted)
        return self._tagged[key]

    def _p(self, subset: Ints, rival: Ints) -> float:
        return randomisation(self._correct(subset), self._correct(rival), self.stream("test")).p

    def _describe(self, subsets: list[Ints], measures: dict[str, str]) -> Row:
        """Means over the subsets."""
        profiles = [Profile(self.measured_pool.take(subset)) for subset in subsets]
        return {
            "sentences": len(subsets[0]),
            "tokens": round(np.mean([profile.corpus.n_tokens for profile in profiles])),
            "relative_size_pct": 100 * len(subsets[0]) / self.pool.n_sentences,
            **{
                column: np.mean(
                    [apply_by_id(measure, self.profile, profile, self.options) for profile in profiles]
                )
                for column, measure in measures.items()
            },
            "accuracy": 100
            * np.mean([self._correct(subset).sum() for subset in subsets])
            / self.test.n_tokens,
        }
