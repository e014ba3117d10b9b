"""Say whether self-training on an unlabelled corpus is likely to help, and carry it out (section 4.4)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from domainsim.api.arguments import as_flag, as_integer, as_measure, as_text
from domainsim.api.distance import distance
from domainsim.api.reader import Corpora, CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, TextTable, Warnings, records
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.sampling import sample_tokens
from domainsim.corpus.tagsets import tagset_mismatch
from domainsim.defaults import DEFAULT_MEASURE, DEFAULT_SEED
from domainsim.errors import DomainsimError
from domainsim.learners.registry import make_tagger
from domainsim.measures.registry import Measure, MeasureLike
from domainsim.methods.selftraining import expects_gain, gives_positive_distance, self_train
from domainsim.metric_names import HEADINGS
from domainsim.progress import shows
from domainsim.replication.report.record import advice_record
from domainsim.scoring.taggings import check_metric, metric_for, score_tagging

#: Sizes that differ by more than this factor move a distance about as much as a change of domain does.
_COMPARABLE_SIZES = 1.25


@dataclass(frozen=True, eq=False, repr=False)
class SelfTraining(Result):
    #: A row per unlabelled corpus, best first. `d1` is the target's distance from the training corpus, and
    #: `d3` its distance from this one. Their `ratio` is missing if d3 is 0. `comparable` is false if the
    #: two corpora differ too much in size for that ratio to be trusted.
    ranking: pd.DataFrame
    #: The id of the distance.
    measure: str
    #: How often self-training gained when a gain was expected and when not: in our study, and as published.
    record: pd.DataFrame
    #: After a run, the target as the self-trained tagger tags it.
    tagged: Corpus | None
    #: After a run on a target that has tags, the metric, and its percentage without and with self-training.
    metric: str | None = None
    score_before: float | None = None
    score_after: float | None = None
    #: The same for the share of tokens that are right, whatever the metric.
    accuracy_before: float | None = None
    accuracy_after: float | None = None

    def _json(self) -> dict[str, Any]:
        return {name: value for name, value in super()._json().items() if name != "tagged"}

    def _summary(self) -> Summary:
        rows = [row | {"advice": "yes" if row["gain_expected"] else "no"} for row in records(self.ranking)]
        columns = {"corpus": "{corpus}", "tokens": "{tokens:,}", "d1": "{d1:.4g}", "d3": "{d3:.4g}"}
        columns |= {"d1/d3": "{ratio:.3f}", "gain expected": "{advice}"}
        summary: Summary = [TextTable.of(rows, columns, missing="∞"), ""]
        summary += [
            f"On {row.corpus}, self-training gained in {row.gain_after_yes_pct:.0f}% of cases with a yes, "
            f"and in {row.gain_after_no_pct:.0f}% of those with a no."
            for row in self.record.itertuples()
        ]
        if self.record.empty:
            summary.append("This measure's advice has no record.")
        if self.metric:
            summary.append(
                f"{HEADINGS[self.metric]} on the target: {self.score_before:.2f}% before, "
                f"{self.score_after:.2f}% after."
            )
        return summary


@shows("Weighing self-training")
def selftrain(
    unlabelled: Corpora,
    *,
    train: CorpusLike,
    target: CorpusLike,
    measure: MeasureLike = DEFAULT_MEASURE,
    equal_size: bool = True,
    run: bool = False,
    tagger: str = "mbt",
    metric: str = "auto",
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
) -> SelfTraining:
    """Rank unlabelled corpora for self-training, and say for each whether to expect a gain.

    In self-training a tagger tags an unlabelled corpus, and then learns from that too. A gain is expected if
    the target is nearer to the unlabelled corpus than to the training corpus (eq. 4.13).

    Args:
        unlabelled: The corpora to choose from: a dict of names and corpora, a list of paths, or one path.
        train: The training corpus: a `Corpus`, a path, texts, token lists, a DataFrame or records.
            It needs tags for a run.
        target: The text to be tagged.
        measure: The distance's id.
        equal_size: Measure on samples of one size, since a larger corpus looks nearer. False measures
            the whole corpora.
        run: Self-train with the best corpus, and tag the target.
        tagger: For a run: "majority", "mbt", "svm" or "encoder".
        metric: For a run: "accuracy", "macro-f1" or "span-f1". "auto" takes span F1 for tags such as B-PER.
        seed: The same seed gives the same samples.
        reading: How to read the corpora, such as `{"tag_column": "xpos"}`.

    Returns:
        A result with the DataFrames `ranking` and `record`, and `warnings`. A run adds the `tagged` target
        and, if the target came with tags, the `metric`, `score_before` and `score_after`.

    Example:
        >>> import domainsim as ds
        >>> unlabelled = {"sport": ["Our side won"], "weather": ["The fog thickened"]}
        >>> result = ds.selftrain(unlabelled, train=["The shares rose"], target=["The fog lifted"])
        >>> result.ranking[["corpus", "gain_expected"]]
            corpus  gain_expected
        0  weather           True
        1    sport          False
    """
    parsed = as_measure(measure)
    if not gives_positive_distance(parsed):
        raise DomainsimError(
            f"{parsed.id} is not always a positive distance. Use one such as {DEFAULT_MEASURE} or kl."
        )
    model = make_tagger(as_text(tagger, "tagger", "mbt"))
    equal_size = as_flag(equal_size, "equal_size")
    run = as_flag(run, "run")
    check_metric(metric)
    seed = as_integer(seed, "seed")
    reader = as_reader(reading)

    with Warnings() as warnings:
        train = reader.as_corpus(train, "train")
        target = reader.as_corpus(target, "target")
        corpora = reader.as_named_corpora(unlabelled, "unlabelled")
        if run:
            train.require_tags("self-training")
            if mismatch := tagset_mismatch(target, "the target", train, "the training corpus"):
                warnings.add(f"{mismatch} As it is, the scores mean little.")
        ranking = _ranking(corpora, train, target, parsed, equal_size, seed)
        for row in ranking[~ranking["comparable"]].itertuples():
            warnings.add(
                f"{row.corpus} has {row.tokens / train.n_tokens:.2f} times the training corpus's tokens, "
                "and a larger corpus looks nearer. Leave out --whole (in Python, equal_size=False)."
            )
        best = ranking.iloc[0]
        if run and not best["gain_expected"]:
            warnings.add("No gain is expected, but self-training goes ahead as asked.")

    tagged = None
    scores: dict[str, Any] = {}
    if run:
        taggings = {}
        if target.tags is not None:
            scores["metric"] = metric_for(target, metric)
            taggings["before"] = model.fit(train).predict(target)
        tagged = taggings["after"] = self_train(model, train, corpora[best["corpus"]]).predict(target)
        for when, tagging in taggings.items() if scores else ():
            scores[f"score_{when}"] = score_tagging(target, tagging, scores["metric"])
            scores[f"accuracy_{when}"] = score_tagging(target, tagging, "accuracy")
    record = pd.DataFrame(
        advice_record(parsed.id), columns=["corpus", "gain_after_yes_pct", "gain_after_no_pct"]
    )
    return SelfTraining(ranking, parsed.id, record, tagged, **scores, warnings=warnings.messages)


def _ranking(
    unlabelled: Mapping[str, Corpus],
    train: Corpus,
    target: Corpus,
    measure: Measure,
    equal_size: bool,
    seed: int,
) -> pd.DataFrame:
    smallest = min(corpus.n_tokens for corpus in (train, *unlabelled.values()))

    def distance_from(corpus: Corpus) -> float:
        measured = sample_tokens(corpus, smallest, seed) if equal_size else corpus
        value = measure.as_distance(distance(target, measured, measure))
        if value < 0 and measure.source:
            raise DomainsimError(f"{measure.id} gave {value:.4g}, but the advice needs distances from 0 up.")
        return value

    d1 = distance_from(train)
    rows = []
    for name, corpus in unlabelled.items():
        d3 = distance_from(corpus)
        size_factor = corpus.n_tokens / train.n_tokens
        rows.append(
            {
                "corpus": name,
                "tokens": corpus.n_tokens,
                "d1": d1,
                "d3": d3,
                "ratio": d1 / d3 if d3 else float("nan"),
                "gain_expected": bool(expects_gain(d1, d3)),
                "comparable": equal_size or 1 / _COMPARABLE_SIZES <= size_factor <= _COMPARABLE_SIZES,
            }
        )
    return pd.DataFrame(rows).sort_values("d3", kind="stable", ignore_index=True)
