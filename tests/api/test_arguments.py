"""A wrong argument raises DomainsimError, and the message says which it is."""

import inspect

import pandas as pd
import pytest

import domainsim as ds

TEXT = [["the", "fog", "lifted"]] * 6
TAGGED = [{"tokens": words, "tags": ["D", "N", "V"]} for words in TEXT]
SCORES = [{"train": "a", "test": "b", "score": score} for score in range(4)]
INSTANCES = pd.DataFrame({"x": [1, 2], "class": [1, 2]})
OUTPUTS = [{"probs": {"a": 0.9, "b": 0.1}, "label": label} for label in "aaab" * 10]
GOOD_ARGUMENTS = {
    "distance": {"test": TEXT, "train": TEXT},
    "predict": {"target": TEXT, "train": TAGGED},
    "budget": {"target": TEXT, "train": TAGGED},
    "rank": {"target": TEXT, "candidates": {"a": TEXT}},
    "fit": {"scores": SCORES, "corpora": {"a": TEXT, "b": TEXT}},
    "select": {"pool": TEXT, "target": TEXT},
    "selftrain": {"unlabelled": {"a": TEXT}, "train": TAGGED, "target": TEXT},
    "features": {"test": INSTANCES, "train": INSTANCES},
    "significance": {"gold": TAGGED, "system_a": TAGGED, "system_b": TAGGED},
    "estimate": {"target": OUTPUTS, "reference": OUTPUTS},
    "replicate": {"study": "smoke", "dry_run": True},
}
PARAMETERS = [
    (function, parameter.name)
    for function in GOOD_ARGUMENTS
    for parameter in inspect.signature(getattr(ds, function)).parameters.values()
    if parameter.kind != parameter.VAR_KEYWORD
]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def call(function, **changes):
    return getattr(ds, function)(**GOOD_ARGUMENTS[function] | changes)


@pytest.mark.parametrize(("function", "parameter"), PARAMETERS)
def test_every_parameter_refuses_a_value_of_the_wrong_type(function, parameter):
    for wrong in (object(), float("nan"), b"bytes", [object()]):
        with pytest.raises(ds.DomainsimError) as caught:
            call(function, **{parameter: wrong})
        if isinstance(wrong, float):
            assert str(caught.value).startswith(parameter)


@pytest.mark.parametrize(
    ("function", "changes", "message"),
    [
        ("distance", {"test": 3, "train": None}, "test: should be a Corpus.* but is 3"),
        ("distance", {"train": None}, "train: should be a Corpus"),
        ("distance", {"test": "The fog lifted. " * 500}, "test: the path 'The fog.*give a list of texts"),
        ("distance", {"test": ""}, "test: the path '' does not exist"),
        ("distance", {"lowercas": True}, "Did you mean 'lowercase'"),
        ("predict", {"train": TEXT}, "train: has no tags"),
        ("predict", {"seed": True}, "seed: should be a whole number"),
        ("predict", {"reading": {"tag_colum": 2}}, "Did you mean 'tag_column'"),
        ("rank", {"candidates": {}}, "at least one corpus"),
        ("rank", {"candidates": [TEXT, TEXT]}, "Give a dict that names each"),
        ("rank", {"candidates": [ds.Corpus.from_sentences(TEXT)] * 2}, "have one name"),
        ("rank", {"equal_size": "no"}, "equal_size: should be True or False"),
        ("fit", {"corpora": {"a": TEXT}}, "record 1: unknown corpus 'b'"),
        ("fit", {"corpora": None}, "record 1: the corpus 'a' does not exist"),
        (
            "fit",
            {"scores": [*SCORES, {"train": "a", "test": "a", "score": "high"}]},
            "record 5: the score 'high' is not a number",
        ),
        ("fit", {"scores": SCORES[:3]}, "has 3 scores"),
        ("fit", {"scores": INSTANCES}, "the columns train, test and score"),
        ("fit", {"measures": []}, "at least one id"),
        ("select", {"method": "gready"}, "Did you mean 'greedy'"),
        ("select", {"tokens": 0}, "tokens: should be at least 1"),
        ("selftrain", {"train": TEXT, "run": True}, "train: has no tags"),
        ("features", {"test": INSTANCES.rename(columns={"x": "y"})}, "test: has no column 'x'"),
        ("features", {"train": []}, "train: has no instances"),
        ("significance", {"system_b": TAGGED[1:]}, "system_b: has 15 tokens"),
        ("significance", {"shuffles": 10**9}, "shuffles: should be at most"),
        ("replicate", {"study": "opne"}, "Did you mean 'open'"),
        ("replicate", {"config": {"sead": 1}}, "Did you mean 'seed'"),
        ("replicate", {"config": {"corpus": "texts"}}, "an argument of its own"),
    ],
)
def test_a_likely_mistake_gets_its_remedy(function, changes, message):
    with pytest.raises(ds.DomainsimError, match=message):
        call(function, **changes)
