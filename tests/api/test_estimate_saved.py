"""A calibration that `estimate` saves, and reads in place of its reference."""

import json
from pathlib import Path

import pytest

import domainsim as ds
from support.outputs import CLASSES, TAGS, domains, mixed, sentences, texts, unlabelled, write_jsonl

TARGET = unlabelled(texts(seed=9))


@pytest.fixture
def saved(tmp_path):
    ds.estimate(reference=domains(), classes=CLASSES, save=tmp_path / "saved.json")
    return tmp_path / "saved.json"


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (texts, {"classes": CLASSES}),
        (texts, {"classes": CLASSES, "metric": "macro-f1", "class_map": {"news": "ham"}}),
        (sentences, {"classes": TAGS}),
    ],
)
def test_it_gives_all_that_its_reference_gives_and_remembers_the_options(make, named, tmp_path):
    target = unlabelled(make(seed=9, day=1), but=30) + unlabelled(make(seed=10, day=2))
    asked = {"by": "day", "margin": 2, "to_label": 5, "fail_below": 70}
    direct = ds.estimate(target, reference=domains(make), save=tmp_path / "a.json", **named, **asked)
    again = ds.estimate(target, reference=tmp_path / "a.json", **asked)
    assert (again.to_dict(), again.warnings) == (direct.to_dict(), direct.warnings)


def test_it_holds_no_text_and_does_not_grow_with_the_rows(saved, tmp_path):
    rows = [row | {"text": f"{row['text']} Zebedee"} for row in domains(n=2000)]
    ds.estimate(reference=rows, classes=CLASSES, save=tmp_path / "large.json")
    content = (tmp_path / "large.json").read_text()
    assert "zebedee" not in content.lower()
    assert len(content) < 1.1 * len(saved.read_text()) < 10_000


def test_a_file_of_version_1_gives_the_answer_that_it_gave():
    target = unlabelled(mixed([0.8, 0.1, 0.1], skill=2))
    result = ds.estimate(target, reference=Path(__file__).with_name("calibration-1.json"))
    assert (result.score, result.low, result.high) == pytest.approx((88.46, 75.90, 96.79), abs=0.01)


def test_a_fault_of_the_reference_is_kept(tmp_path):
    result = ds.estimate(reference=domains(), classes=["spam", "ham", "news"], save=tmp_path / "a.json")
    assert "order of the classes" in result.warnings[0]
    assert not ds.estimate(TARGET, reference=tmp_path / "a.json").reliable


@pytest.mark.parametrize(
    ("target", "named", "cause"),
    [
        (TARGET, {"classes": ["a", "b", "c"]}, "has the classes a, b, c, but the calibration is for ham"),
        ([{"probs": {"yes": 0.2, "no": 0.8}}], {}, "has outputs for yes, no"),
        ([{"probs": [0.2, 0.8]}], {}, "2 values"),
        ([{"probs": [[0.2, 0.7, 0.1]]}], {}, "per token"),
        (TARGET, {"metric": "macro-f1"}, "the calibration is for accuracy"),
    ],
)
def test_another_models_outputs_are_refused(saved, target, named, cause):
    with pytest.raises(ds.DomainsimError, match=cause):
        ds.estimate(target, reference=saved, **named)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:500], "cut off"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "Upgrade domainsim"),
        (lambda text: text.replace('"slope"', '"slop"'), "damaged calibration"),
        (lambda text: json.dumps(json.loads(text) | {"class_f1": [1]}), "one number for each class"),
    ],
)
def test_a_changed_file_gets_one_message(saved, change, cause):
    saved.write_text(change(saved.read_text()))
    with pytest.raises(ds.DomainsimError, match=cause):
        ds.estimate(TARGET, reference=saved)


def test_the_command_saves_without_a_target(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_jsonl(domains(), tmp_path / "known.json")
    write_jsonl(TARGET, tmp_path / "new.jsonl")
    calibrating = ("estimate", "--reference", "known.json", "--classes", ",".join(CLASSES))
    assert command(*calibrating, "--save", "a.json")[1].startswith("Saved a calibration for accuracy")
    assert (
        command("estimate", "new.jsonl", "--reference", "a.json")[1] == command(*calibrating, "new.jsonl")[1]
    )
    for flags, cause in (
        ([], "target: is missing"),
        (["--save", "a.pkl"], "cannot be written"),
        (["--save", "a.csv"], "ends in .json"),
        (["--save", "known.json"], "would be overwritten"),
        (["new.jsonl", "--reference", "a.json"], "Give it alone"),
    ):
        status, _, message = command(*calibrating, *flags)
        assert (status, cause in message) == (2, True)
