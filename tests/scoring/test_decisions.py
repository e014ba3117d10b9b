"""The score is that of the model's own decisions, and spans are read in the scheme that they are in."""

from pathlib import Path

import numpy as np
import pytest
from scipy.special import softmax

import domainsim as ds
from support.outputs import CLASSES, TAGS, domains, sentences, texts, unlabelled
from support.tiny_models import require_package

INPUTS = Path(__file__).parent / "inputs"


def score(rows, **named):
    return ds.estimate(rows, reference=rows, **named).score


@pytest.mark.parametrize(
    ("name", "expected"),
    [("own-threshold", 55), ("nannyml-multiclass", 75), ("zero-shot", 73.33), ("spans-bmes", 70)],
)
def test_files_with_a_known_score(name, expected):
    reference, target = sorted((INPUTS / name).iterdir())
    assert ds.estimate(target, reference=reference).score == pytest.approx(expected, abs=0.005)


def test_a_file_of_sorted_probabilities_is_refused_even_with_its_classes():
    reference, target = sorted((INPUTS / "sorted-probs").iterdir())
    with pytest.raises(ds.DomainsimError, match="their classes are lost"):
        ds.estimate(target, reference=reference, classes=["billing", "delivery", "repair"])


def cautious(row):
    """This model says spam whenever that has a chance of 5%."""
    probs = softmax(row["logits"])
    return "spam" if probs[1] > 0.05 else CLASSES[probs.argmax()]


@pytest.mark.parametrize(
    "form",
    [
        lambda row: row | {"y_pred": cautious(row)},
        lambda row: row | {"predictedLabel": CLASSES.index(cautious(row))},
        lambda row: row | {"label": cautious(row), "true_label": row["label"]},
    ],
)
def test_a_threshold_counts(form):
    rows = texts()
    expected = 100 * np.mean([cautious(row) == row["label"] for row in rows])
    assert score(list(map(form, rows)), classes=CLASSES) == pytest.approx(expected)


def test_a_threshold_counts_without_labels_and_in_saved_outputs(tmp_path):
    target, reference = (
        [row | {"y_pred": cautious(row)} for row in rows] for rows in (texts(900), domains())
    )
    found = ds.estimate(unlabelled(target), reference=reference, classes=CLASSES, save_outputs=tmp_path)
    assert found.score == pytest.approx(score(target, classes=CLASSES), abs=3)
    assert found.score < score(texts(900), classes=CLASSES) - 6
    again = ds.estimate(tmp_path / "target.jsonl", reference=tmp_path / "reference.jsonl")
    assert again.score == pytest.approx(found.score)

    assert not ds.estimate(unlabelled(target), reference=domains(), classes=CLASSES).reliable
    with pytest.raises(ds.DomainsimError, match="target: lacks the model's own decisions"):
        ds.estimate(unlabelled(texts()), reference=reference, classes=CLASSES)
    with pytest.raises(ds.DomainsimError, match="record 2: has no decision in 'y_pred'"):
        score([target[0], target[1] | {"y_pred": None}], classes=CLASSES)


def test_a_threshold_without_its_decisions_is_refused():
    with pytest.raises(ds.DomainsimError, match="has a threshold, but not the decisions"):
        score(texts(threshold=0.1), classes=CLASSES)


def test_nannymls_one_column_is_the_probability_of_class_1():
    columns = {"y_pred_proba": [0.9, 0.4, 0.2, 0.6], "y_true": [1, 1, 0, 1]}
    assert score(columns) == 75
    assert score(columns | {"y_pred": [True, False, False, False]}) == 50


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("step", [1, -1])
def test_sorted_probabilities_are_refused(n_classes, step):
    rows = [row | {"logits": sorted(row["logits"][:n_classes])[::step]} for row in texts()]
    rows = [row for row in rows if row["label"] in CLASSES[:n_classes]]
    with pytest.raises(ds.DomainsimError, match="seem sorted"):
        score(rows, classes=CLASSES[:n_classes])


def test_a_rare_class_that_is_never_the_likeliest_is_not_taken_for_sorting():
    rows = [{"probs": [1 - n / 300, n / 300], "label": int(n >= 90)} for n in range(100)]
    assert score(rows, classes=["ham", "spam"]) == 90


#: The letters of a span of one token, and of the first, an inner and the last token of a longer one.
SCHEMES = {
    "IOB2": "BBII",
    "IOB1": "IIII",
    "IOE2": "EIIE",
    "IOE1": "IIII",
    "BIOES": "SBIE",
    "BILOU": "UBIL",
    "BMES": "SBME",
}


def spelt(spans, scheme, form="{0}-{1}"):
    """Write spans, given as (type, length) with the type O for a gap, as tags."""
    tags = []
    for place, (kind, length) in enumerate(spans):
        single, first, inner, last = SCHEMES[scheme]
        letters = [single] if length == 1 else [first, *inner * (length - 2), last]
        if scheme == "IOB1" and place and spans[place - 1][0] == kind:
            letters[0] = "B"
        if scheme == "IOE1" and place + 1 < len(spans) and spans[place + 1][0] == kind:
            letters[-1] = "E"
        tags += ["O" if kind == "O" else form.format(letter, kind) for letter in letters]
    return tags


def with_outputs(gold, chosen):
    classes = sorted({tag for tags in chosen for tag in tags})
    probs = 0.98 * np.eye(len(classes)) + 0.02 / len(classes)
    return [
        {
            "tags": tags,
            "probs": dict(zip(classes, probs[:, list(map(classes.index, own))].tolist(), strict=True)),
        }
        for tags, own in zip(gold, chosen, strict=True)
    ]


def random_spans():
    random = np.random.default_rng(0)

    def sentence():
        return [(random.choice(["O", "PER", "LOC"]), random.choice([1, 1, 1, 1, 2, 3])) for _ in range(5)]

    gold = [sentence() for _ in range(60)]
    # Some spans are cut in two.
    cut = [
        [[(k, 1), (k, n - 1)] if n > 1 and random.random() < 0.5 else [(k, n)] for k, n in one]
        for one in gold
    ]
    return gold, [[span for parts in one for span in parts] for one in cut]


@pytest.mark.parametrize("form", ["{0}-{1}", "{1}-{0}", "{0}_{1}"])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_scheme_gives_seqevals_score_whatever_the_scheme_of_the_gold_tags(scheme, form):
    require_package("seqeval")
    from seqeval.metrics import f1_score

    gold, chosen = random_spans()
    expected = 100 * f1_score(*([spelt(one, "IOB2") for one in side] for side in (gold, chosen)))
    for gold_spelling in ((scheme, form), ("IOB2",), ("BILOU",)):
        rows = with_outputs(
            [spelt(one, *gold_spelling) for one in gold], [spelt(one, scheme, form) for one in chosen]
        )
        result = ds.estimate(rows, reference=rows)
        assert (result.metric, result.score, result.reliable) == ("span-f1", pytest.approx(expected), True)


@pytest.mark.parametrize("tags", [TAGS, ["O", "I-PER", "I-LOC"], [*TAGS, "E-PER", "S-PER", "E-LOC", "S-LOC"]])
def test_ill_formed_tags_and_a_decoded_path_are_scored_as_by_seqeval(tags):
    require_package("seqeval")
    from seqeval.metrics import f1_score

    rows = sentences(300, tags=tags)
    chosen = [[tags[place] for place in np.argmax(row["logits"], axis=1)] for row in rows]
    decoded = [row | {"y_pred": [*own[:-1], "O"]} for row, own in zip(rows, chosen, strict=True)]
    for given, answers in ((rows, chosen), (decoded, [row["y_pred"] for row in decoded])):
        expected = f1_score([row["tags"] for row in rows], answers)
        assert score(given, classes=tags) == pytest.approx(100 * expected)


@pytest.mark.parametrize(
    ("gold", "chosen", "expected"),
    [
        ("B-PER B-PER O B-LOC", "I-PER I-PER O I-LOC", 40),
        ("B-PER B-PER O B-LOC O O O", "PER PER O LOC O O O", 40),
        ("B E S B M E", "B M E B M E", 40),
        ("B B I O", "B I I O", 0),
    ],
)
def test_models_without_b_tags_or_without_types(gold, chosen, expected):
    assert score(with_outputs([gold.split()], [chosen.split()])) == pytest.approx(expected)


@pytest.mark.parametrize(
    "tags",
    ["O B-PER X-PER", "O B-PER M-PER L-PER", "O BEGIN-PER INSIDE-PER", "O PER.B PER.I", "O B-PER I-PER PAD"],
)
@pytest.mark.parametrize("metric", [None, "span-f1"])
def test_an_unknown_scheme_is_refused(tags, metric):
    rows = with_outputs([tags.split()], [tags.split()])
    with pytest.raises(ds.DomainsimError, match="no known span scheme"):
        score(rows, metric=metric)
    assert score(rows, metric="accuracy") == 100


def test_a_token_in_each_row_is_not_scored_by_accuracy_unasked():
    rows = [{"label": row["tags"][0], "logits": row["logits"][0]} for row in sentences()]
    with pytest.raises(ds.DomainsimError, match="Give a sentence in each row"):
        score(rows, classes=TAGS)
