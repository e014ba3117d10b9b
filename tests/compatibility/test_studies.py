"""Configs, targets and results of commit 5bb786a keep working. The results are its smoke study's."""

import json
import shutil

import pytest
import yaml

from compatibility.surface import RELEASED
from domainsim.files import read_json
from domainsim.replication.report.closing import closing_message
from domainsim.replication.report.verdicts import judge_claims
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study
from domainsim.tables import read_table, read_tables
from support.workflow import copy_project, snakemake

WORKFLOW = json.loads((RELEASED / "workflow.json").read_text("utf-8"))


def released_config(name):
    return yaml.safe_load((RELEASED / "config" / f"{name}.yaml").read_text("utf-8"))


def is_part_of(old, new):
    """Whether every key of `old` has the same value in `new`, which may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and is_part_of(value, new[key]) for key, value in old.items())
    return old == new


def test_a_whole_copy_of_the_released_defaults_still_means_the_defaults():
    assert load_study(released_config("config"), SECTIONS) == load_study({}, SECTIONS)


@pytest.mark.parametrize("study", ["smoke", "dissertation"])
def test_every_key_of_a_released_overlay_still_counts(study):
    overlay = released_config(study)
    assert is_part_of(overlay, load_study({"study": "custom", **overlay}, SECTIONS).model_dump())


def test_the_config_in_released_provenance_loads_whole():
    config = read_json(RELEASED / "results/provenance.json")["config"]
    assert is_part_of(config, load_study(config, SECTIONS).model_dump())


def test_released_tables_get_the_released_verdicts():
    verdicts = judge_claims(read_tables(RELEASED.glob("results/tables/*.tsv")), {}, {}).set_index("id")
    released = read_table(RELEASED / "results/claims.tsv").set_index("id")
    cells = ["C14", "C15"], ["verdict", "replicated"]
    assert verdicts.loc[cells].equals(released.loc[cells])


def test_a_released_folder_of_results_is_summed_up(tmp_path):
    results = shutil.copytree(RELEASED / "results", tmp_path / "results")
    (results / "report.html").touch()
    assert "Claims: holds 25, fails 12." in closing_message(results)


def test_the_released_targets_are_still_there(tmp_path):
    assert set(WORKFLOW["targets"]) <= set(snakemake(copy_project(tmp_path), "--list-rules").stdout.split())


@pytest.mark.xdist_group("smoke")
def test_results_keep_their_paths_and_columns(smoke):
    results = smoke / "results/smoke"
    assert [name for name in WORKFLOW["other_files"] if not (results / name).exists()] == []
    for name, header in WORKFLOW["headers"].items():
        assert set(header.split("\t")) <= set(read_table(results / name)), name
