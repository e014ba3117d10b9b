"""Run Snakemake as a user does, in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter

from domainsim.files import PROJECT


def copy_project(folder):
    ignore = shutil.ignore_patterns("corpora", "__pycache__")
    for name in ("workflow", "config", "profiles", "resources"):
        shutil.copytree(PROJECT / name, folder / name, ignore=ignore)
    shutil.copy(PROJECT / "Snakefile", folder)
    return folder


def environment(folder, **variables):
    """The copy's library is the one imported, so a test may edit it. The full log lists the jobs."""
    library = (folder if (folder / "workflow").exists() else PROJECT) / "workflow" / "src"
    own = {"PYTHONPATH": str(library), "DOMAINSIM_FULL_LOG": "1"}
    return {**os.environ, **own, **variables}


def edit(folder, module, line="EDITED = True"):
    with (folder / "workflow/src/domainsim" / module).open("a") as file:
        file.write(f"\n{line}\n")


def run(folder, *command, check=True, **variables):
    done = subprocess.run(
        [sys.executable, "-m", *map(str, command)],
        cwd=folder,
        env=environment(folder, **variables),
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert not check or done.returncode == 0, done.stdout[-5000:]
    return done


def snakemake(folder, *arguments, config=(), **named):
    return run(folder, "snakemake", "--cores", "2", *arguments, "--config", "study=smoke", *config, **named)


def jobs(done):
    """How many jobs of each rule ran, the target rule aside."""
    names = re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):$", done.stdout, re.MULTILINE)
    return Counter(name for name in names if name not in ("all", "default"))


def replicate(folder, *arguments, **named):
    folder.mkdir(exist_ok=True)
    return run(folder, "domainsim", "replicate", *arguments, **named)


def tables(results):
    """The bytes of every table, figure's points and verdict that a study has made."""
    paths = [*results.glob("tables/*.tsv"), *results.glob("figures/*.tsv"), results / "claims.tsv"]
    return {path.name: path.read_bytes() for path in paths}
