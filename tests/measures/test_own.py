"""A measure of the user's own serves wherever a built-in one does."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress

import domainsim as ds
from domainsim.cli.main import main
from domainsim.digests import fingerprint
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study

SOURCE = """
def unseen(test, train):
    known = {word for words, _ in train.sentences() for word in words}
    return sum(word not in known for words, _ in test.sentences() for word in words) / test.n_tokens

def raises(test, train):
    return {}["missing"]

def nan(test, train):
    return float("nan")

def nothing(test, train):
    pass

def one_argument(test):
    return 1
"""
PLUGINS = {"chardist": {"measure": "Own/mine.py:unseen"}}


def unseen(test, train):
    known = {word for words, _ in train.sentences() for word in words}
    return np.mean([word not in known for words, _ in test.sentences() for word in words])


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Own").mkdir()
    Path("Own/mine.py").write_text(SOURCE)
    for name, text in {"a": "w x y z", "b": "w x y q", "c": "w x p q"}.items():
        Path(f"{name}.txt").write_text(text + "\n")


@pytest.mark.parametrize("own", [unseen, "Own/mine.py:unseen"])
def test_every_function_gives_what_the_built_in_twin_gives(synthetic, own):
    a, b, c = (synthetic.domain(f"synthetic-{letter}").head(300) for letter in "abc")
    calls = [
        lambda measure: ds.distance(a, b, measure),
        lambda measure: ds.rank(a, {"b": b, "c": c}, measure=measure).ranking["distance"].tolist(),
        lambda measure: ds.select(b, target=a, method="sequential", measure=measure).indices.tolist(),
        lambda measure: ds.selftrain(train=a, unlabelled=b, target=c, measure=measure).ranking["d1"][0],
    ]
    for call in calls:
        assert call(own) == pytest.approx(call("unknown-tokens"))


def test_the_command_keeps_a_path_out_of_its_files_names(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["distance", "a.txt", "b.txt", "c.txt", "-m", "Own/mine.py:unseen", "-o", "out", "--json"])
    assert json.loads(capsys.readouterr().out)["matrix"]["Own/mine.py:unseen"]["a.txt"]["c.txt"] == 0.5
    assert Path("out/matrix-Own-mine.py-unseen.tsv").exists()


def test_an_edit_takes_effect_in_the_same_process():
    assert ds.distance("a.txt", "b.txt", "Own/mine.py:unseen") == 0.25
    Path("Own/mine.py").write_text(SOURCE.replace("/ test", "* test"))
    assert ds.distance("a.txt", "b.txt", "Own/mine.py:unseen") == 4


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        (
            "Own/mine.py:raises",
            r"mine.py, line 7: the measure .* corpus a.* corpus b.* raised KeyError: 'missing'",
        ),
        ("Own/mine.py:nan", "returned nan. It should return a finite number"),
        ("Own/mine.py:nothing", "returned None"),
        ("Own/mine.py:one_argument", r"raised TypeError.*should take \(test, train\)"),
        ("Own/mine.py:unsen", "unknown function 'unsen'. Did you mean 'unseen'"),
        ("Own/mine.py", "names no function"),
        ("theirs.py:unseen", "theirs.py: does not exist"),
        ("syntax.py:f", "syntax.py, line 2: "),
        ("imports.py:f", "imports.py, line 1: running the file raised ModuleNotFoundError"),
        ("empty.py:f", "has no function"),
    ],
)
def test_a_faulty_measure_gets_one_message(measure, message):
    for name, text in {"syntax": "\ndef f(:", "imports": "import no_such_module", "empty": ""}.items():
        Path(f"{name}.py").write_text(text)
    with pytest.raises(ds.DomainsimError, match=message):
        ds.distance("a.txt", "b.txt", measure)


def scores():
    rows = [("a", "a", 95, 1), ("a", "b", 91, 2), ("b", "c", 88, 4), ("a", "c", 80, 7), ("c", "b", None, 3)]
    table = pd.DataFrame(rows, columns=["train", "test", "score", "distance"])
    return table.assign(train=table["train"] + ".txt", test=table["test"] + ".txt")


def test_functions_are_not_mixed_up_with_each_other_or_with_built_in_measures():
    def cosine(test, train):
        return unseen(test, train)

    table = scores().drop(columns="distance")
    fits = ds.fit(table, measures=[cosine, "cosine", "unknown-tokens"]).measures.set_index("measure")["r"]
    assert fits["own-cosine"] == pytest.approx(fits["unknown-tokens"]) == -fits["cosine"]
    with pytest.raises(ds.DomainsimError, match="two are called '<lambda>'"):
        ds.fit(table, measures=[lambda test, train: 0, lambda test, train: 1])


def test_fit_takes_distances_that_were_computed_elsewhere():
    table = scores()
    line = linregress(table["distance"][:4], table["score"][:4])
    table.replace(r"\.txt", "", regex=True).to_csv("sheet.csv", index=False)  # no such corpora exist
    alone = ds.fit("sheet.csv", output="out")
    repeated = pd.concat([table, table]).rename(columns={"distance": "Mine"})
    beside = ds.fit(repeated, measures="asl1", distance_column="mine")
    assert (list(alone.measures["measure"]), list(beside.measures["measure"])) == (
        ["distance"],
        ["Mine", "asl1"],
    )
    for result in (alone, beside):
        assert result.measures["r"][0] == pytest.approx(line.rvalue)
        assert result.predictions["predicted"][0] == pytest.approx(line.intercept + 3 * line.slope)
    with pytest.raises(ds.DomainsimError, match=r"the distance '.*' is not a number"):
        ds.fit(table.assign(distance=[1, 2, 3, 4, None]))


def test_a_plugin_is_named_in_tables_and_its_jobs_depend_on_its_file():
    changes = {"plugins": PLUGINS, "measures": ["chardist", "kl"], "stability": {"measures": ["chardist"]}}
    config = load_study(changes, SECTIONS)
    own, built_in = map(parse_measure, config.measures)
    assert (own.id, own.source) == ("chardist", "Own/mine.py:unseen")
    assert config.stability.measures == config.measures[:1]
    assert load_study(changes | {"measures": config.measures}, SECTIONS) == config

    before = fingerprint(own.depends_on), fingerprint(built_in.depends_on)
    Path("Own/mine.py").write_text(SOURCE.replace("/ test", "* test"))
    assert fingerprint(own.depends_on) != before[0]
    assert fingerprint(built_in.depends_on) == before[1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"measures": ["chardis"]}, "Did you mean 'chardist'"),
        ({"cross_domain": {"plotted": ["euclidian"]}}, "Did you mean 'euclidean'"),
        ({"taggers": ["chardist"]}, "is a measure. List it under `measures`"),
        ({"plugins": {"kl": PLUGINS["chardist"]}}, "built-in measure's name"),
        ({"plugins": {"x": {"measure": "gone.py:f"}}, "measures": ["x"]}, "gone.py: does not exist"),
    ],
)
def test_a_faulty_config_is_refused_before_any_job(changes, message):
    with pytest.raises(ds.DomainsimError, match=message):
        load_study({"plugins": PLUGINS} | changes, SECTIONS)
