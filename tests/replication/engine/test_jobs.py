"""The entry point of the workflow's jobs."""

import logging
from pathlib import Path
from types import SimpleNamespace

import pytest
from snakemake.iocontainers import Namedlist

from domainsim.replication.engine import jobs
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.config.folds import Folds
from domainsim.replication.study.loading import load_study


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "logger", logging.Logger("a job"))
    monkeypatch.setattr(logging, "raiseExceptions", True)

    def call(function, arguments, inputs=()):
        monkeypatch.setattr(jobs, "load", lambda _: function)
        job = {"function": "toy:function", "arguments": arguments}
        snakemake = SimpleNamespace(
            log=[tmp_path / "log"],
            params=SimpleNamespace(job=job),
            input=Namedlist(fromdict=dict(inputs)),
            output=Namedlist(),
            wildcards={"member": "smoke", "fold": "3"},
            threads=1,
        )
        return jobs.run_job(snakemake)

    return call


def test_each_value_gets_the_type_of_its_parameter(call):
    got = []

    def function(file: Path, fold: int, settings: Folds):
        got.extend([file, fold, settings])

    call(function, {"settings": {"count": 2}}, {"file": "a"})
    assert got == [Path("a"), 3, Folds(count=2)]


def test_config_keys_that_end_alike_both_arrive(call):
    config = load_study({"selection": {"epsilon": 0.5}, "measure_options": {"epsilon": 0.25}}, SECTIONS)
    arguments = {
        "margin": config.value_at("selection.epsilon"),
        "floor": config.value_at("measure_options.epsilon"),
    }
    got = []
    call(lambda margin, floor: got.extend([margin, floor]), arguments)
    assert got == [0.5, 0.25]


@pytest.mark.parametrize("name", ["folds", "fold"], ids=["an input", "a wildcard"])
def test_a_setting_cannot_take_the_place_of_another_value(call, tmp_path, name):
    assert call(lambda folds, fold: None, {name: 1}, {"folds": "a.npz"}) == 1
    assert f"multiple values for keyword argument '{name}'" in (tmp_path / "log").read_text()
