"""Say what labelling some of a text would gain, and which of its rows to label."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from domainsim.api.arguments import as_integer, as_number, as_path, as_text, wrong_argument
from domainsim.api.predict import predict
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, TextTable, Warnings, records
from domainsim.api.saving import check_plot_name, save_plot
from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus, on_shared_vocabulary
from domainsim.defaults import DEFAULT_SEED
from domainsim.errors import DomainsimError, counted
from domainsim.files import StrPath
from domainsim.io.guard import claim, guarded
from domainsim.io.output import together
from domainsim.io.units import Units
from domainsim.io.writing import Output
from domainsim.learners.registry import make_tagger
from domainsim.methods.budget.choice import choose_sentences
from domainsim.methods.budget.gain import Forecast, learning_curve
from domainsim.progress import shows, task

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MIN_TOKENS, _MIN_SENTENCES = 200, 5
_MAX_TOKENS = 10**10
#: A goal is out of reach if this many times the target's tokens would not reach it.
_REACH = 10
_DEFAULT_POINTS = 6


@dataclass(frozen=True, eq=False, repr=False)
class Budget(Result):
    """The accuracy to expect on new text like the target, after labelling some of the target."""

    #: The accuracy in percent with no labelling, and the ends of its 95% interval, as `predict` gives them.
    accuracy: float
    low: float
    high: float
    #: A row per number of labelled `tokens`: the `accuracy` with `low` and `high`, the `gain` in points with
    #: `gain_low` and `gain_high`, and `beyond_text`, which says that the target has fewer tokens.
    curve: pd.DataFrame
    #: The accuracy that was asked for, if one was.
    goal: float | None
    #: The tokens that reach the goal: as expected, and at the better and the worse end of the interval. Each
    #: is None if ten times the target would not do.
    tokens_for_goal: int | None
    tokens_for_goal_low: int | None
    tokens_for_goal_high: int | None
    target_tokens: int
    #: False if the target is unlike anything that `predict` was calibrated on. The warnings say why.
    reliable: bool
    #: The rising numbers, from 0, of the rows to label for the largest of `tokens`, or else for the goal.
    to_label: Ints
    #: What those numbers count: "row" in a table or a list of texts, and else "sentence".
    unit: str
    #: The file that holds those rows, if one was written.
    output: Path | None
    _forecast: Forecast

    def plot(self) -> "Figure":
        """Draw the accuracy against the tokens labelled, with its intervals and any goal."""
        from domainsim.plotting import budget, style

        return style.drawn(budget.curve, self._points())

    def _points(self) -> pd.DataFrame:
        marked = self.curve["tokens"].to_numpy()
        last = max(marked.max(), 1.1 * (self.tokens_for_goal or 0))
        # The curve bends most at its start, so the points lie closest there.
        tokens = np.union1d((last * np.linspace(0, 1, 100) ** 2).astype(np.int64), marked)
        return pd.DataFrame(self._forecast.at(tokens)._asdict()).assign(
            marked=np.isin(tokens, marked),
            target_tokens=self.target_tokens,
            goal=self.goal,
            tokens_for_goal=self.tokens_for_goal,
            reliable=self.reliable,
        )

    def _json(self) -> dict[str, Any]:
        shown = {name: value for name, value in vars(self).items() if name not in ("warnings", "_forecast")}
        output = self.output and str(self.output)
        return shown | {"curve": records(self.curve), "to_label": self.to_label.tolist(), "output": output}

    def _summary(self) -> Summary:
        rows = [
            [
                f"{row['tokens']:,}",
                f"{row['accuracy']:.1f}",
                f"{row['low']:.1f} to {row['high']:.1f}",
                f"{row['gain']:+.1f}",
                f"{row['gain_low']:+.1f} to {row['gain_high']:+.1f}",
            ]
            for row in records(self.curve)
        ]
        doubt = "" if self.reliable else ": not reliable"
        summary: Summary = [
            f"With no labelling, expect {self.accuracy:.1f}% ({self.low:.1f} to {self.high:.1f}){doubt}.",
            "After labelling random sentences of the target, expect on other text of its kind:",
            TextTable(["tokens", "accuracy", "interval", "gain", "interval"], rows, left=()),
        ]
        if self.goal is not None:
            summary.append(self._about_the_goal())
        if self.output:
            summary.append(f"Wrote {counted(len(self.to_label), self.unit)} to label to {self.output}.")
        return summary

    def _about_the_goal(self) -> str:
        goal, limit = f"{self.goal:g}%", f"{_REACH * self.target_tokens:,}"
        fewest, most = self.tokens_for_goal_low, self.tokens_for_goal_high
        if self.tokens_for_goal is None:
            at_best = "" if fewest is None else f" At the interval's better end, {fewest:,} would do."
            return f"{goal} is out of reach of {limit} tokens, {_REACH} times the target.{at_best}"
        interval = f"interval {fewest:,} to {f'over {limit}' if most is None else f'{most:,}'}"
        if self.tokens_for_goal == 0:
            return f"{goal} is expected with no labelling ({interval} tokens)."
        return f"{goal} needs about {self.tokens_for_goal:,} tokens ({interval})."


@shows("Working out the budget")
@guarded()
def budget(
    target: CorpusLike,
    *,
    train: CorpusLike,
    tokens: int | Iterable[int] | None = None,
    goal: float | None = None,
    tagger: str = "mbt",
    output: StrPath | None = None,
    plot: StrPath | None = None,
    seed: int = DEFAULT_SEED,
    reading: ReadingOptions = None,
) -> Budget:
    """Estimate a tagger's accuracy after some of `target` has been labelled and added to `train`.

    Args:
        target: The text that could be labelled: a `Corpus`, a path, texts, token lists, a DataFrame or
            records. Any tags that it has play no part.
        train: The tagged training corpus.
        tokens: One or more numbers of tokens to label. The default is round numbers up to the target's size.
        goal: An accuracy in percent, for which to find the number of tokens.
        tagger: "majority", "mbt", "svm", "encoder", or a class of your own as "FILE.py:CLASS".
        output: A file for the rows that are best labelled, up to the largest of `tokens`, or else up to
            what the goal needs.
        plot: A file for the plot of the curve: .png, .svg or .pdf.
        seed: The same seed gives the same samples.
        reading: How to read the corpora, such as `{"tag_column": "xpos"}`.

    Returns:
        A result with the `accuracy` before labelling, the DataFrame `curve`, `tokens_for_goal`, the numbers
        of the rows `to_label`, `warnings`, and the method `plot`.

    Example:
        Only the last text has a word that the training corpus lacks, so it is the one to label:

        >>> import domainsim as ds
        >>> words = [["the", f"{noun}{n}", "fell"] for n in range(50) for noun in ["fog", "rain"]]
        >>> train = ds.Corpus.from_sentences(words, tags=[["DT", "NN", "VBD"]] * 100)
        >>> result = ds.budget(["the fog1 fell"] * 99 + ["the fog1 rose"], train=train, tokens=3)
        >>> result.to_label.tolist(), result.curve["beyond_text"].tolist()
        ([99], [False])
    """
    sizes = _as_sizes(tokens)
    goal = None if goal is None else _as_goal(goal)
    output = None if output is None else as_path(output, "output")
    plot = None if plot is None else as_path(plot, "plot")
    if output and not sizes and goal is None:
        raise DomainsimError("the rows to label need a budget. Give --tokens or --goal.")
    check_plot_name(plot)
    new_tagger = partial(make_tagger, as_text(tagger, "tagger", "mbt"))
    new_tagger()  # refuses an unknown name before any corpus is read
    seed = as_integer(seed, "seed")
    reader = as_reader(reading)

    with Warnings() as warnings:
        train = reader.as_corpus(train, "train")
        target, verbatim = reader.with_source(target, "target")
        _require_enough(target)
        claim(output, careful=True)  # it may hold labels by now
        claim(plot)
        start = predict(target, train=train, tagger=tagger, seed=seed)
        _warn_of_spans(train, warnings)
        train, text = on_shared_vocabulary([train, target])
        with task("Measuring how the tagger learns"):
            learning = learning_curve(new_tagger, train, seed)
        forecast = Forecast(train, text, (start.accuracy, start.low, start.high), learning)

        curve = pd.DataFrame(forecast.at(np.array(sizes or _round_sizes(target.n_tokens)))._asdict())
        curve["beyond_text"] = curve["tokens"] > target.n_tokens
        needed, fewest, most = _tokens_for(goal, forecast, _REACH * target.n_tokens)
        if (largest := max([*sizes, needed or 0])) > target.n_tokens:
            warnings.add(
                f"{largest:,} tokens are beyond the text given, which has {target.n_tokens:,}. "
                "Figures beyond it are extrapolated. More of the text would give better ones."
            )

        units = Units.of(text, verbatim)
        numbers, rows = units.joined()
        to_spend = max(sizes, default=needed or 0)
        to_label = numbers[choose_sentences(train, rows, to_spend)]
        if output and not len(to_label):
            cause = f"no {units.kind} fits in {to_spend:,} tokens" if to_spend else "the goal sets no budget"
            warnings.add(f"{output} was not written, since {cause}.")
            output = None

    result = Budget(
        accuracy=start.accuracy,
        low=start.low,
        high=start.high,
        curve=curve,
        goal=goal,
        tokens_for_goal=needed,
        tokens_for_goal_low=fewest,
        tokens_for_goal_high=most,
        target_tokens=target.n_tokens,
        reliable=start.reliable,
        to_label=to_label,
        unit=units.kind,
        output=output,
        _forecast=forecast,
        warnings=tuple(dict.fromkeys([*start.warnings, *warnings.messages])),
    )
    with together():
        if output:
            Output(target, verbatim).write(output, to_label, careful=True)
        if plot:
            save_plot(plot, "budget:curve", result._points())
    return result


def _as_sizes(tokens: object) -> list[int]:
    """Return the distinct numbers of tokens, rising."""
    if tokens is None:
        return []
    given = tokens if isinstance(tokens, Iterable) and not isinstance(tokens, str | bytes) else [tokens]
    return sorted({as_integer(size, "tokens", 0, _MAX_TOKENS) for size in given})


def _as_goal(goal: object) -> float:
    """A goal of 0.9 surely means 90%, and would otherwise be reported as met."""
    if not 1 < (percent := as_number(goal, "goal")) <= 100:
        raise wrong_argument("goal", "an accuracy in percent, above 1 and up to 100, such as 92.5", goal)
    return percent


def _require_enough(target: Corpus) -> None:
    if target.n_tokens < _MIN_TOKENS or target.n_sentences < _MIN_SENTENCES:
        raise DomainsimError(
            f"{target.name}: has {counted(target.n_tokens, 'token')} in "
            f"{counted(target.n_sentences, 'sentence')}, too few to show which words recur. "
            f"Give at least {_MIN_TOKENS} tokens in {_MIN_SENTENCES} sentences, and better 10,000 tokens."
        )


def _warn_of_spans(train: Corpus, warnings: Warnings) -> None:
    """No part of speech has half of the tokens, but the tag for "no entity" has."""
    counts = np.bincount(train.require_tags("training a tagger"))
    if (share := counts.max() / train.n_tokens) > 0.5:
        tag = train.tagset[int(counts.argmax())]
        warnings.add(
            f"{share:.0%} of the training tokens have the tag {tag!r}, as with named entities. The figures "
            "count every token, so they are no span F1, and they were tested only on parts of speech."
        )


def _round_sizes(n_tokens: int) -> list[int]:
    """Return the largest few of 100, 200, 500, 1,000 and so on that the target holds."""
    sizes = [digit * 10**power for power in range(2, 10) for digit in (1, 2, 5)]
    return [size for size in sizes if size <= n_tokens][-_DEFAULT_POINTS:]


def _tokens_for(goal: float | None, forecast: Forecast, limit: int) -> list[int | None]:
    """Return the fewest tokens, to two digits, that reach the goal: as expected, at best and at worst."""
    if goal is None:
        return [None] * 3
    sizes = np.outer(10 ** np.arange(10, dtype=np.int64), np.arange(10, 100)).ravel()
    points = forecast.at(np.array([0, *sizes[sizes < limit], limit]))
    return [
        next(iter(points.tokens[accuracy >= goal].tolist()), None)
        for accuracy in (points.accuracy, points.high, points.low)
    ]
