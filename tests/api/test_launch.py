"""What the launcher gives to Snakemake, as Snakemake's own parser reads it."""

import json
import subprocess
from pathlib import Path

import pytest
from snakemake.cli import get_argument_parser, parse_config

from domainsim import DomainsimError
from domainsim.api.launch import prepare
from domainsim.replication.study.inputs import check_paths_arrived
from support.licensed import put

ODD_PATHS = ["batch #2", "notes: 2024", "2024_01", 'a "b" c', "[x]", "true", "1e3"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def launched(settings, *arguments):
    parsed = get_argument_parser().parse_args(prepare(settings, Path(), arguments).command[4:])
    (path,) = parsed.configfile
    return parsed, json.loads(Path(path).read_text()) | parse_config(parsed.config)


@pytest.mark.parametrize("path", ODD_PATHS)
def test_a_path_arrives_as_it_is(path):
    put(Path(path, "a.pos"), "a/X\n")
    assert launched({"corpus": path})[1] == {"corpus": path}
    assert launched({}, "--config", f"corpus={path}")[1] == {"corpus": path}


@pytest.mark.parametrize("path", [*ODD_PATHS, "plain", "2024"])
def test_without_the_launcher_a_path_is_refused_exactly_if_snakemake_changes_it(path):
    config = parse_config([f"corpus={path}"])
    if str(config["corpus"]) == path:
        check_paths_arrived(config, ["--config", f"corpus={path}"])
        return
    with pytest.raises(DomainsimError, match="Snakemake reads this path as"):
        check_paths_arrived(config, ["--config", f"corpus={path}"])


@pytest.mark.parametrize(
    "theirs", ["--config=seed=1 all", "-Cseed=1 all", "-C seed=1 -- all", "all -nC seed=1"]
)
def test_the_users_config_is_kept_however_it_is_written(theirs):
    parsed, config = launched({"study": "smoke"}, *theirs.split())
    assert (config["study"], int(config["seed"]), parsed.targets) == ("smoke", 1, ["all"])


def test_flags_override_a_file_and_a_dotted_key_changes_one_setting():
    put(Path("mine.yaml"), "study: open\nfolds: {count: 3, unit: document}\n")
    arguments = ["--profile", "p", "--configfile", "mine.yaml", "--config", "folds.count=4"]
    parsed, config = launched({"study": "smoke"}, *arguments)
    assert config == {"study": "smoke", "folds": {"count": "4", "unit": "document"}}
    assert parsed.cores is None, "a profile says where jobs run"


def test_invalid_yaml_names_its_line():
    put(Path("mine.yaml"), "seed: 1\nfolds:\n\tcount: 3\n")
    with pytest.raises(DomainsimError, match=r"mine\.yaml, line 3: is not valid YAML"):
        launched({}, "--configfile", "mine.yaml")


def test_a_module_in_the_current_folder_is_not_run():
    put(Path("tokenize.py"), "raise SystemExit('this was run')")
    launch = prepare({"study": "smoke"}, Path(), ["--version"])
    assert subprocess.run(launch.command, env=launch.environment, check=False).returncode == 0
