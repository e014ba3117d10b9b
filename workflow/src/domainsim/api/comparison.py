"""Several distances between one pair of corpora, with how far to trust them and what they are made of."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from domainsim.api.reader import CorpusLike, Reader
from domainsim.api.results import Result, Summary, TextTable, records
from domainsim.api.saving import save_table
from domainsim.errors import DomainsimError
from domainsim.measures.distance import apply_by_id, compare, signature
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import Measure

if TYPE_CHECKING:  # pandas is slow to import, and plain distances do not need it
    import pandas as pd

_MIN_RESAMPLES = 20
_GROWTH_STEPS = 20
_WORDS_SHOWN = 20
#: A distance has settled if its value with half the text is within this share of its value with all of it.
_SETTLED_WITHIN = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    #: By the measure's id.
    distances: dict[str, float]
    #: The share of the test tokens that the training corpus lacks.
    unknown_tokens: float
    #: Each of the next three is there only if it was asked for.
    intervals: dict[str, tuple[float, float]] | None
    stability: "pd.DataFrame | None"
    words: "pd.DataFrame | None"
    signature: str

    def save(self, folder: Path) -> None:
        import pandas as pd

        if self.stability is not None:
            save_table(folder, "stability", self.stability, "inspection:growth")
        if self.words is not None:
            save_table(folder, "words", self.words, "inspection:words")
        table = pd.DataFrame(self.distances.items(), columns=["measure", "distance"])
        if self.intervals:
            table[["low", "high"]] = [self.intervals[measure] for measure in self.distances]
        save_table(folder, "distances", table)

    def _json(self) -> dict[str, Any]:
        words = None if self.words is None else self.words.head(_WORDS_SHOWN).drop(columns="measure")
        return Result._json(replace(self, words=words))

    def _summary(self) -> Summary:
        summary: Summary = [self._distance_table(), ""]
        if "perplexity" in self.distances:
            summary += [
                f"Perplexity skips the {self.unknown_tokens:.1%} of test tokens that training lacks.",
                "",
            ]
        if self.stability is not None:
            summary += [
                "A distance that has not settled can be compared only between corpora of these sizes.",
                "",
            ]
        if self.words is not None:
            columns = {"word": "{word}", f"% of {next(iter(self.distances))}": "{share_pct:.2f}"}
            columns |= {"in test": "{test_count}", "in training": "{train_count}"}
            summary += [TextTable.of(records(self.words.head(_WORDS_SHOWN)), columns), ""]
        return [*summary, self.signature]

    def _distance_table(self) -> TextTable:
        headings = ["measure", "value"]
        rows = {measure: [measure, f"{value:.6g}"] for measure, value in self.distances.items()}
        if self.intervals:
            headings.append("95% interval")
            for measure, (low, high) in self.intervals.items():
                rows[measure].append(f"{low:.4g} to {high:.4g}")
        if self.stability is not None:
            headings += ["with half the text", "settled"]
            halves = self.stability[self.stability["share_pct"] == 50].set_index("measure")["distance"]
            for measure, whole in self.distances.items():
                is_settled = abs(halves[measure] - whole) <= _SETTLED_WITHIN * abs(whole)
                rows[measure] += [f"{halves[measure]:.4g}", "yes" if is_settled else "no"]
        return TextTable(headings, list(rows.values()))


def compare_pair(
    test: CorpusLike,
    train: CorpusLike,
    measures: list[Measure],
    options: MeasureOptions,
    *,
    bootstrap: int,
    stability: bool,
    explain: bool,
    seed: int,
    reader: Reader,
) -> Comparison:
    """`bootstrap` is a number of resamples, or 0. `explain` gives the words behind the first measure."""
    if 0 < bootstrap < _MIN_RESAMPLES:
        raise DomainsimError(
            f"--bootstrap {bootstrap}: too few for a 95% interval. Give at least {_MIN_RESAMPLES}."
        )
    if bootstrap or stability or explain:
        from domainsim.methods import inspection
    if explain:
        inspection.check_explainable(measures[0], options)

    or_counts = not bootstrap and not stability  # those two draw sentences
    corpora = [reader.as_corpus(test, "test", or_counts), reader.as_corpus(train, "train", or_counts)]
    test, train = comparable(corpora, options.lowercase)
    profiles = Profile(test), Profile(train)
    distances = compare(*profiles, measures, options)
    intervals = curves = words = None
    if bootstrap:
        intervals = inspection.bootstrap_intervals(test, train, measures, options, bootstrap, seed)
    if stability:
        curves = inspection.growth(test, train, measures, options, _GROWTH_STEPS, seed)
    if explain:
        words = inspection.contributions(*profiles, measures[0], options)
    unknown_tokens = apply_by_id("unknown-tokens", *profiles)
    return Comparison(distances, unknown_tokens, intervals, curves, words, signature(measures, options))
