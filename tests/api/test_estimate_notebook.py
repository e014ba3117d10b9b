"""`estimate` on what a user of scikit-learn and pandas has at hand."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import domainsim as ds


def mails(n, seed):
    random = np.random.default_rng(seed)
    is_spam = random.integers(2, size=n)
    text = [" ".join(f"w{word}" for word in random.integers(20, size=6) + 3 * spam) for spam in is_spam]
    columns = {
        "text": text,
        "label": np.array(["ham", "spam"])[is_spam],
        "shop": random.choice(list("abc"), n),
    }
    return pd.DataFrame(columns, [f"mail {number}" for number in range(n)])


TRAIN, KNOWN, NEW = mails(500, 0), mails(300, 1), mails(200, 2)
MODEL = make_pipeline(CountVectorizer(), LogisticRegression()).fit(TRAIN["text"], TRAIN["label"])
ON_KNOWN, ON_NEW = (MODEL.predict_proba(one["text"]) for one in (KNOWN, NEW))
CLASSES = ["ham", "spam"]


def interval(target, reference, **named):
    result = ds.estimate(target, reference=reference, **named)
    return pytest.approx([result.score, result.low, result.high], abs=1e-3)


def test_every_form_of_the_outputs_gives_what_the_pipeline_gives():
    result = ds.estimate(NEW[["text"]], reference=KNOWN, model=MODEL)
    expected = [result.score, result.low, result.high]
    labels = KNOWN["label"]
    assert expected == interval(NEW["text"], (KNOWN["text"], labels), model=MODEL)
    assert expected == interval(ON_NEW, (ON_KNOWN, labels), classes=MODEL.classes_)
    assert expected == interval(ON_NEW, {"known": (ON_KNOWN, labels.eq("spam").astype(int).to_numpy())})
    assert expected == interval(ON_NEW[:, 1], (ON_KNOWN[:, 1], labels), classes=CLASSES)
    for field, column in {
        "probs": lambda probs: probs[:, 1],
        "probability": lambda probs: probs[:, 1],
        "prob_ham": lambda probs: probs[:, 0],
        "logit": lambda probs: np.log(probs[:, 1] / probs[:, 0]),
    }.items():
        reference = KNOWN.assign(**{field: column(ON_KNOWN)})
        assert expected == interval({field: column(ON_NEW)}, reference, classes=CLASSES)


def test_a_pipelines_own_threshold_and_columns_are_used():
    columns = make_column_transformer((CountVectorizer(), "text"))
    model = FixedThresholdClassifier(make_pipeline(columns, LogisticRegression()), threshold=0.9)
    model.fit(TRAIN[["shop", "text"]], TRAIN["label"])
    truth = 100 * accuracy_score(NEW["label"], model.predict(NEW[["shop", "text"]]))
    assert ds.estimate(NEW, reference=KNOWN, model=model).score == pytest.approx(truth)


def test_any_column_names_the_domain_and_rows_to_label_keep_their_index():
    target = NEW.drop(columns="label")
    result = ds.estimate(target, reference=KNOWN, model=MODEL, domain="shop", to_label=30)
    assert result.reference["domain"].tolist() == ["a", "b", "c"]
    assert result.to_label["text"].equals(target["text"][result.to_label.index])
    filled_in = result.to_label.assign(label=NEW["label"])
    assert ds.estimate(target, reference=KNOWN, model=MODEL, labels=filled_in).n_labelled == 30
    assert [label.get_text() for label in result.plot().axes[0].get_xticklabels()][-1] == "target"


def test_decisions_under_another_name_are_refused_and_an_unrelated_flag_is_not():
    known = KNOWN.assign(y_pred_proba=ON_KNOWN[:, 1])
    target = pd.DataFrame({"y_pred_proba": ON_NEW[:, 1], "weekend": np.arange(200) % 2})
    assert ds.estimate(target, reference=known.assign(kind=known["label"]), classes=CLASSES).reliable
    for decisions in (np.where(ON_NEW[:, 1] > 0.9, "spam", "ham"), ON_NEW[:, 1] > 0.2):
        with pytest.raises(ds.DomainsimError, match="has classes in 'output'"):
            ds.estimate(target.assign(output=decisions), reference=known, classes=CLASSES)


@pytest.mark.parametrize(
    ("target", "named", "cause"),
    [
        (NEW, {"model": make_pipeline(CountVectorizer(), LinearSVC())}, "has no predict_proba"),
        (NEW, {"model": make_pipeline(CountVectorizer(), LogisticRegression())}, "is not fitted"),
        (NEW, {"model": MODEL[-1]}, "starts from text"),
        (NEW, {"model": MODEL, "classes": ["a", "b"]}, "has the classes ham, spam"),
        (NEW, {"model": MODEL, "domain": "store"}, "has no field 'store'"),
        (ON_NEW, {"reference": (ON_KNOWN, KNOWN["label"])}, "Name those classes"),
        (ON_NEW, {"reference": (ON_KNOWN, NEW["label"])}, "300 rows, but 200 labels"),
        ({"prob": ON_NEW.max(axis=1)}, {"classes": CLASSES}, "whichever class was chosen"),
    ],
)
def test_a_mistake_gets_its_cause(target, named, cause):
    with pytest.raises(ds.DomainsimError, match=cause):
        ds.estimate(target, **{"reference": KNOWN} | named)
