"""The workflow on machines and in environments other than the developers'."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv

import pytest
import yaml
from packaging.requirements import Requirement

from domainsim.files import PROJECT
from support.licensed import put
from support.workflow import copy_project, environment, run

# Hides the library until the Snakefile adds its source, and all that Snakemake does not depend on.
ONLY_SNAKEMAKE = """
import importlib.util, sys
from pathlib import Path

from snakemake.cli import main

sys.path[:] = [folder for folder in sys.path if not Path(folder, "domainsim/__init__.py").exists()]
find_spec = importlib.util.find_spec
importlib.util.find_spec = lambda name, *rest: None if "domainsim" in name else find_spec(name, *rest)
for name in "lxml matplotlib nltk numba numpy pandas regex rich scipy sklearn typer".split():
    sys.modules.update({one: None for one in [name, *sys.modules] if one.partition('.')[0] == name})
main()
"""


@pytest.mark.parametrize(
    ("flag", "status", "said"),
    [("--lint", 0, "good condition"), ("--dry-run", 0, "run_tagger"), ("-c1", 1, "is not installed beside")],
)
def test_the_rules_are_read_with_only_snakemake_installed(tmp_path, flag, status, said):
    put(copy_project(tmp_path) / "bare.py", ONLY_SNAKEMAKE)
    done = run(tmp_path, "bare", flag, "--config", "study=smoke", "panel=[]", check=False)
    assert (done.returncode, said in done.stdout) == (status, True), done.stdout[-2000:]


def test_jobs_start_with_a_python_whose_path_has_a_space(tmp_path):
    project = copy_project(tmp_path)
    venv.create(place := tmp_path / "it's my environment", symlinks=True)
    put(next(place.glob("lib/*/site-packages")) / "ours.pth", sysconfig.get_path("purelib"))
    target = "results/smoke/corpora/synthetic-main.npz"
    command = [place / "bin/python", "-m", "snakemake", target, "-c1", "--config", "study=smoke"]
    subprocess.run(command, cwd=project, env=environment(project), check=True)
    assert (project / target).exists()


def test_the_conda_environment_stands_alone_and_has_the_pinned_dependencies():
    pins = yaml.safe_load((PROJECT / "workflow/envs/domainsim.yaml").read_text())["dependencies"][-1]["pip"]
    lines = (line for line in (PROJECT / "requirements.txt").read_text().splitlines() if line[:1].isalpha())
    python = {"python_version": "3.12", "python_full_version": "3.12.0"}
    pinned = [one for one in map(Requirement, lines) if not one.marker or one.marker.evaluate(python)]
    assert set(pins) <= {f"{one.name}{one.specifier}" for one in pinned}
    needed = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    lacking = {re.split("[<>=]", line)[0] for line in needed} - {pin.split("==")[0].lower() for pin in pins}
    assert lacking == {"snakemake", "py-rattler"}, "Snakemake lends a job its own"


@pytest.mark.parametrize(
    ("system", "said"),
    [("Darwin x86_64", "Intel Macs"), ("MINGW64_NT-10.0 x86_64", "WSL"), ("Linux x86_64", "no Python 3.11")],
)
def test_run_refuses_a_platform_before_it_installs(tmp_path, system, said):
    for name in ("run", "requirements.txt", "pyproject.toml"):
        put(tmp_path / name, (PROJECT / name).read_bytes())
    put(tmp_path / "bin/uname", f"#!/bin/sh\necho {system}\n").chmod(0o755)
    variables = os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "PYTHON": "false"}
    done = subprocess.run(["sh", tmp_path / "run", "true"], env=variables, capture_output=True, text=True)
    assert (done.returncode, said in done.stderr) == (2, True)
    assert not (tmp_path / ".venv").exists()


def test_nothing_that_windows_lacks_is_imported_up_front():
    lacking = "import sys; sys.modules.update(resource=None, fcntl=None, pwd=None)"
    ours = "import domainsim.cli.main, domainsim.replication.engine.jobs, domainsim.replication.engine.warm"
    assert subprocess.run([sys.executable, "-c", f"{lacking}; {ours}"], check=False).returncode == 0
