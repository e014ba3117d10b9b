"""Test whether two taggings of one text differ in their score (appendix A.5.3)."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from domainsim.api.arguments import as_integer, is_path
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader, label_of
from domainsim.api.results import Result, Summary, TextTable, Warnings
from domainsim.api.taggings import read_taggings
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.tagsets import tagset_mismatch
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import input_error
from domainsim.progress import shows
from domainsim.scoring.metrics import TITLES
from domainsim.scoring.randomisation import compare_taggings
from domainsim.scoring.taggings import check_metric, metric_for, score_tagging, trivial_tagging
from domainsim.seeds import stream
from domainsim.stats.scores import macro_f

_MAX_SHUFFLES = 10**8


@dataclass(frozen=True, eq=False, repr=False)
class Significance(Result):
    #: The rows `a` and `b`, with each `system`'s name and its `score` by the metric. Its `accuracy` and
    #: `macro_f` are over tokens, whatever the metric. All are in percent.
    scores: pd.DataFrame
    metric: str
    #: The score of always answering with the gold text's commonest tag.
    baseline: float
    #: The first system's score minus the second's, in points.
    difference: float
    #: The two-sided p-value.
    p: float
    #: Whether every way to swap the sentences was counted, and how many ways were.
    exact: bool
    shuffles: int

    def _json(self) -> dict[str, Any]:
        scores = {
            f"{metric}_{system}": self.scores.loc[system, metric]
            for system in self.scores.index
            for metric in ("score", "accuracy", "macro_f")
        }
        test = {"difference": self.difference, "p": self.p, "exact": self.exact, "shuffles": self.shuffles}
        return scores | {"metric": self.metric, "baseline": self.baseline} | test

    def _summary(self) -> Summary:
        beside = {"macro F": "macro_f"} if self.metric == "accuracy" else {"token accuracy": "accuracy"}
        columns = {TITLES[self.metric]: "score"} | beside
        rows = [
            (row["system"], *(f"{row[name]:.2f}" for name in columns.values()))
            for row in self.scores.to_dict("records")
        ]
        unit = "points" if self.metric == "accuracy" else f"points of {TITLES[self.metric]}"
        how = f"{'exact' if self.exact else 'approximate'}, {self.shuffles:,} shuffles"
        return [
            TextTable(["system", *columns], rows),
            "",
            f"Always answering with the commonest tag scores {self.baseline:.2f}.",
            f"Difference {self.difference:+.2f} {unit}, two-sided p = {self.p:.4g} ({how}).",
        ]


@shows("Testing significance")
def significance(
    gold: CorpusLike,
    system_a: CorpusLike,
    system_b: CorpusLike,
    *,
    metric: str = "auto",
    shuffles: int = 10_000,
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
) -> Significance:
    """Test whether two taggings differ in their score, by swapping their sentences at random.

    Args:
        gold: The text with its right tags: a `Corpus`, a path, a DataFrame or records.
        system_a: The same text as one system tagged it. Of several columns of tags, as conlleval has them,
            its answer is the last.
        system_b: The same text as the other system tagged it.
        metric: "accuracy", "macro-f1" or "span-f1". "auto" takes span F1 for tags such as B-PER.
        shuffles: The number of random swaps. If at most 20 sentences differ, all swaps are counted instead.
        seed: The same seed gives the same swaps.
        reading: How to read the corpora, such as `{"tag_column": "xpos"}`.

    Returns:
        A result with the DataFrame `scores`, the `metric`, the trivial `baseline`, the `difference` in
        points, `p`, `exact` and `warnings`.

    Example:
        One system is better in all six sentences. Only 2 of the 64 swaps give so large a gap:

        >>> import domainsim as ds
        >>> gold = [{"tokens": ["Fog", "lifts"], "tags": ["NN", "VBZ"]}] * 6
        >>> worse = [{"tokens": ["Fog", "lifts"], "tags": ["NN", "NNS"]}] * 6
        >>> result = ds.significance(gold, gold, worse)
        >>> result.difference, result.p
        (50.0, 0.03125)
    """
    shuffles = as_integer(shuffles, "shuffles", at_least=1, at_most=_MAX_SHUFFLES)
    random = stream(as_integer(seed, "seed"), "randomisation")
    check_metric(metric)
    reader = as_reader(reading)
    given = {"system_a": system_a, "system_b": system_b}

    with Warnings() as warnings:
        gold, *systems = read_taggings(reader, {"gold": gold, **given})
    gold_tags = gold.require_tags("scoring")
    chosen = metric_for(gold, metric)

    rows = []
    for (name, value), system in zip(given.items(), systems, strict=True):
        # A tagger's output has the name of the text that it tagged, which would not tell the systems apart.
        label = label_of(value, name) if is_path(value) else name
        _check_same_text(gold, system, label)
        tags = system.require_tags("scoring")
        if mismatch := tagset_mismatch(system, label, gold, "the gold text"):
            warnings.add(f"{mismatch} As it is, the scores mean little.")
        score, accuracy = (score_tagging(gold, system, one) for one in (chosen, "accuracy"))
        rows.append((label, score, accuracy, macro_f(gold_tags, tags, gold_tags)))

    scores = pd.DataFrame(rows, index=["a", "b"], columns=["system", "score", "accuracy", "macro_f"])
    baseline = score_tagging(gold, trivial_tagging(gold, gold), chosen)
    difference = float(scores.loc["a", "score"] - scores.loc["b", "score"])
    test = compare_taggings(gold, systems[0], systems[1], chosen, random, shuffles)
    return Significance(scores, chosen, baseline, difference, *test, warnings=warnings.messages)


def _check_same_text(gold: Corpus, system: Corpus, label: str) -> None:
    """The gold corpus's sentences are the ones swapped, so a system may break its own elsewhere."""
    n_shared = min(gold.n_tokens, system.n_tokens)
    differs = gold.words[:n_shared] != system.words[:n_shared]
    if differs.any():
        token = int(differs.argmax())
        found = system.vocabulary[system.words[token]]
        expected = gold.vocabulary[gold.words[token]]
        sentence = gold.offsets.searchsorted(token, "right")
        raise input_error(
            label,
            f"has {found!r} in sentence {sentence}, where the gold text has {expected!r}. Tag that text.",
        )
    if gold.n_tokens != system.n_tokens:
        raise input_error(
            label, f"has {system.n_tokens:,} tokens, and the gold text {gold.n_tokens:,}. Tag all of it."
        )
