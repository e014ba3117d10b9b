"""What `estimate` returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import pandas as pd

from domainsim.api.arguments import as_path
from domainsim.api.results import Result, Summary, TextTable, records
from domainsim.api.saving import save_plot
from domainsim.errors import counted
from domainsim.files import StrPath
from domainsim.io.guard import guarded
from domainsim.methods.estimation import explanation
from domainsim.methods.estimation.assessment import Assessment
from domainsim.methods.estimation.backtest import ESTIMATE, MEAN, Performance
from domainsim.methods.estimation.batches import Batch
from domainsim.methods.estimation.calibration import Calibration
from domainsim.methods.estimation.estimator import DESCRIPTIONS
from domainsim.printable import printable_line
from domainsim.scoring.metrics import TITLES

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TABLES = ("groups", "backtest", "reference", "classes", "words", "slices")
_MAX_ROWS_SHOWN = 5
_NEGLIGIBLE = 0.05


class Group(NamedTuple):
    name: str
    n_examples: int
    n_labelled: int
    score: float
    low: float
    high: float
    reliable: bool
    causes: list[str]
    class_shares: dict[str, float]
    change: float | None
    flag: str | None
    passed: bool | None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SavedCalibration(Result):
    """What was saved when `estimate` had no target. The tables are as in `ScoreEstimate`."""

    path: str
    metric: str
    reference: pd.DataFrame
    backtest: pd.DataFrame

    @classmethod
    def of(cls, calibration: Calibration, path: str, warnings: tuple[str, ...]) -> Self:
        return cls(path=path, metric=calibration.metric, warnings=warnings, **_reference_tables(calibration))

    def _json(self) -> dict[str, Any]:
        tables = {"reference": records(self.reference), "backtest": records(self.backtest)}
        return {"path": self.path, "metric": self.metric, **tables}

    def _summary(self) -> Summary:
        source = counted(len(self.reference), "reference domain")
        parts: Summary = [
            f"Saved a calibration for {TITLES[self.metric]}, from {source}, as {printable_line(self.path)}."
        ]
        return [*parts, "", *_backtest(self.backtest)] if len(self.backtest) else parts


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
    #: The estimated share, from 0 to 1, of each class or type of span among the target's gold labels.
    class_shares: dict[str, float]
    #: Whether those shares clearly differ from the reference's. It is judged only for whole texts.
    classes_shifted: bool
    #: The label-free method with the most weight, and each method's share in the estimate.
    method: str
    weights: dict[str, float]
    #: The mean absolute error of the label-free estimate on reference domains left out.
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
    #: The field that names the batches, and a row for each. `change` is a batch's label-free estimate minus
    #: that of the earlier unflagged ones, and `flag` is "drop" or "rise" if it differs by more than noise.
    by: str | None
    groups: pd.DataFrame
    #: Each method's `mae`, `coverage` (0 to 1) and `interval_width` on the reference domains left out, and
    #: its `shifted_mae` on batches of those in which one class has 90% of the texts.
    backtest: pd.DataFrame
    #: Each reference domain's size and score.
    reference: pd.DataFrame
    #: The classes by expected loss, the words of which the model is least sure, and parts of the target.
    classes: pd.DataFrame
    words: pd.DataFrame
    slices: pd.DataFrame
    #: The rows to label next, if some were asked for. `row` is the number in the target, from 1.
    to_label: pd.DataFrame

    def plot(self) -> "Figure":
        """Draw the estimate of the target, or of each batch, over the range of the reference."""
        from domainsim.plotting import estimates, style

        return style.drawn(estimates.scores, self._points())

    @guarded()
    def save_plot(self, path: StrPath) -> None:
        """Write the plot to a .png, .svg or .pdf file."""
        save_plot(as_path(path, "plot"), "estimates:scores", self._points())

    def _points(self) -> pd.DataFrame:
        whole = {field: getattr(self, field) for field in ("score", "low", "high", "reliable")}
        estimates = records(self.groups) or [{"name": "target", "flag": None, **whole}]
        domains = [{"name": row.domain, "score": row.score} for row in self.reference.itertuples()]
        return pd.DataFrame([*estimates, *domains]).assign(
            metric=TITLES[self.metric], by=self.by, fail_below=self.fail_below
        )

    def _json(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name != "warnings"}
        tables = {name: records(getattr(self, name)) for name in _TABLES}
        return fields | tables | {"to_label": self.to_label["row"].tolist()}

    def _summary(self) -> Summary:
        if self.by:
            return [self._headline(), *self._answers(), "", self._groups()]
        if self.n_labelled == self.n_examples:
            return [self._headline(), self._label_free_line(), *self._answers()]
        parts: Summary = [self._headline(), *self._basis(), *self._answers()]
        for title, table in (_backtest(self.backtest), self._classes(), self._slices()):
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
        if self.classes_shifted:
            commonest = sorted(self.class_shares.items(), key=lambda item: -item[1])[:_MAX_ROWS_SHOWN]
            shares = ", ".join(f"{share:.0%} {printable_line(name)}" for name, share in commonest)
            lines.append(f"The classes' shares seem to differ from the reference's: {shares}.")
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
        return DESCRIPTIONS[self.method] + (f", averaged with {DESCRIPTIONS[shared[0]]}" if shared else "")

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
        if self.fail_below is not None and self.by:
            failed = f"{(~self.groups['passed']).sum():,} of the {len(self.groups):,} batches"
            verdict = (
                "Passed: every batch reaches" if self.passed else f"Failed: {failed} cannot be shown to reach"
            )
            lines.append(f"{verdict} {self.fail_below:g}.")
        elif self.fail_below is not None and not self.passed and not self.reliable:
            lines.append(f"Failed: nothing reliable shows that the score reaches {self.fail_below:g}.")
        elif self.fail_below is not None:
            verdict = "Passed: the score is not" if self.passed else "Failed: the score is"
            unsure = ", though the interval allows either" if self.low < self.fail_below < self.high else ""
            lines.append(f"{verdict} below {self.fail_below:g}{unsure}.")
        return lines

    def _groups(self) -> TextTable:
        def notes(row: Any) -> list[str]:
            flag = [row.flag.upper()] if row.flag else []
            return flag + ["not reliable"] * (not row.reliable) + ["failed"] * (row.passed is False)

        rows = [
            [
                row.name,
                f"{row.n_examples:,}",
                f"{row.n_labelled:,}",
                f"{row.score:.1f}",
                f"{row.low:.1f} to {row.high:.1f}",
                "" if row.change is None else f"{row.change:+.1f}",
                ", ".join(notes(row)),
            ]
            for row in (Group(**values) for values in records(self.groups))
        ]
        headings = [
            self.by or "",
            "examples",
            "labels",
            TITLES[self.metric],
            "95% interval",
            "change",
            "note",
        ]
        return TextTable(headings, rows, left=(0, 6))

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


def _backtest(table: pd.DataFrame) -> tuple[str, TextTable]:
    has_shifts = table["shifted_mae"].notna().any()
    rows = [
        [row.method, f"{row.mae:.1f}", f"{row.coverage:.0%}", f"{row.interval_width:.1f}"]
        + ([f"{row.shifted_mae:.1f}"] if has_shifts else [])
        for row in table.itertuples()
    ]
    headings = ["method", "error", "coverage", "width"] + (["error at 90 to 10"] if has_shifts else [])
    return "Each reference domain left out:", TextTable(headings, rows)


def _reference_tables(calibration: Calibration) -> dict[str, Any]:
    domains = [(domain.name, domain.n_examples, domain.score) for domain in calibration.domains]
    return {
        "backtest": _table(calibration.backtest, Performance),
        "reference": pd.DataFrame(domains, columns=["domain", "n_examples", "score"]),
    }


def _group(batch: Batch, fail_below: float | None) -> Group:
    assessment = batch.assessment
    return Group(
        batch.name,
        len(assessment.target),
        int(assessment.is_labelled.sum()),
        *assessment.evidence.interval(),
        reliable=not assessment.causes,
        causes=assessment.causes,
        class_shares=assessment.class_shares(),
        change=batch.change,
        flag=batch.flag,
        passed=None if fail_below is None else assessment.reaches(fail_below),
    )


def summarise(
    whole: Assessment,
    batches: list[Batch],
    by: str | None,
    calibration: Calibration,
    margin: float | None,
    fail_below: float | None,
    to_label: pd.DataFrame,
) -> ScoreEstimate:
    target, guess, evidence = whole.target, whole.guess, whole.evidence
    interval = evidence.interval()
    errors = {row.method: row.mae for row in calibration.backtest}
    expectation = guess.expectation.shifted_to(interval.score)
    nearest, nearest_by = explanation.nearest_domain(target, calibration)
    groups = [_group(batch, fail_below) for batch in batches]
    judged = [batch.assessment for batch in batches] or [whole]
    return ScoreEstimate(
        metric=target.metric,
        **interval._asdict(),
        reliable=not whole.causes,
        causes=tuple(whole.causes),
        class_shares=whole.class_shares(),
        classes_shifted=guess.shift > 0.5,
        method=guess.method,
        weights=guess.weights,
        mae=errors.get(ESTIMATE),
        beats_mean=errors[ESTIMATE] < errors[MEAN] if errors else None,
        n_examples=len(target),
        n_labelled=int(whole.is_labelled.sum()),
        label_free=calibration.record.belief(guess, guess.score).interval()._asdict(),
        labels_only=evidence.labels_alone()._asdict() if evidence.sample.size else None,
        nearest_domain=nearest.name,
        nearest_by=nearest_by,
        margin=margin,
        labels_needed=None if margin is None else evidence.labels_needed(margin),
        fail_below=fail_below,
        passed=None if fail_below is None else all(one.reaches(fail_below) for one in judged),
        by=by,
        groups=_table(groups, Group),
        **_reference_tables(calibration),
        classes=_table(explanation.class_losses(expectation, calibration), explanation.ClassLoss),
        words=_table(explanation.doubtful_words(target, calibration.common_words), explanation.DoubtfulWord),
        slices=_table(explanation.slices(expectation), explanation.Slice),
        to_label=to_label,
    )
