"""Each function, on data in memory, gives what its command gives on the same data in files."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import domainsim as ds
from support.corpora import content, write_mbt


class Dataset:
    """Like a Hugging Face dataset, it is no list but iterates as records."""

    def __init__(self, records):
        self._records = records

    def __iter__(self):
        return iter(self._records)


def records(corpus):
    return [{"tokens": words, "tags": tags} for words, tags in corpus.sentences()]


def token_lists(corpus):
    return [words for words, _ in corpus.sentences()]


def from_sentences(corpus):
    return ds.Corpus.from_sentences(token_lists(corpus), tags=[tags for _, tags in corpus.sentences()])


@pytest.fixture
def corpora(synthetic, tmp_path, monkeypatch):
    """The corpora a to d, each also in a file of that name in the working directory."""
    monkeypatch.chdir(tmp_path)
    named = {name[-1]: synthetic.domain(name) for name in synthetic.domains}
    for name, corpus in named.items():
        write_mbt(corpus, tmp_path / name)
    return named


@pytest.fixture
def check(command, capsys):
    """Compare a result with the command's JSON, its table and its warnings."""

    def same(result, *arguments):
        assert capsys.readouterr() == ("", "")
        status, out, _ = command(*arguments, "--json")
        assert status == 0
        assert repr(result.to_dict()) == repr(json.loads(out))  # also the order of the keys, and the types
        _, out, err = command(*arguments)
        assert repr(result).startswith(out.rstrip("\n"))
        assert all(warning in err and warning in repr(result) for warning in result.warnings)

    return same


@pytest.mark.parametrize(
    "form",
    [
        token_lists,
        records,
        from_sentences,
        lambda corpus: pd.Series(token_lists(corpus)),
        lambda corpus: pd.DataFrame(records(corpus)),
        lambda corpus: Dataset(records(corpus)),
    ],
)
def test_distance(corpora, command, form):
    printed = json.loads(command("distance", "a", "b", "-m", "kl", "--json")[1])["distances"]["kl"]
    assert ds.distance(form(corpora["a"]), form(corpora["b"]), "kl") == printed
    assert ds.distance("a", Path("b"), "kl") == printed


def test_predict(corpora, check):
    # Held-out parts follow the documents, and each record is one. So the file has the same records.
    Path("train.jsonl").write_text("\n".join(map(json.dumps, records(corpora["a"]))))
    result = ds.predict(token_lists(corpora["b"]), train=pd.DataFrame(records(corpora["a"])), seed=3)
    check(result, "predict", "b", "--train", "train.jsonl", "--seed", 3)


def test_predict_with_calibration_text(corpora, check):
    Path("calibrate.jsonl").write_text("\n".join(map(json.dumps, records(corpora["c"]))))
    result = ds.predict(corpora["b"], train=corpora["a"], calibrate=records(corpora["c"]), tagger="majority")
    check(result, "predict", "b", "--train", "a", "--calibrate", "calibrate.jsonl", "--tagger", "majority")


@pytest.mark.parametrize("equal_size", [False, True])
def test_rank(corpora, check, equal_size):
    candidates = {"b": token_lists(corpora["b"]), "c": Dataset(records(corpora["c"])), "d": "d"}
    result = ds.rank(token_lists(corpora["a"]), candidates, equal_size=equal_size, seed=np.int64(5))
    check(result, "rank", "a", "b", "c", "d", "--seed", 5, *["--equal-size"] * equal_size)


def test_rank_of_a_tables_domains_with_a_named_text_column(corpora, check):
    table = pd.DataFrame(
        {"review": " ".join(words), "domain": name} for name in "bc" for words in token_lists(corpora[name])
    )
    table.to_csv("reviews.csv", index=False)
    result = ds.rank(corpora["a"], table, measure="js", reading={"text_field": "review"})
    assert sorted(result.ranking["corpus"]) == ["b", "c"]
    check(result, "rank", "a", "reviews.csv", "-m", "js", "--text-field", "review")


def test_fit(corpora, check, tmp_path):
    scores = pd.DataFrame([(a, b) for a in corpora for b in corpora], columns=["train", "test"])
    scores["score"] = np.random.default_rng(0).integers(80, 99, len(scores))
    scores.loc[1, "score"] = np.nan
    in_memory = {name: token_lists(corpus) for name, corpus in corpora.items()}

    unsaved = ds.fit(scores.to_dict("records"), in_memory, measures=["kl", "js"])
    assert sorted(path.name for path in tmp_path.iterdir()) == list("abcd")
    scores.to_csv("scores.csv", index=False)
    result = ds.fit(scores, in_memory, measures=["kl", "js"], output="out")
    assert unsaved.to_dict() == result.to_dict() | {"output": None}
    assert ds.fit(scores, measures=["kl", "js"]).to_dict() == unsaved.to_dict()  # the names are paths too
    check(result, "fit", "scores.csv", "-m", "kl", "-m", "js", "-o", "out")


@pytest.mark.parametrize("method", ["keywords", "sequential", "greedy", "moore-lewis", "random"])
def test_select(corpora, check, method):
    pool = records(corpora["a"])
    named = [record | {"domain": "a"} for record in pool]  # as the file is, for the table of sources
    result = ds.select(named, target=token_lists(corpora["b"]), method=method, tokens=900, unit="sentence")
    check(result, "select", "a", "--target", "b", "--method", method, "--tokens", 900, "-o", "out")
    assert (
        records(result.corpus) == [pool[index] for index in result.indices] == records(ds.read_corpus("out"))
    )


def test_selftrain(corpora, check):
    write_mbt(small := corpora["c"].head(500), Path("small"))
    unlabelled = {"small": token_lists(small), "d": pd.Series(token_lists(corpora["d"])), "b": corpora["b"]}
    result = ds.selftrain(
        unlabelled, train=records(corpora["a"]), target=records(corpora["b"]), run=True, tagger="majority"
    )
    flags = ["--train", "a", "--target", "b", "--run", "-o", "out", "--tagger", "majority"]
    check(result, "selftrain", *unlabelled, *flags)
    assert content(result.tagged) == content(ds.read_corpus("out"))


@pytest.mark.parametrize("named", [True, False])
def test_features(check, tmp_path, named):
    random = np.random.default_rng(0)
    train = pd.DataFrame(random.integers(4, size=(300, 4)), columns=["class", "x", "y", "z"])
    test = pd.DataFrame(random.integers(4, size=(200, 3)), columns=["x", "y", "z"]).astype("Int64")
    test["y"] += 2
    test.loc[0, "y"] = None
    for name, table in {"train": train, "test": test}.items():
        table.to_csv(tmp_path / name, index=False, header=named)

    test = test.astype(float)  # as pandas keeps whole numbers with a gap
    if named:
        result = ds.features(test, train.to_dict("records"), class_column="class")
    else:
        result = ds.features(test.to_numpy(), train.to_numpy().tolist(), class_column=1)
    assert result.features["suspect"].tolist() == [False, True, False]
    check(result, "features", tmp_path / "test", tmp_path / "train", "--class", 1)


def test_significance(corpora, check):
    systems = [ds.make_tagger("majority").fit(corpora[name]).predict(corpora["a"]) for name in "bc"]
    write_mbt(systems[0], Path("system_a"))
    write_mbt(systems[1], Path("system_b"))
    result = ds.significance(
        records(corpora["a"]), systems[0], pd.DataFrame(records(systems[1])), shuffles=500
    )
    assert not result.exact
    check(result, "significance", "a", "system_a", "system_b", "--shuffles", 500)
