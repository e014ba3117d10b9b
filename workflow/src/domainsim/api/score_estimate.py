"""What `estimate` returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from domainsim.api.results import Result, Summary, TextTable, records
from domainsim.errors import counted
from domainsim.methods.estimation import explanation
from domainsim.methods.estimation.backtest import Performance
from domainsim.methods.estimation.candidates import DESCRIPTIONS, MEAN
from domainsim.methods.estimation.reference import Assessment, Reference
from domainsim.printable import printable_line
from domainsim.scoring.metrics import TITLES

_TABLES = ("backtest", "reference", "classes", "words", "slices")
_MAX_ROWS_SHOWN = 5
_NEGLIGIBLE = 0.05


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ScoreEstimate(Result):
    """A model's expected score on the target in percent, its 95% interval, and the reasons."""

    #: The metric's name, the expected score, and the ends of its interval.
    metric: str
    score: float
    low: float
    high: float
    #: False if the target lies outside what the reference covers or is tiny, or labels are suspect; and why.
    reliable: bool
    causes: tuple[str, ...]
    #: The label-free method that won the backtest, and each method's share in the estimate.
    method: str
    weights: dict[str, float]
    #: The mean absolute error of weighing the methods in that way, on reference domains left out.
    mae: float | None
    #: Whether that error is less than that of the reference's mean score. None without a backtest.
    beats_mean: bool | None
    #: How many examples the target has, and how many of them have a label.
    n_examples: int
    n_labelled: int
    #: `score`, `low` and `high` without the target's labels, and from those alone if it has some.
    label_free: dict[str, float]
    labels_only: dict[str, float] | None
    #: The nearest reference domain, by "words" or by "confidence".
    nearest_domain: str
    nearest_by: str
    #: How many more labels would bring the interval down to ± `margin`.
    margin: float | None
    labels_needed: int | None
    #: Whether `score` is at least `fail_below`. If it is not reliable, the labels alone must show that.
    fail_below: float | None
    passed: bool | None
    #: Each method's `mae`, `coverage` (0 to 1) and `interval_width` on the reference domains left out.
    backtest: pd.DataFrame
    #: Each reference domain's size and score.
    reference: pd.DataFrame
    #: The classes by expected loss, the words of which the model is least sure, and parts of the target.
    classes: pd.DataFrame
    words: pd.DataFrame
    slices: pd.DataFrame
    #: The rows to label next, if some were asked for. `row` is the number in the target, from 1.
    to_label: pd.DataFrame

    def _json(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name != "warnings"}
        tables = {name: records(getattr(self, name)) for name in _TABLES}
        return fields | tables | {"to_label": self.to_label["row"].tolist()}

    def _summary(self) -> Summary:
        if self.n_labelled == self.n_examples:
            return [self._headline(), self._label_free_line(), *self._answers()]
        parts: Summary = [self._headline(), *self._basis(), *self._answers()]
        for title, table in (self._backtest(), self._classes(), self._slices()):
            if table.rows:
                parts += ["", title, table]
        if len(self.words):
            words = (f"{row.word} ({row.confidence:.0f}%)" for row in self.words.itertuples())
            parts += ["", f"Words where confidence falls: {printable_line(', '.join(words))}"]
        return parts

    def _headline(self) -> str:
        if self.n_labelled == self.n_examples:
            basis = "every example has its label" if self.reliable else "not reliable"
            return f"Measured {TITLES[self.metric]} {self.score:.1f}: {basis}"
        interval = f"95% interval {self.low:.1f} to {self.high:.1f}"
        doubt = "" if self.reliable else ": not reliable"
        return f"Expected {TITLES[self.metric]} {self.score:.1f} ({interval}){doubt}"

    def _label_free_line(self) -> str:
        return f"Without labels, the estimate is {_described(self.label_free)}."

    def _basis(self) -> list[str]:
        lines = [f"Method: {self._methods()}, from {counted(len(self.reference), 'reference domain')}."]
        if self.mae is not None:
            lines.append(
                f"On a reference domain that is left out, it misses by {self.mae:.1f} points on average."
            )
        if self.beats_mean is False:
            lines.append(
                "That is no better than the reference's mean: here the outputs say little of the score."
            )
        if self.labels_only:
            alone = f"The {counted(self.n_labelled, 'label')} alone: {_described(self.labels_only)}."
            lines.append(f"{alone} {self._label_free_line()}")
        nearest = self.reference.set_index("domain").loc[self.nearest_domain, "score"]
        name = printable_line(self.nearest_domain)
        return [
            *lines,
            f"The nearest reference domain by {self.nearest_by} is {name}, which scores {nearest:.1f}.",
        ]

    def _methods(self) -> str:
        shared = [
            name for name, weight in self.weights.items() if weight > _NEGLIGIBLE and name != self.method
        ]
        others = DESCRIPTIONS[shared[0]] if len(shared) == 1 else f"{len(shared)} others"
        return DESCRIPTIONS[self.method] + (f", averaged with {others}" if shared else "")

    def _answers(self) -> list[str]:
        lines = []
        if self.labels_needed is not None:
            more = "more " if self.n_labelled else ""
            needed = (
                f"about {counted(self.labels_needed, f'{more}label')}"
                if self.labels_needed
                else f"no {more}labels"
            )
            lines.append(f"A margin of ±{self.margin:g} points needs {needed}.")
        if self.fail_below is not None and not self.passed and not self.reliable:
            lines.append(f"Failed: nothing reliable shows that the score reaches {self.fail_below:g}.")
        elif self.fail_below is not None:
            verdict = "Passed: the score is not" if self.passed else "Failed: the score is"
            unsure = ", though the interval allows either" if self.low < self.fail_below < self.high else ""
            lines.append(f"{verdict} below {self.fail_below:g}{unsure}.")
        return lines

    def _backtest(self) -> tuple[str, TextTable]:
        rows = [
            [
                row.method,
                f"{row.mae:.1f}",
                f"{row.coverage:.0%}",
                f"{row.interval_width:.1f}",
                str(row.n_domains),
                f"{self.weights[row.method]:.0%}",
            ]
            for row in self.backtest.itertuples()
        ]
        headings = ["method", "error", "coverage", "width", "domains", "weight"]
        return "Each reference domain left out:", TextTable(headings, rows)

    def _classes(self) -> tuple[str, TextTable]:
        rows = [
            [row.name, f"{row.share:.0f}%", f"{row.reference_f1:.1f}", f"{row.expected_f1:.1f}"]
            for row in self.classes.head(_MAX_ROWS_SHOWN).itertuples()
        ]
        headings = ["class", "share", "reference F1", "expected F1"]
        return "Classes, by expected loss:", TextTable(headings, rows)

    def _slices(self) -> tuple[str, TextTable]:
        rows = [
            [row.name, f"{row.n_examples:,}", f"{row.confidence:.1f}%", f"{row.expected_score:.1f}"]
            for row in self.slices.head(_MAX_ROWS_SHOWN).itertuples()
        ]
        headings = ["part", "examples", "confidence", "expected score"]
        return "Parts of the target, the weakest first:", TextTable(headings, rows)


def _described(interval: dict[str, float]) -> str:
    return "{score:.1f} ({low:.1f} to {high:.1f})".format(**interval)


def _table(rows: Sequence[NamedTuple], kind: Any) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=kind._fields)


def summarise(
    assessment: Assessment,
    reference: Reference,
    margin: float | None,
    fail_below: float | None,
    to_label: list[dict[str, Any]],
) -> ScoreEstimate:
    target, evidence = assessment.target, assessment.evidence
    interval = evidence.interval()
    causes = assessment.causes
    backtest = reference.backtest.table()
    mean_error = next((row.mae for row in backtest if row.method == MEAN), None)
    beats_mean = None
    if assessment.mae is not None and mean_error is not None:
        beats_mean = assessment.method != MEAN and assessment.mae < mean_error
    calibration = reference.calibration.shifted_to(interval.score, target)
    nearest, nearest_by = explanation.nearest_domain(target, reference.domains, reference.distances)
    domains = [(domain.name, len(domain), domain.score) for domain in reference.domains]
    return ScoreEstimate(
        metric=target.metric,
        **interval._asdict(),
        reliable=not causes,
        causes=tuple(causes),
        method=assessment.method,
        weights=assessment.weights,
        mae=assessment.mae,
        beats_mean=beats_mean,
        n_examples=len(target),
        n_labelled=evidence.sample.size,
        label_free=assessment.belief.interval()._asdict(),
        labels_only=evidence.labels_alone()._asdict() if evidence.sample.size else None,
        nearest_domain=nearest.name,
        nearest_by=nearest_by,
        margin=margin,
        labels_needed=None if margin is None else evidence.labels_needed(margin),
        fail_below=fail_below,
        passed=None if fail_below is None else assessment.reaches(fail_below),
        backtest=_table(backtest, Performance),
        reference=pd.DataFrame(domains, columns=["domain", "n_examples", "score"]),
        classes=_table(
            explanation.class_losses(target, reference.domains, calibration), explanation.ClassLoss
        ),
        words=_table(explanation.doubtful_words(target, reference.vocabulary), explanation.DoubtfulWord),
        slices=_table(explanation.slices(target, reference.vocabulary, calibration), explanation.Slice),
        to_label=pd.DataFrame(to_label, columns=None if to_label else ["row"]),
    )
