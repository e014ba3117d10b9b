import json

import numpy as np
import pytest

from domainsim import make_tagger, read_corpus
from domainsim.methods.deviation import ALPHAS, synthetic_feature
from domainsim.methods.selftraining import self_train
from support.corpora import content, write_mbt
from support.licensed import bracketed, put


@pytest.mark.parametrize("method", ["keywords", "sequential", "greedy", "moore-lewis"])
def test_select_keeps_the_trees_and_the_budget_and_beats_random(command, files, synthetic, tmp_path, method):
    pool = put(tmp_path / "pool.ptb", "\n".join(bracketed(synthetic)))

    def select(method):
        flags = ["--target", files[1], "-o", tmp_path / "out", "--method", method, "--tokens", 1500, "--json"]
        return json.loads(command("select", pool, *flags)[1])["selected"]

    random, chosen = select("random"), select(method)
    assert chosen["distance"] < random["distance"]
    assert 1400 < read_corpus(tmp_path / "out").n_tokens == chosen["tokens"] <= 1500
    assert set((tmp_path / "out").read_text().splitlines()) <= set(pool.read_text().splitlines())


def test_selftrain_ranks_warns_and_runs(command, files, synthetic, tmp_path):
    train, target = files[:2]
    near = write_mbt(synthetic.domain("synthetic-b").head(2000), tmp_path / "near.mbt")
    arguments = ["selftrain", "--train", train, "--target", target, files[2], near, train]
    _, out, err = command(*arguments, "--whole", "--run", "-o", tmp_path / "out", "--json")
    ranking = {row["corpus"]: row for row in json.loads(out)["ranking"]}
    assert next(iter(ranking)) == str(near)
    assert [ranking[str(path)]["gain_expected"] for path in (near, train)] == [True, False]
    assert "near.mbt has 0.68 times the training corpus's tokens" in err
    model = self_train(make_tagger("mbt"), read_corpus(train), read_corpus(near))
    assert content(read_corpus(tmp_path / "out")) == content(model.predict(read_corpus(target)))
    _, out, err = command(*arguments)
    assert all(": read as mbt" in line for line in err.splitlines())
    assert "On the BNC (as published), self-training gained in 44%" in out


@pytest.mark.parametrize(
    ("header", "separator", "names"),
    [("", " ", "1234"), ("", ",", "1234"), ("Mine\n\nw;x;y;z;class\n", ";", "wxyz")],
)
def test_features_flags_the_bad_one_without_test_labels(command, tmp_path, header, separator, names):
    random = np.random.default_rng(0)
    for name, is_test in (("test", True), ("train", False)):
        classes = random.integers(5, size=2000)
        columns = [
            synthetic_feature(k, classes, ALPHAS, 1, is_test, random)
            for k in ("random", "good", "bad", "good")
        ]
        rows = [
            [*row[:4], "?" if is_test else row[4]] for row in np.transpose([*columns, classes]).astype(str)
        ]
        put(tmp_path / name, header + "\n".join(map(separator.join, rows)))
    result = json.loads(command("features", tmp_path / "test", tmp_path / "train", "--json")[1])
    assert {row["feature"]: row["suspect"] for row in result["features"]} == {n: n == names[2] for n in names}
    assert "not proof" in command("features", tmp_path / "test", tmp_path / "train")[1]


def test_an_empty_column_keeps_its_place(command, tmp_path):
    paths = (
        put(tmp_path / "test", ",1,u,p\n,2,v,q\n" * 50),
        put(tmp_path / "train", "x,1,u,p\ny,2,v,q\n" * 50),
    )
    features = json.loads(command("features", *paths, "--json")[1])["features"]
    assert [row["feature"] for row in features if row["distance"]] == ["1"]
