"""A program that follows a release's manual keeps working. Names may be added, but none may go.

`released/names.json` lists what the release a98ee78 offered. A star marks an argument that needs its keyword.
"""

import inspect
import json
from functools import reduce
from pathlib import Path

import pytest
import typer

import domainsim
from domainsim.cli.main import app
from domainsim.tables import read_table
from support.workflow import copy_project, snakemake

RELEASED = json.loads((Path(__file__).parent / "released/names.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_a_function_takes_the_released_arguments(name):
    signature = inspect.signature(reduce(getattr, name.split("."), domainsim))
    released = RELEASED["functions"][name].split()
    by_place = [argument for argument in released if not argument.startswith("*")]
    assert list(signature.parameters)[: len(by_place)] == by_place
    signature.bind(*by_place, **{argument[1:]: None for argument in released[len(by_place) :]})


@pytest.mark.parametrize("name", RELEASED["flags"])
def test_a_command_takes_the_released_flags(name):
    parameters = typer.main.get_command(app).commands[name].params
    flags = {flag for parameter in parameters for flag in parameter.opts + parameter.secondary_opts}
    assert set(RELEASED["flags"][name].split()) <= flags


def key_paths(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}/{key}"
            yield from key_paths(item, f"{path}/{key}")
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{path}[]")


def write_inputs():
    """Write made-up corpora, scores and instances into the working directory."""
    for n_nouns, name in enumerate("abcd", 3):
        sentences = [f"the\tD\nnoun{n % n_nouns}\tN\nverb{n % 7}\tV\n<utt>\n" for n in range(40)]
        Path(name).write_text("".join(sentences))
    Path("mistagged").write_text(Path("a").read_text().replace("noun1\tN", "noun1\tV"))
    rows = [f"{a},{b},{90 - abs(ord(a) - ord(b))}" for a in "abcd" for b in "abcd"]
    Path("scores.csv").write_text("\n".join(["train,test,score", *rows, "a,b,"]))
    for shift, name in enumerate(["train.csv", "test.csv"]):
        Path(name).write_text("".join(f"{n % 3},{n % 2 + shift},{n % 2}\n" for n in range(60)))


@pytest.mark.parametrize("line", RELEASED["json_keys"])
def test_a_command_prints_the_released_keys(line, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_inputs()
    status, printed, messages = command(*line.split(), "--json")
    assert status == 0, messages
    assert set(RELEASED["json_keys"][line].split(",")) <= set(key_paths(json.loads(printed)))


def test_the_released_targets_are_still_there(tmp_path):
    rules = snakemake(copy_project(tmp_path), "--list-rules").stdout
    assert set(RELEASED["targets"].split()) <= set(rules.split())


@pytest.mark.xdist_group("smoke")
def test_results_keep_their_paths_and_columns(smoke):
    results = smoke / "results/smoke"
    assert [name for name in RELEASED["files"].split() if not (results / name).exists()] == []
    for name, header in RELEASED["columns"].items():
        assert set(header.split("\t")) <= set(read_table(results / name)), name
