"""A model's outputs read the same however they were saved, and bad ones get one message."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.special import softmax

from domainsim import DomainsimError
from domainsim.io.guard import guarded
from domainsim.io.row_output import write_rows
from domainsim.scoring.labelling import records_of
from support.outputs import CLASSES, TAGS, read, sentences, texts, write_jsonl


def assert_same(found, expected):
    found = found.in_order(expected.classes)
    np.testing.assert_allclose(found.probs, expected.probs, atol=1e-6)
    assert found.gold.tolist() == expected.gold.tolist()
    assert found.texts == expected.texts
    assert found.lengths.tolist() == expected.lengths.tolist()


def probs(row):
    return softmax(row["logits"], axis=-1)


def without_logits(row):
    return {field: value for field, value in row.items() if field != "logits"}


def keyed(row):
    return dict(zip(CLASSES[::-1], probs(row)[::-1].tolist(), strict=True))


def ranked(row, names, values):
    order = np.argsort(-probs(row))
    return {names: [CLASSES[place] for place in order], values: probs(row)[order].tolist()}


FORMS = {
    "probs": lambda row: without_logits(row) | {"probs": probs(row).tolist()},
    "log probabilities": lambda row: row | {"logits": np.log(probs(row)).tolist()},
    "keyed": lambda row: without_logits(row) | {"probs": keyed(row)},
    "pipeline": lambda row: (
        without_logits(row) | {"probs": [{"label": k, "score": p} for k, p in keyed(row).items()]}
    ),
    "a column per class": lambda row: without_logits(row) | {f"prob_{k}": p for k, p in keyed(row).items()},
    "columns named as the classes": lambda row: without_logits(row) | keyed(row),
    "columns in other capitals": lambda row: (
        without_logits(row) | {k.upper(): p for k, p in keyed(row).items()}
    ),
    "keys in other capitals": lambda row: (
        without_logits(row) | {"probs": {k.title(): p for k, p in keyed(row).items()}}
    ),
    "keys of a model without names": lambda row: (
        row | {"logits": {f"LABEL_{n}": row["logits"][n] for n in (2, 0, 1)}}
    ),
    "a list beside summaries": lambda row: row | {"logit_max": 3, "logit_margin": 1, "prob": 0.5},
    "columns beside summaries": lambda row: (
        without_logits(row) | {f"prob_{k}": p for k, p in keyed(row).items()} | {"prob_max": 1, "logit": 2}
    ),
    "gold beside the prediction": lambda row: row | {"label": "ham", "true_label": row["label"]},
    "NannyML": lambda row: (
        {"text": row["text"], "y_true": row["label"]}
        | {f"y_pred_proba_{k}": p for k, p in keyed(row).items()}
    ),
    "headings in capitals": lambda row: (
        without_logits(row) | {f"PROB_{k.upper()}": p for k, p in keyed(row).items()}
    ),
    "the class first": lambda row: without_logits(row) | {f"{k}_prob": p for k, p in keyed(row).items()},
    "zero-shot": lambda row: without_logits(row) | ranked(row, "labels", "scores"),
    "top-k": lambda row: without_logits(row) | ranked(row, "order", "probs"),
    "numbered columns": lambda row: (
        without_logits(row) | {f"logit_{n}": x for n, x in enumerate(row["logits"])}
    ),
    "numbered labels": lambda row: row | {"label": float(CLASSES.index(row["label"]))},
    "capitals": lambda row: {
        "Text": row["text"],
        "LABEL": f" {row['label'].upper()}",
        "Logits": row["logits"],
    },
}
SAVERS = {
    "a.jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "a.json": lambda table, path: table.to_json(path, orient="records", indent=2),
    "a.csv": lambda table, path: table.to_csv(path),
    "excel.csv": lambda table, path: table.to_csv(
        path, sep=";", decimal=",", index=False, encoding="utf-8-sig"
    ),
    "a.tsv.gz": lambda table, path: table.to_csv(path, sep="\t", index=False),
    "by-column.json": lambda table, path: table.to_json(path),
    "a.xlsx": lambda table, path: table.to_excel(path),
    "a.parquet": lambda table, path: table.to_parquet(path),
}


@pytest.mark.parametrize("form", FORMS)
def test_texts_read_the_same_in_every_form(form, tmp_path):
    rows = texts(8)
    for name, save in SAVERS.items():
        save(pd.DataFrame(map(FORMS[form], rows)), tmp_path / name)
        found = read(tmp_path / name)
        assert_same(found, read(rows))
        np.testing.assert_allclose(found.probs, list(map(probs, rows)), atol=1e-6)
        assert set(found.domains) == {name.partition(".")[0]}


def test_a_pair_is_read_unless_there_is_a_text_beside_it():
    row = {"probs": [1, 0, 0], "question": "Fog?", "context": "No sun."}
    assert [read([one]).texts for one in (row, row | {"text": "Rain"})] == [[("Fog?", "No sun.")], ["Rain"]]


def test_files_may_spell_a_class_differently(tmp_path):
    (tmp_path / "a.csv").write_text("PROB_VERY_BAD,PROB_GOOD,label\n0.9,0.1,very bad\n")
    (tmp_path / "b.csv").write_text("prob_good,prob_very bad,label\n0.2,0.8,good\n")
    found = read(tmp_path, None)
    assert (found.chosen.tolist(), found.gold.tolist()) == ([0, 0], [0, 1])


@pytest.mark.parametrize("name", SAVERS)
def test_tokens_read_the_same_in_every_form(name, tmp_path):
    rows = sentences(8)
    SAVERS[name](pd.DataFrame(rows), tmp_path / name)
    assert_same(read(tmp_path / name, TAGS), read(rows, TAGS))


CELLS = {
    "an array": np.array,
    "a list of arrays": lambda logits: list(np.array(logits, np.float32)),
    "tuples": lambda logits: tuple(tuple(one) if isinstance(one, list) else one for one in logits),
    "from Parquet": lambda logits: pa.array([logits]).to_pandas()[0],
}


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize(("make", "classes"), [(texts, CLASSES), (sentences, TAGS)])
def test_numpy_arrays_in_memory_and_as_a_sheet_has_them(make, classes, cell, tmp_path):
    rows = make(8)
    table = pd.DataFrame(row | {"logits": CELLS[cell](row["logits"])} for row in rows)
    table.to_csv(tmp_path / "a.csv")
    assert_same(read(table, classes), read(rows, classes))
    assert_same(read(tmp_path / "a.csv", classes), read(rows, classes))


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
@pytest.mark.parametrize(("make", "classes"), [(texts, CLASSES), (sentences, TAGS)])
def test_saved_outputs_need_no_order_of_classes(make, classes, name, tmp_path):
    outputs = read(make(8, domain="web"), classes)
    with guarded():
        write_rows(tmp_path / name, records_of(outputs))
    found = read(tmp_path / name, None)
    assert_same(found, outputs)
    assert found.domains == outputs.domains


def test_a_domain_is_the_field_or_else_the_path_below_the_folder(tmp_path):
    write_jsonl(texts(1) + texts(1, domain="named"), tmp_path / "news" / "dev.jsonl")
    write_jsonl(texts(1), tmp_path / "web" / "dev.jsonl")
    assert read(tmp_path).domains == ["news/dev", "named", "web/dev"]


@pytest.mark.parametrize("nothing", [None, "", -1, float("nan")])
def test_a_row_may_lack_its_label(nothing):
    rows = texts(3)
    rows[1]["label"] = nothing
    assert read(rows).is_labelled.tolist() == [True, False, True]


@pytest.mark.parametrize("nothing", [None, "", -1])
def test_a_sentence_may_lack_all_its_tags(nothing):
    rows = sentences(3)
    rows[1]["tags"] = [nothing] * len(rows[1]["tokens"])
    assert read(rows, TAGS).is_labelled.tolist() == [True, False, True]


@pytest.mark.parametrize(("labels", "classes"), [([-1, 1], CLASSES[:2]), ([-1, 0, 1], CLASSES)])
def test_a_class_called_minus_one_is_not_taken_for_no_label(labels, classes):
    rows = [{"logits": labels, "label": label} for label in labels]
    with pytest.raises(DomainsimError, match="If -1 is a class"):
        read(rows, classes)
    found = read(rows, classes, dict(zip(map(str, labels), classes, strict=True)))
    assert found.gold.tolist() == list(range(len(classes)))


def test_an_arrow_table_names_its_own_labels():
    described = json.dumps({"info": {"features": {"label": {"names": CLASSES[::-1]}}}})
    table = pa.table({"probs": [[1, 0, 0]], "label": [2]}, metadata={"huggingface": described})
    assert read(table).gold.tolist() == [0]


def test_a_label_in_other_capitals_follows_the_map():
    assert read([{"probs": [1, 0, 0], "label": "SPAM"}], CLASSES, {"spam": "junk"}).gold.tolist() == [1]


def test_classes_that_differ_only_in_capitals_are_mapped_apart():
    assert read([{"probs": [1, 0, 0]}], ["n", "N", "V"], {"N": "name"}).classes == ("n", "name", "V")


def test_numbers_that_name_the_classes_are_not_places():
    names = list(map(str, range(11)))
    row = {"probs": dict.fromkeys(names, 0) | {"10": 1}}
    assert read([row], names[::-1]).chosen.tolist() == [0]


def test_a_number_is_a_name_if_the_classes_are_numbers():
    assert read([{"probs": [1, 0, 0], "label": 1}], ["1", "2", "3"]).gold.tolist() == [0]
    with pytest.raises(DomainsimError, match="has the label '0'"):
        read([{"probs": [1, 0, 0], "label": 0}], ["1", "2", "3"])


def test_mapped_classes_add_up_and_labels_follow():
    row = {"probs": [[0.1, 0.2, 0.3, 0.15, 0.25]] * 2, "tags": ["B-LOC", "I-person"]}
    found = read([row], TAGS, {"LOC": "O", "person": "PER"})
    assert found.classes == ("O", "B-PER", "I-PER")
    np.testing.assert_allclose(found.probs[0], [0.5, 0.2, 0.3])
    assert found.gold.tolist() == [0, 2]


GOOD = {"probs": [0.2, 0.3, 0.5], "label": "ham"}
TOKENS = {"tokens": ["a", "b"], "probs": [[0.2, 0.3, 0.5]] * 2, "tags": ["ham", "ham"]}


@pytest.mark.parametrize(
    ("good", "change", "cause"),
    [
        (GOOD, {"probs": [0.5, 0.5]}, "has 2 values in 'probs', for 3 classes"),
        (GOOD, {"probs": [0.5, float("nan"), 0.5]}, "NaN or infinite"),
        (GOOD, {"probs": [0.5, None, 0.5]}, "a number is missing"),
        (GOOD, {"probs": [0.5, "x", 0.5]}, "not all numbers"),
        (GOOD, {"probs": [0.5, 0.3, 0.1]}, "not probabilities that sum to 1"),
        (GOOD, {"probs": [1.5, -0.5, 0]}, "call the field 'logits'"),
        (GOOD, {"probs": 0.9}, "a number for every class"),
        (GOOD, {"probs": None}, "has nothing in 'probs'"),
        (GOOD, {"probs": [[0.2, 0.3, 0.5]]}, "same shape"),
        (GOOD, {"probs": {"ham": 1}}, "a value for every class"),
        (GOOD, {"label": "eggs"}, "has the label 'eggs', which is none of the classes"),
        (GOOD, {"label": 3}, "has the label '3'"),
        (GOOD, {"label": ["ham", "spam"]}, "several labels"),
        (TOKENS, {"tokens": ["a"]}, "has 1 token, but outputs for 2"),
        (TOKENS, {"tags": ["ham"]}, "has 1 tag for 2 tokens"),
        (TOKENS, {"tags": ["ham", None]}, "has 1 tag for 2 tokens"),
        (TOKENS, {"tags": [0, -100]}, "subword or padding"),
        (TOKENS, {"probs": [[0.2, 0.3, 0.5], [1, 0]]}, "has 2 values"),
        (TOKENS, {"probs": [[0.2, 0.3, 0.5], [1, 1, 0]]}, "sum to 1"),
    ],
)
def test_a_bad_row_is_named_by_its_line(good, change, cause, tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text(f"{json.dumps(good)}\n\n{json.dumps(good | change)}\n{json.dumps(good)}\n")
    with pytest.raises(DomainsimError, match=f"a.jsonl, line 3: .*{cause}"):
        read(path)


@pytest.mark.parametrize(
    ("content", "classes", "cause"),
    [
        ('{"probs": [0.5, 0.5]}', None, "in which order.*--classes"),
        ('{"probs": {"a": 0.5, "b": 0.5}, "label": 0}', None, "state their order with --classes"),
        ('{"probs": {"a": 0.5, "b": 0.5}}', ["a", "c"], "Give the same names"),
        ('{"logits": [0.5, 0.5]}\n' * 5, ["a", "b"], "has probabilities in 'logits'"),
        ('{"text": "Fog"}', None, "no field 'logits' or 'probs', but: 'text'.*--model"),
        ('{"probs": [1, 0]}\n{"probs": [1,', ["a", "b"], "line 2: is not one whole JSON"),
        ('{"logit_a": 1, "logit_b": 2, "logit_c": 3}', ["a", "b"], "Give the same names"),
        ('{"prob_a": 0.3, "prob_b": 0.3, "prob_c": 0.4}', ["a", "b"], "sum to 1"),
        ("", None, "holds no examples"),
    ],
)
def test_a_bad_file(content, classes, cause, tmp_path):
    (tmp_path / "a.jsonl").write_text(content)
    with pytest.raises(DomainsimError, match=cause):
        read(tmp_path / "a.jsonl", classes)


def test_files_must_be_of_one_model(tmp_path):
    write_jsonl([{"probs": {"a": 1, "b": 0}}], tmp_path / "one.jsonl")
    write_jsonl([{"probs": {"a": 1, "c": 0}}], tmp_path / "two.jsonl")
    with pytest.raises(DomainsimError, match=r"two.jsonl: has the classes a, c, but .*one.jsonl has a, b"):
        read(tmp_path, None)
