"""`estimate` as a function and as a command."""

import csv
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import domainsim as ds
from support.outputs import CLASSES, TAGS, domains, sentences, texts, unlabelled, write_jsonl

REFERENCE = domains()
TARGET = texts(400, skill=3.5, seed=7)


def estimate(target=None, reference=REFERENCE, classes=CLASSES, **named):
    return ds.estimate(
        unlabelled(TARGET) if target is None else target, reference=reference, classes=classes, **named
    )


def width(result):
    return result.high - result.low


@pytest.fixture
def run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_jsonl(unlabelled(TARGET), tmp_path / "new.jsonl")
    write_jsonl(REFERENCE, tmp_path / "known.jsonl")
    classes = ",".join(CLASSES)
    return lambda *flags: command(
        "estimate", "new.jsonl", "--reference", "known.jsonl", "--classes", classes, *flags
    )


def test_the_command_and_the_function_agree(run):
    result = estimate(pd.DataFrame(unlabelled(TARGET)), pd.DataFrame(REFERENCE))
    printed = json.loads(run("--json")[1])
    assert printed == result.to_dict()
    assert run()[1].rstrip() == repr(result)
    assert {"metric", "score", "low", "high", "reliable", "method"} < set(printed)
    assert {"method", "mae", "coverage", "interval_width"} < set(printed["backtest"][0])
    assert result.reliable
    assert result.beats_mean
    assert result.low < estimate(TARGET).score < result.high


def test_all_labels_give_the_exact_score():
    right = [CLASSES[np.argmax(row["logits"])] == row["label"] for row in TARGET]
    result = estimate(TARGET)
    assert result.low == result.score == result.high == pytest.approx(100 * np.mean(right))
    assert result.label_free["score"] == estimate().score


def test_labels_tighten_the_interval_as_the_margin_foretold():
    needed = estimate(margin=3).labels_needed
    assert width(estimate(unlabelled(TARGET, but=needed))) == pytest.approx(6, abs=1)
    assert estimate(margin=50).labels_needed == 0
    assert 0 < estimate(unlabelled(TARGET, but=50), margin=3).labels_needed < needed


def test_one_reference_domain_gives_a_wide_interval_and_says_why():
    result = estimate(reference=texts())
    assert width(result) > 1.1 * width(estimate())
    assert result.backtest.empty
    assert "little is known" in result.warnings[0]


def test_where_confidence_says_nothing_it_says_so():
    reference = [
        row for n in range(6) for row in texts(300, seed=n, overconfidence=0.3 * (n + 1), domain=str(n))
    ]
    result = estimate(reference=reference)
    assert result.beats_mean is False
    assert "no better than the reference's mean" in repr(result)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda row: {"logits": [value / 10 for value in row["logits"]]}, "less sure of itself"),
        (lambda row: {"text": row["text"].replace("w", "ж")}, "not common in the reference"),
    ],
)
def test_a_target_outside_the_reference_is_not_reliable(change, cause):
    result = estimate([row | change(row) for row in unlabelled(TARGET)])
    assert not result.reliable
    assert cause in result.causes[0]
    assert "not reliable" in repr(result).partition("\n")[0]


def test_a_target_of_a_few_examples_is_not_reliable():
    result = estimate(unlabelled(TARGET[:19]))
    assert not result.reliable
    assert result.causes == ("the target has only 19 examples",)
    assert estimate(unlabelled(TARGET[:20])).reliable


def test_a_few_examples_that_all_have_labels_are_reliable():
    result = estimate(TARGET[:5])
    assert result.reliable
    assert width(result) == 0


def test_a_wrong_order_of_classes_is_noticed():
    result = estimate(classes=["spam", "ham", "news"])
    assert not result.reliable
    assert "order of the classes seems wrong" in result.causes[0]


@pytest.mark.parametrize(
    ("make", "classes", "metric"),
    [(texts, CLASSES, "macro-f1"), (texts, CLASSES, None), (sentences, TAGS, None)],
)
def test_reordering_and_renaming_the_classes_changes_nothing(make, classes, metric):
    def new_name(name):
        return name if name == "O" else f"{name[:2]}z{name[:1:-1]}"

    def rounded(row):  # so that there are ties
        return row | {"logits": np.round(row["logits"]).tolist()}

    def changed(row):
        labels = {"label": new_name(row["label"])} if "label" in row else {}
        tags = {"tags": list(map(new_name, row["tags"]))} if "tags" in row else {}
        return row | labels | tags | {"logits": np.flip(row["logits"], -1).tolist()}

    data = [list(map(rounded, rows)) for rows in (unlabelled(make(seed=9), but=20), domains(make))]
    first = estimate(*data, classes, metric=metric, to_label=9)
    renamed = list(map(new_name, classes[::-1]))
    second = estimate(*(list(map(changed, rows)) for rows in data), renamed, metric=metric, to_label=9)
    assert (second.score, second.low, second.high) == pytest.approx((first.score, first.low, first.high))
    assert second.weights == pytest.approx(first.weights)
    assert second.to_label["row"].tolist() == first.to_label["row"].tolist()


@settings(max_examples=40)
@given(
    kind=st.sampled_from(
        [(texts, CLASSES, "accuracy"), (texts, CLASSES, "macro-f1"), (sentences, TAGS, "span-f1")]
    ),
    skills=st.lists(st.sampled_from([0, 0.5, 3, 900]), min_size=2, max_size=6),
    size=st.sampled_from([1, 2, 30]),
    n_labels=st.sampled_from([0, 1, 20]),
)
def test_scores_stay_between_0_and_100(kind, skills, size, n_labels):
    make, classes, metric = kind
    target = unlabelled(make(size, skill=skills[0]), but=n_labels)
    result = estimate(target, domains(make, skills[1:], n=20), classes, metric=metric, margin=2, to_label=3)
    assert 0 <= result.low <= result.score <= result.high <= 100
    json.dumps(result.to_dict(), allow_nan=False)


def test_a_target_without_spans_is_not_reliable():
    result = estimate([{"probs": [[1, 0, 0, 0, 0]]}] * 30, domains(sentences), TAGS)
    assert "the model finds no spans in the target" in result.causes


def test_a_weak_model_needs_several_domains_and_an_interval_that_says_something():
    target = unlabelled(texts(skill=0.5, seed=9))
    assert "so weak a model" in estimate(target, texts(skill=0.5)).causes[0]
    assert estimate(target, domains(skills=[0.5] * 4)).reliable
    erratic = [
        row
        for n in range(4)
        for row in texts(skill=[0.1, 9][n % 2], overconfidence=[5, 0.05][n % 2], domain=n)
    ]
    assert "says almost nothing" in estimate(target, erratic).causes[0]


def test_a_tagger_that_chooses_other_tags_is_not_reliable():
    target = [row | {"logits": [[0, 5, 0, 0, 0]] * len(row["tokens"])} for row in unlabelled(sentences())]
    assert any("chooses 'PER' for 100%" in one for one in estimate(target, domains(sentences), TAGS).causes)


def test_it_says_where_confidence_falls():
    def muddled(row):
        ham, spam, news = row["logits"]
        return row | {"text": f"{row['text']} meh", "logits": [ham / 9, spam / 9, news / 9], "domain": "chat"}

    target = [
        muddled(row) if n < 200 and np.argmax(row["logits"]) == 1 else row for n, row in enumerate(TARGET)
    ]
    result = estimate(unlabelled(target))
    assert result.classes["name"][0] == "spam"
    assert result.words.loc[0, ["word", "in_reference"]].tolist() == ["meh", False]
    assert result.slices["name"][0] == "domain chat"


def test_the_nearest_domain_is_by_words_or_else_by_confidence():
    def in_other_words(row):
        return row | {"text": row["text"].replace("w", "v")}

    reference = [in_other_words(row) if row["domain"] == "d0" else row for row in REFERENCE]
    target = unlabelled(texts(900, skill=5))
    assert estimate(list(map(in_other_words, target)), reference).nearest_domain == "d0"
    assert estimate([{"logits": row["logits"]} for row in target], reference).nearest_domain == "d3"


@pytest.mark.parametrize("name", ["next.csv", "next.jsonl"])
def test_rows_go_out_to_be_labelled_and_come_back(run, name, tmp_path):
    path = tmp_path / name
    assert run("--to-label", 60, "-o", name)[0] == 0
    assert "has no labels yet" in run("--labels", name)[2]
    is_sheet = name.endswith(".csv")
    table = pd.read_csv(path) if is_sheet else pd.read_json(path, lines=True)
    table["label"] = [TARGET[row - 1]["label"] for row in table["row"]]
    table.to_csv(path) if is_sheet else table.to_json(path, orient="records", lines=True)

    bare = unlabelled(TARGET)
    merged = [
        row if number in set(table["row"]) else bare[number - 1] for number, row in enumerate(TARGET, 1)
    ]
    assert json.loads(run("--labels", name, "--json")[1]) == estimate(merged).to_dict()
    assert "would be overwritten" in run("--labels", name, "--to-label", 5, "-o", name)[2]
    assert not set(estimate(merged, to_label=300).to_label["row"]) & set(table["row"])


def test_labels_that_were_filled_in_are_not_overwritten_nor_taken_for_the_target(run, tmp_path):
    for _ in range(2):
        assert run("--to-label", 30, "-o", "next.csv")[0] == 0
    table = pd.read_csv(tmp_path / "next.csv")
    for column in ("my answer", "label"):
        table.assign(**{column: [TARGET[row - 1]["label"] for row in table["row"]]}).to_csv(
            tmp_path / "next.csv"
        )
        assert "would be overwritten" in run("--to-label", 30, "-o", "next.csv")[2]
    assert "these 30 rows alone" in estimate(tmp_path / "next.csv").warnings[0]


def test_rows_to_label_come_back_whatever_the_targets_fields(tmp_path):
    target = pd.DataFrame(unlabelled(TARGET)).rename(columns={"text": "Text"}).assign(note=np.nan)
    rows = estimate(target, to_label=5, output=tmp_path / "next.jsonl").to_label
    assert "NaN" not in (tmp_path / "next.jsonl").read_text()
    assert (
        estimate(
            target, labels=rows.assign(label=[TARGET[row - 1]["label"] for row in rows["row"]])
        ).n_labelled
        == 5
    )


def choice(row):
    return CLASSES[np.argmax(row["logits"])]


def labelled_if(is_labelled):
    return [row if is_labelled(row) else unlabelled([row])[0] for row in TARGET]


PREDICTED = [row | {"label": choice(row)} for row in TARGET]
BAD_LABELS = {
    "predictions": (PREDICTED, "seem to be its predictions"),
    "predictions with two corrected": (PREDICTED[:-15] + TARGET[-15:], "seem to be its predictions"),
    "only right answers": (labelled_if(lambda row: row["label"] == choice(row)), "its predictions"),
    "only mistakes": (labelled_if(lambda row: row["label"] != choice(row)), "only its mistakes"),
    "only hard rows": (labelled_if(lambda row: np.ptp(row["logits"]) < 3), "easier or harder"),
    "only one predicted class": (labelled_if(lambda row: choice(row) == "spam"), "favour some"),
}


@pytest.mark.parametrize("kind", BAD_LABELS)
def test_labels_that_are_no_random_gold_sample_are_set_aside_and_never_pass(kind):
    target, cause = BAD_LABELS[kind]
    result = estimate(target, fail_below=5)
    assert (result.score, result.reliable, result.passed) == (estimate().score, False, False)
    assert cause in result.causes[0]


def test_predictions_as_the_references_labels_never_pass():
    for target in (unlabelled(TARGET[:50]), PREDICTED[:50]):
        result = estimate(target, PREDICTED, fail_below=5)
        assert (result.reliable, result.passed) == (False, False)
    assert estimate(unlabelled(PREDICTED, but=20)).reliable


def test_only_labels_let_an_unreliable_estimate_pass():
    strange = [row | {"text": row["text"].replace("w", "ж")} for row in TARGET]
    assert [estimate(unlabelled(strange, but=n), fail_below=60).passed for n in (0, 3, 50)] == [
        False,
        False,
        True,
    ]


def test_labels_that_come_back_are_renamed_once():
    def keyed(rows):
        return [row | {"logits": dict(zip(CLASSES, row["logits"], strict=True))} for row in rows]

    named = {"class_map": {"ham": "spam", "spam": "news", "news": "other"}, "classes": None}
    filled_in = estimate(
        keyed(unlabelled(TARGET)), keyed(REFERENCE), labels=[{"row": 1, "label": "ham"}], **named
    )
    merged = [TARGET[0] | {"label": "ham"}, *unlabelled(TARGET[1:])]
    assert filled_in.score == estimate(keyed(merged), keyed(REFERENCE), **named).score


def test_saved_outputs_replace_only_earlier_ones(run, tmp_path):
    assert [run("--save-outputs", "saved")[0] for _ in range(2)] == [0, 0]
    (tmp_path / "saved/reference.jsonl").write_text("mine")
    assert "would be overwritten" in run("--save-outputs", "saved")[2]
    assert (tmp_path / "saved/reference.jsonl").read_text() == "mine"


def test_only_some_files_need_the_fields_that_the_options_name():
    reference = pd.DataFrame(REFERENCE).rename(columns={"label": "kind", "text": "mail"})
    result = estimate(reference=reference, reading={"tag_column": "kind", "text_field": "mail"})
    assert result.to_dict() == estimate().to_dict()


def test_each_file_or_table_of_the_reference_is_one_domain(tmp_path):
    paths = [write_jsonl(texts(seed=n), tmp_path / str(n) / "dev.jsonl") for n in range(2)]
    assert estimate(reference=[*paths, tmp_path / "0"]).reference["n_examples"].tolist() == [200, 200]
    assert len(estimate(reference=[pd.DataFrame(texts(seed=n)) for n in range(2)]).reference) == 2


def test_labels_for_another_target_are_refused():
    with pytest.raises(ds.DomainsimError, match="record 1: has another text than row 2"):
        estimate(labels=[{"row": 2, "text": "Fog", "label": "ham"}])
    with pytest.raises(ds.DomainsimError, match="another label than it has"):
        estimate(labels=[{"row": 2, "label": "ham"}, {"row": 2, "label": "spam"}])


@pytest.mark.parametrize(
    ("make", "classes", "text", "label"),
    [(texts, CLASSES, "text", "label"), (sentences, TAGS, "tokens", "tags")],
)
def test_labels_for_a_reordered_target_without_text_are_refused(make, classes, text, label):
    rows = [{field: value for field, value in row.items() if field != text} for row in make(seed=9)]
    target, reference = unlabelled(rows), domains(make)
    # The outputs come back rounded, as a spreadsheet may save them.
    labels = [
        row | {"row": number, "logits": np.round(row["logits"], 2).tolist()}
        for number, row in enumerate(rows[:20], 1)
    ]
    expected = estimate(unlabelled(rows, but=20), reference, classes).score
    assert estimate(target, reference, classes, labels=labels).score == expected
    with pytest.raises(ds.DomainsimError, match=r"has other outputs than row \d+ of the target"):
        estimate(target[::-1], reference, classes, labels=labels)

    without_outputs = [{"row": row["row"], label: row[label]} for row in labels]
    assert estimate(target, reference, classes, labels=without_outputs).score == expected


def test_a_text_is_no_formula_in_the_sheet_to_label(tmp_path):
    estimate([{"text": "=1+1", "probs": [1, 0, 0]}], to_label=1, output=tmp_path / "next.csv")
    with (tmp_path / "next.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["text"] == "'=1+1"


def test_fail_below_has_its_own_status(run):
    assert run("--fail-below", 50)[0] == 0
    status, out, _ = run("--fail-below", 99, "--json")
    assert (status, json.loads(out)["passed"]) == (3, False)


def test_the_target_is_left_out_of_a_reference_that_holds_it(tmp_path):
    for name, rows in {"a": texts(), "b": TARGET}.items():
        write_jsonl(rows, tmp_path / f"{name}.jsonl")
    assert estimate(tmp_path / "b.jsonl", tmp_path).reference["domain"].tolist() == ["a"]


def test_a_dict_names_the_domains_and_small_ones_are_pooled():
    result = estimate(reference={"big": texts(), "one": texts(15), "two": texts(15)})
    assert result.reference["domain"].tolist() == ["big", "small domains"]
    assert "pooled 2 domains" in result.warnings[0]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--metric", "f1"], "unknown metric"),
        (["--metric", "span-f1"], "needs outputs per token"),
        (["--fail-below", 0.9], "from 0 to 100"),
        (["--margin", 0], "margin"),
        (["--to-label", 5], "-o FILE"),
        (["-o", "next.csv"], "--to-label"),
        (["--to-label", 5, "-o", "new.jsonl"], "would be overwritten"),
        (["--to-label", 5, "-o", "next.ods"], "cannot be written as .ods"),
        (["--map", "ham"], "OLD=NEW"),
        (["--map", "ham=news,spam=news"], "only the class 'news'"),
        (["--tag-column", "stars"], "has no field 'stars'"),
    ],
)
def test_a_wrong_flag_gets_one_message(run, flags, cause):
    status, out, err = run(*flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_reference_needs_labels():
    with pytest.raises(ds.DomainsimError, match="reference: has no gold labels"):
        estimate(reference=unlabelled(REFERENCE))
