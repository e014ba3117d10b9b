"""`estimate` on a series of batches."""

import json

import numpy as np
import pandas as pd
import pytest

import domainsim as ds
from domainsim.methods.estimation.batches import in_order
from support.outputs import CLASSES, domains, texts, unlabelled, write_jsonl


def days(skills, n=300, labels=(), **named):
    """`labels` has the number of labelled rows of the first days."""
    counts = [*labels, *[0] * len(skills)]
    made = [texts(n, skill, 100 + day, day=day + 1, **named) for day, skill in enumerate(skills)]
    return [row for rows, count in zip(made, counts, strict=False) for row in unlabelled(rows, but=count)]


def estimate(target, by="day", **named):
    return ds.estimate(target, reference=domains(), classes=CLASSES, by=by, **named)


def flags(result):
    return [row["flag"] for row in result.to_dict()["groups"]]


def test_each_batch_gets_the_estimate_that_it_would_get_alone():
    target = days([3, 4])
    result = estimate(target)
    alone = [estimate(target[start : start + 300], by=None) for start in (0, 300)]
    for field in ("score", "low", "high", "reliable"):
        assert result.groups[field].tolist() == [getattr(one, field) for one in alone]
    assert result.score == estimate(target, by=None).score


def test_a_lasting_drop_stays_flagged_and_a_return_does_not():
    assert flags(estimate(days([4, 4, 4, 1.8, 1.8, 4, 12]))) == [None] * 3 + ["drop"] * 2 + [None, "rise"]


def test_noise_is_seldom_flagged():
    assert estimate(days([3] * 100, n=60)).groups["flag"].notna().sum() <= 4


def test_labels_correct_later_batches_and_no_earlier_one():
    series = {"skills": [5] * 5, "overconfidence": 0.4}  # the model is better than it thinks
    truths = estimate(days(**series, labels=[300] * 5)).groups["score"]
    before = estimate(days(**series), fail_below=80)
    after = estimate(days(**series, labels=[0, 150, 150]), fail_below=80)
    assert after.groups["score"][0] == before.groups["score"][0]
    errors = [(one.groups["score"] - truths)[3:].abs().mean() for one in (before, after)]
    assert errors[1] < errors[0] / 2
    assert [one.groups["passed"][3:].tolist() for one in (before, after)] == [[False] * 2, [True] * 2]
    assert (after.reliable, after.n_labelled, flags(after)) == (True, 300, [None] * 5)
    assert before.score < after.score < truths.mean()


def test_labels_show_a_drop_that_the_outputs_hide():
    target = days([4] * 3, labels=[150] * 3)
    target[600:750:3] = [row | {"label": CLASSES[np.argmin(row["logits"])]} for row in target[600:750:3]]
    assert flags(estimate(target)) == [None, None, "drop"]


def test_predictions_as_labels_teach_nothing_and_never_pass():
    target = days([3, 3])
    copied = [row | {"label": CLASSES[np.argmax(row["logits"])]} for row in target[:300]]
    result = estimate(copied + target[300:], fail_below=5)
    assert result.groups["score"].tolist() == estimate(target).groups["score"].tolist()
    assert (result.reliable, result.passed, result.groups["reliable"].tolist()) == (
        False,
        False,
        [False, True],
    )


def test_a_tiny_batch_is_not_reliable_and_not_compared():
    result = estimate(days([3, 0.5])[:305])
    assert (result.groups["reliable"].tolist(), flags(result)) == ([True, False], [None, None])
    assert "In '2'" in result.warnings[0]


@pytest.mark.parametrize(
    ("names", "order"),
    [
        ("day10 day2 day10", "day2 day10"),
        ("2026-02-01 2025-12-31", "2025-12-31 2026-02-01"),
        ("31/01/2026 01/02/2026", "31/01/2026 01/02/2026"),
        ("Wed Thu Fri", "Wed Thu Fri"),
    ],
)
def test_the_order_of_the_batches(names, order):
    assert list(in_order(names.split())) == order.split()


def test_dates_of_pandas_are_named_by_their_day():
    table = pd.DataFrame(days([3, 3], n=30))
    table["day"] = pd.to_datetime(table["day"], unit="D")
    assert estimate(table).groups["name"].tolist() == ["1970-01-02", "1970-01-03"]


@pytest.mark.parametrize(
    ("target", "by", "cause"),
    [
        (days([3], n=30), "week", "has no field 'week'"),
        (days([3], n=30) + unlabelled(texts(1)), "day", "record 31: has nothing in 'day'"),
        (days([3], n=30), "text", "too many for batches"),
    ],
)
def test_a_field_that_gives_no_batches_is_refused(target, by, cause):
    with pytest.raises(ds.DomainsimError, match=cause):
        estimate(target, by)


def test_the_command_takes_files_for_batches_and_draws_them(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_jsonl(domains(), tmp_path / "known.jsonl")
    for name, skill in {"day9": 4, "day10": 1.8}.items():
        write_jsonl(unlabelled(texts(300, skill)), tmp_path / "days" / f"{name}.jsonl")
    run = ("estimate", "days", "--reference", "known.jsonl", "--classes", ",".join(CLASSES), "--by", "file")
    status, out, _ = command(*run, "--plot", "days.png", "--fail-below", 75, "--json")
    groups = [(row["name"], row["flag"], row["passed"]) for row in json.loads(out)["groups"]]
    assert (status, groups) == (3, [("day9", None, True), ("day10", "drop", False)])
    assert (tmp_path / "days.png").read_bytes().startswith(b"\x89PNG")
    assert "DROP" in command(*run)[1]
    assert "no name for a plot" in command(*run, "--plot", "days.txt")[2]


def test_the_plot_shows_the_estimates_and_the_references_range():
    result = estimate(days([4, 4, 1.8]))
    figure = result.plot()
    (axes,) = figure.axes
    shown = {line.get_label(): line.get_ydata().tolist() for line in axes.lines}
    scores = result.groups["score"].tolist()
    assert (shown["Estimate"], shown["Drop beyond noise"]) == (scores[:2], scores[2:])
    band = axes.patches[0].get_bbox().intervaly
    assert band == pytest.approx(result.reference["score"].agg(["min", "max"]).tolist())
    assert figure._repr_png_().startswith(b"\x89PNG")
